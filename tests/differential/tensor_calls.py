"""Arguments for the operators that create, combine, index and rearrange tensors."""

import functools

from cases import DTYPES, FLOATS, INTEGERS, generates, list_text, times, tuple_text


def scalar(b):
    dtype = b.pick("int64", "float32", "int32", "bool")
    return b.pick(b.parameter(f'R.Prim("{dtype}")'), f"R.prim_value({b.pick(2, 0.5)})")


@generates("""abs acos acosh asin asinh atan atanh bitwise_not ceil cos cosh erf exp floor isfinite
    isinf isnan log logical_not negative round rsqrt sigmoid sign sin sinh sqrt square tan tanh
    trunc flatten nonzero""")
def unary(b, name):
    return [b.tensor()]


@generates("""add atan2 bitwise_and bitwise_or bitwise_xor divide equal floor_divide floor_mod
    greater greater_equal left_shift less less_equal log_add_exp logical_and logical_or logical_xor
    maximum minimum mod multiply not_equal power right_shift subtract""")
def binary(b, name):
    shape = b.shape()
    second = b.constant() if b.chance(0.1) else b.tensor(b.broadcastable(shape))
    operands = [b.tensor(b.broadcastable(shape)), second]
    for _ in range(b.pick(*[0] * 12, 1, 2)):
        operands[b.integer(0, 1)] = scalar(b)
    return operands


@generates("where")
def where(b, name):
    shape = b.shape()
    return [b.tensor(b.broadcastable(shape), dtype) for dtype in ("bool", None, None)]


@generates("ewise_fma")
def fused_multiply_add(b, name):
    shape = b.shape()
    return [b.tensor(shape) for _ in range(3)]


@generates("clip")
def clip(b, name):
    return [b.tensor(), b.pick(0, -1.5, b.dimension()), b.pick(6, 2.5, "R.prim_value(7)")]


@generates("astype wrap_param")
def cast(b, name):
    return [b.tensor(), b.quoted(*DTYPES)]


@generates("max mean median min prod std sum variance")
def reduction(b, name):
    shape = b.shape()
    axis = b.pick(b.axis(len(shape)), b.axes(len(shape)))
    return [b.tensor(shape), *b.options(axis=axis, keepdims=b.boolean())]


AXIS_OPTIONS = {
    "argmax": lambda b: {"keepdims": b.boolean()},
    "argmin": lambda b: {"keepdims": b.boolean()},
    "cumsum": lambda b: {"dtype": b.quoted(*DTYPES), "exclusive": b.boolean()},
    "cumprod": lambda b: {"dtype": b.quoted(*DTYPES), "exclusive": b.boolean()},
    "sort": lambda b: {"descending": b.boolean()},
    "argsort": lambda b: {"descending": b.boolean(), "dtype": b.quoted(*INTEGERS)},
    "topk": lambda b: {
        "k": b.integer(-1, 9),
        "ret_type": b.usually(b.quoted("both", "values", "indices"), '"all"'),
        "largest": b.boolean(),
        "dtype": b.quoted(*INTEGERS),
    },
    "unique": lambda b: {
        key: b.boolean() for key in ("sorted", "return_index", "return_inverse", "return_counts")
    },
}


@generates(" ".join(AXIS_OPTIONS))
def along_axis(b, name):
    shape = b.shape(1)
    return [b.tensor(shape), *b.options(axis=b.axis(len(shape)), **AXIS_OPTIONS[name](b))]


@generates("ones zeros")
def filled(b, name):
    return [b.shape_operand(b.shape()), b.quoted(*DTYPES)]


@generates("ones_like zeros_like")
def filled_like(b, name):
    return [b.tensor(), *b.options(dtype=b.quoted(*DTYPES))]


@generates("full full_like")
def full(b, name):
    first = b.shape_operand(b.shape()) if name == "full" else b.tensor()
    return [first, b.constant(), *b.options(dtype=b.quoted(*DTYPES))]


@generates("eye")
def eye(b, name):
    options = b.options(m=b.dimension(), k=b.integer(-2, 2), dtype=b.quoted(*DTYPES))
    return [b.dimension(), *options]


@generates("eye_like")
def eye_like(b, name):
    return [b.tensor(b.shape(2, 2)), *b.options(k=b.integer(-2, 2), dtype=b.quoted(*DTYPES))]


@generates("tril triu")
def triangle(b, name):
    return [b.tensor(b.shape(2)), *b.options(k=b.integer(-2, 2))]


@generates("arange")
def arange(b, name):
    bounds = [b.pick(0, 1, 0.5, -3, b.dimension()), b.dimension(4, 20), b.pick(1, 2, 3, 0.5, -2)]
    return [*b.pick(bounds[1:2], bounds[:2], bounds), *b.options(dtype=b.quoted(*DTYPES))]


@generates("hamming_window")
def hamming_window(b, name):
    return [b.dimension(), b.boolean(), 0.54, 0.46, b.usually(b.quoted(*FLOATS), '"int32"')]


