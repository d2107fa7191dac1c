"""Holds the operators against a real TVM 0.27: the list of them, and a quick generated round."""

import ast
import json
import re
import subprocess

import oracle
import pytest
from cases import GENERATORS
from compare import BINARY, agree, differences
from generate import KINDS, generate

VERSION = "0.27"
# For each operator, its parameters with their defaults; null where `R` has no function for it.
LIST_OPERATORS = """
import functools, inspect, json, tvm
from tvm.script import relax as R

def parameters(name):
    function = functools.reduce(lambda part, word: getattr(part, word, None), name.split("."), R)
    if function is None:
        return None
    stars = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
    return [
        [stars.get(p.kind, "") + p.name, *([] if p.default is p.empty else [p.default])]
        for p in inspect.signature(function).parameters.values()
    ]

names = [name[6:] for name in tvm.ir.Op.list_op_names() if name.startswith("relax.")]
print(json.dumps({name: parameters(name) for name in names}, default=lambda scalar: scalar.value))
"""


@pytest.fixture(scope="module")
def registered():
    return json.loads(oracle.run(VERSION, "-c", LIST_OPERATORS))


def declared_parameters(name):
    """In the form of `LIST_OPERATORS`, or None if the operator is not declared."""
    text = subprocess.run([BINARY, "explain", f"R.{name}"], capture_output=True, text=True).stdout
    found = re.search(rf"^R\.[\w.]+(\(.*\))\n```\n\n.*\n\nIn TVM \S+ to {VERSION}", text, re.M)
    if not found:
        return None
    given = ast.parse(f"def f{found[1]}: pass").body[0].args
    defaults = [None] * (len(given.args) - len(given.defaults)) + given.defaults
    rows = [(each.arg, default) for each, default in zip(given.args, defaults, strict=True)]
    rows += [("*" + given.vararg.arg, None)] if given.vararg else []
    rows += zip((each.arg for each in given.kwonlyargs), given.kw_defaults, strict=True)
    rows += [("**" + given.kwarg.arg, None)] if given.kwarg else []
    rows = [[label, *([ast.literal_eval(default)] if default else [])] for label, default in rows]
    return json.loads(json.dumps(rows))


def test_every_registered_operator_is_declared_with_its_signature(registered):
    assert len(registered) == 230
    assert declared_parameters("nn.conv4d") is None
    declared = {name: declared_parameters(name) for name in registered}
    assert [name for name, parameters in declared.items() if parameters is None] == []
    callable_ones = {name: theirs for name, theirs in registered.items() if theirs is not None}
    assert len(callable_ones) == 222
    assert {name: declared[name] for name in callable_ones} == callable_ones


def test_every_registered_operator_is_generated(registered):
    # These have no name in `R`; attributes such as `x.ndim` build them.
    missing = [name for name in registered if name not in GENERATORS]
    assert all(name.startswith("inspect.") for name in missing), missing
    assert "inspection" in KINDS


def test_generated_functions_agree(tmp_path):
    cases = {index: generate(0, index, VERSION) for index in range(6 * len(KINDS))}
    assert "\n".join(map(str, differences(VERSION, cases, tmp_path))) == ""


def test_only_equal_answers_agree():
    def printed(shape):
        return {"printed": f"@R.function\ndef main(x: R.Tensor({shape})):\n    return x"}

    assert agree(printed("(n * 2, 4)"), printed("(n + n, 4)"))
    assert not agree(printed("(n * 2, 4)"), printed("(n + 2, 4)"))
    assert not agree(printed("(n, 4)"), printed("(n, 4, 1)"))
    assert not agree(printed("(n, 4)"), {"error": "refused"})
    assert not agree({"failure": "exit status -11"}, {"error": "refused"})
