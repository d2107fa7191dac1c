"""Turns a seed into cases: a call to each operator in turn, and chains of calls."""

import re

import network_calls  # noqa: F401
import runtime_calls
import tensor_calls  # noqa: F401
from cases import GENERATORS, Builder, Case, indent

# Steps that fit most tensors, so that a chain need not know the type that it has reached.
STEPS = [
    "R.nn.relu({0})", "{0} + {0}", "{0} * {0} - {0}", "-{0}", "R.flatten({0})", "R.tile({0}, 2)",
    '{0}.astype("float16")', "R.reshape({0}, (-1, 1))", "R.permute_dims({0})", "R.squeeze({0})",
    "R.expand_dims({0}, 0)", "R.concat(({0}, {0}), axis=-1)", "R.stack(({0}, {0}))",
    "R.sum({0}, axis=-1, keepdims=True)", "R.max({0}, axis=0)", "R.repeat({0}, 3, axis=0)",
    "R.split({0}, 2, axis=-1)[1]", "R.matmul({0}, R.permute_dims({0}))", "R.zeros_like({0})",
    "R.strided_slice({0}, [0], [1], [5], [2])", "R.where({0} < {0}, {0}, {0})", "({0}, {0})[0]",
    'R.ones(R.shape_of({0}), "float32")', "R.nn.dropout({0})[0]", "R.ccl.allgather({0}, 2)",
]  # fmt: skip
CHAIN_STARTS = """add matmul reshape concat take strided_slice sum permute_dims nn.conv2d nn.pad
    nn.max_pool2d nn.layer_norm nn.attention image.resize2d call_dps_packed tile""".split()
INSPECTIONS = """ndim shape[0] shape[2] strides[0] byte_offset elem_offset dtype.type_code
    dtype.bits dtype.lanes""".split()
KINDS = [*sorted(GENERATORS), *["chain"] * 23, *["inspection"] * 2, *["distributed"] * 3]


def respelled(b: Builder, argument: str) -> str:
    """The argument as a careless or an unusual author might write it."""
    keyword, value = re.fullmatch(r"(\w+=)?(.*)", argument).groups("")
    if re.fullmatch(r"[xv]\d+", value):
        return keyword + b.pick(f"R.abs({value})", f"R.abs({value})", f"({value},)")
    if re.fullmatch(r"\[.+\]", value):
        return f"{keyword}({value[1:-1]},)"
    return keyword + b.pick("None", '"text"')


def call(b: Builder, operator: str) -> str:
    arguments = [str(argument) for argument in GENERATORS[operator](b, operator)]
    if arguments and b.chance(0.05):
        place = b.integer(0, len(arguments) - 1)
        arguments[place] = respelled(b, arguments[place])
    elif b.chance(0.01):
        arguments = b.pick(arguments[:-1], [*arguments, "axis_of_rotation=0"])
    return f"R.{operator}({', '.join(arguments)})"


def chain(b: Builder) -> str:
    value = call(b, b.pick(*CHAIN_STARTS))
    first = len(b.statements)
    for _ in range(b.integer(1, 4)):
        value = b.pick(*STEPS).format(b.bind(value))
    result = b.bind(value)
    if b.chance(0.3):
        block = indent([*b.statements[first:], f"R.output({result})"])
        b.statements[first:] = ["with R.dataflow():", *block]
    return result


def generate(seed: int, index: int, version: str) -> Case:
    """Depends on its arguments alone, so a case can be made again without those before it."""
    kind = KINDS[index % len(KINDS)]
    b = Builder(f"{seed}/{kind}/{index}", version)
    if kind == "chain":
        result = chain(b)
    elif kind == "inspection":
        result = b.bind(f"{b.tensor()}.{b.pick(*INSPECTIONS)}")
    elif kind == "distributed":
        result = b.bind(runtime_calls.distributed_call(b))
    else:
        result = b.bind(call(b, kind))
    return Case(kind, b.text(result))