@generates("one_hot")
def one_hot(b, name):
    shape = b.shape()
    values = [f"R.prim_value({value})" for value in b.pick((1, 0), (1.0, 0.0), (1, 0.0))]
    depth = b.usually(b.integer(1, 9), 0)
    return [b.tensor(shape, "int64"), *values, depth, *b.options(axis=b.axis(len(shape) + 1))]


@generates("matmul")
def matmul(b, name):
    batch, inner = b.shape(0, 2), b.dimension()
    left = b.pick([inner], *[[*b.broadcastable(batch), b.dimension(), inner]] * 4)
    right = b.pick([inner], *[[*b.broadcastable(batch), inner, b.dimension()]] * 4)
    return [b.tensor(left), b.tensor(right), *b.options(out_dtype=b.quoted(*FLOATS))]


@generates("linear")
def linear(b, name):
    inner, outer = b.dimension(), b.dimension()
    operands = [b.tensor([*b.shape(0, 2), inner]), b.tensor([outer, inner])]
    return operands + [b.tensor([outer]) for _ in range(b.integer(0, 1))]


@generates("outer")
def outer(b, name):
    return [b.tensor(b.shape(1, 1)), b.tensor(b.shape(1, 1))]


@generates("einsum")
def einsum(b, name):
    subscripts = b.pick(
        "ij,jk->ik", "ii->i", "ij->ji", "bij,bjk->bik", "i,j", "ij,ij->", "ii", "...j->...",
        "...ij,...jk->...ik", "ij,jk,kl->il", "ji", "i...->...i", "ij, jk -> ik", "i...,i...", "ij->k",
    )  # fmt: skip
    sizes = {letter: b.dimension() for letter in "bijkl."}
    terms = subscripts.split("->")[0].replace("...", "." * b.integer(0, 2)).replace(" ", "")
    shapes = [[b.usually(sizes[letter], 1) for letter in term] for term in terms.split(",")]
    return [b.tensors(shapes), f'"{subscripts}"']


@generates("reshape")
def reshape(b, name):
    shape = b.shape(1)
    cut = b.integer(0, len(shape))
    target = [functools.reduce(times, part, 1) for part in (shape[:cut], shape[cut:])]
    if b.chance(0.4):
        target[b.integer(0, 1)] = b.pick(-1, -1, 0)
        return [b.tensor(shape), tuple_text(target)]
    return [b.tensor(shape), b.shape_operand(target)]


@generates("broadcast_to")
def broadcast_to(b, name):
    shape = b.shape()
    return [b.tensor(b.broadcastable(shape)), b.shape_operand(shape)]


@generates("collapse_sum_like collapse_sum_to")
def collapse(b, name):
    shape = b.shape()
    target = b.shape_operand if name.endswith("to") else b.tensor
    return [b.tensor(shape), target(b.broadcastable(shape))]


@generates("permute_dims")
def permute_dims(b, name):
    shape = b.shape()
    order = b.random.sample(range(len(shape)), len(shape))
    return [b.tensor(shape), *b.options(axes=b.usually(order, b.axes(len(shape))))]


@generates("expand_dims")
def expand_dims(b, name):
    shape = b.shape()
    return [b.tensor(shape), b.pick(b.axis(len(shape) + 1), b.axes(len(shape) + 1))]


@generates("squeeze")
def squeeze(b, name):
    shape = [b.pick(1, size) for size in b.shape(1)]
    ones = [axis for axis, size in enumerate(shape) if size == 1]
    return [b.tensor(shape), *b.options(axis=b.pick(ones, b.axis(len(shape))))]


@generates("flip")
def flip(b, name):
    shape = b.shape(1)
    return [b.tensor(shape), b.axis(len(shape))]


@generates("reverse_sequence")
def reverse_sequence(b, name):
    shape = b.shape(2)
    options = b.options(seq_axis=b.axis(len(shape)), batch_axis=b.pick(0, b.axis(len(shape))))
    return [b.tensor(shape), b.tensor(shape[:1], "int64"), *options]


@generates("repeat")
def repeat(b, name):
    shape = b.shape(1)
    return [b.tensor(shape), b.integer(1, 3), *b.options(axis=b.axis(len(shape)))]


@generates("tile")
def tile(b, name):
    return [b.tensor(), b.pick(2, [b.integer(1, 3) for _ in range(b.integer(1, 4))])]


@generates("concat")
def concat(b, name):
    shape = b.shape(1)
    axis = b.integer(0, len(shape) - 1)
    shapes = [[*shape[:axis], b.dimension(), *shape[axis + 1 :]] for _ in range(b.integer(1, 3))]
    return [b.tensors(shapes), f"axis={b.usually(b.pick(axis, axis - len(shape)), None, 4)}"]


@generates("stack")
def stack(b, name):
    shape = b.shape()
    return [b.tensors([shape] * b.integer(1, 3)), *b.options(axis=b.axis(len(shape) + 1))]


@generates("meshgrid")
def meshgrid(b, name):
    shapes = [b.shape(1, 1) for _ in range(b.integer(1, 3))]
    return [b.tensors(shapes), *b.options(indexing=b.quoted("ij", "xy"))]


