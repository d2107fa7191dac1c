"""Holds the operators against a real TVM 0.27: the list of them, and a quick generated round."""

import subprocess

import oracle
import pytest
from cases import GENERATORS
from compare import BINARY, agree, differences
from generate import KINDS, generate

VERSION = "0.27"
LIST_OPERATORS = "import tvm, tvm.relax; print(*tvm.ir.Op.list_op_names())"


@pytest.fixture(scope="module")
def registered():
    names = oracle.run(VERSION, "-c", LIST_OPERATORS).split()
    return [name.removeprefix("relax.") for name in names if name.startswith("relax.")]


def test_every_registered_operator_is_declared(registered):
    def is_declared(name):
        return subprocess.run([BINARY, "explain", f"R.{name}"], capture_output=True).returncode == 0

    assert len(registered) == 230
    assert not is_declared("nn.conv4d")
    assert [name for name in registered if not is_declared(name)] == []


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