@generates("split")
def split(b, name):
    shape = b.shape(1)
    cuts = b.pick(sorted, sorted, list)(b.integer(0, 9) for _ in range(b.integer(1, 3)))
    sections = b.usually(b.pick(b.integer(1, 4), cuts), 0, [-1, 2])
    return [b.tensor(shape), sections, *b.options(axis=b.axis(len(shape)))]


@generates("layout_transform")
def layout_transform(b, name):
    index_map = b.pick(
        "(j, i)", "(i, j // 2, j % 2)", "(i // 4, j, i % 4)", "(i, j)", "(i * 8 + j,)", "(j, 0, i)",
        "(i // 2, j // 3, i % 2, j % 3)",
    )  # fmt: skip
    options = b.options(pad_value=b.pick(0, 1.5, None))
    return [b.tensor(b.shape(2, 2)), f"index_map=lambda i, j: {index_map}", *options]


@generates("take")
def take(b, name):
    shape = b.shape(1)
    indices = scalar(b) if b.chance(0.1) else b.tensor(b.shape(0, 2), b.pick(*INTEGERS))
    axis = b.usually(b.axis(len(shape)), None)
    return [b.tensor(shape), indices, f"axis={axis}", *b.options(mode=b.quoted("clip", "wrap"))]


@generates("strided_slice")
def strided_slice(b, name):
    shape = b.shape(1)
    axes = b.axes(len(shape))
    begin = [b.pick(b.integer(-3, 3), b.integer(-12, 12), 0, b.dimension()) for _ in axes]
    end = [b.pick(b.dimension(), -1, 2**63 - 1) for _ in axes]
    # Told that the largest end is in bounds, TVM overflows, and its lengths mean nothing.
    is_inbound = b.boolean() and 2**63 - 1 not in end
    options = b.options(strides=[b.pick(1, 1, 2, 3, -1) for _ in axes], assume_inbound=is_inbound)
    return [b.tensor(shape), axes, list_text(b.usually(begin, begin[1:])), list_text(end), *options]


@generates("dynamic_strided_slice")
def dynamic_strided_slice(b, name):
    shape = b.shape(1)
    return [b.tensor(shape), *[b.tensor([len(shape)], "int64") for _ in range(3)]]


@generates("gather_elements scatter_elements")
def by_elements(b, name):
    shape, picked = b.shape(1), []
    for size in shape:
        picked.append(b.pick(size, 1))
    arguments = [b.tensor(shape), b.tensor(picked, "int64")]
    if name == "scatter_elements":
        arguments += [b.tensor(picked), *b.options(reduction=b.quoted("add", "max"))]
    return arguments + b.options(axis=b.axis(len(shape)))


@generates("gather_nd scatter_nd")
def by_coordinates(b, name):
    shape, outer = b.shape(1), b.shape(0, 2)
    depth = b.integer(1, len(shape))
    arguments = [b.tensor(shape), b.tensor([*outer, depth], "int64")]
    if name == "gather_nd":
        return arguments + b.options(batch_dims=b.integer(0, 1))
    return [*arguments, b.tensor(outer + shape[depth:]), *b.options(reduction='"add"')]


@generates("index_tensor")
def index_tensor(b, name):
    shape, picked = b.shape(1), b.shape(0, 2)
    indices = [b.broadcastable(picked) for _ in range(b.integer(1, len(shape)))]
    return [b.tensor(shape), b.tensors(indices, "int64")]


@generates("index_put")
def index_put(b, name):
    shape, picked = b.shape(1, 3), b.shape(1, 1)
    indices = b.tensors([picked] * len(shape), "int64")
    return [b.tensor(shape), indices, b.tensor(picked), *b.options(accumulate=b.boolean())]


@generates("slice_scatter")
def slice_scatter(b, name):
    rest, step = b.shape(0, 2), b.integer(1, 2)
    operands = [b.tensor([b.dimension(4, 8), *rest]), b.tensor([4 // step, *rest])]
    return [
        *operands,
        b.usually(0, 1, 5),
        b.usually(4, b.dimension()),
        b.usually(step, 0),
        *b.options(axis=b.usually(0, 1, -1, 5)),
    ]


@generates("bucketize")
def bucketize(b, name):
    options = b.options(out_int32=b.boolean(), right=b.boolean())
    return [b.tensor(), b.tensor(b.shape(1, 1)), *options]


@generates("multinomial_from_uniform")
def multinomial(b, name):
    rows = b.dimension()
    operands = [b.tensor(b.shape(2, 2)), b.tensor([rows, 1]), b.tensor([rows, 1], "int64")]
    return operands + b.options(dtype=b.quoted(*INTEGERS))


@generates("quantize dequantize")
def quantization(b, name):
    shape = b.shape(1)
    source, target = ("float32", "int8") if name == "quantize" else ("int8", "float32")
    channels = b.pick([], shape[-1:])
    operands = [b.tensor(shape, source), b.tensor(channels, "float32"), b.tensor(channels, "int8")]
    out_dtype = b.quoted(target, target, *DTYPES)
    return operands + b.options(axis=b.pick(-1, b.axis(len(shape))), out_dtype=out_dtype)
