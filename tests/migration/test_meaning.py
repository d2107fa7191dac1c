"""Spellings that still parse but changed meaning: TVM is asked before and after migration.

Each script is read three times: by the version that it was written for, where PyPI has that; by
0.27 as it stands; and by 0.27 after migration. `probe` is what is asked of the parsed `f`.
"""

import functools
import json
import subprocess
import textwrap
from typing import NamedTuple

import oracle
import pytest


class Row(NamedTuple):
    source: str
    script: str
    probe: str
    meant: str  # what the author's version makes of it
    unmigrated: str  # what 0.27 makes of it


def relax(statements, dtype='"float32"'):
    head = (
        f'@R.function(pure=False)\ndef main(x: R.Tensor(("n", 4), {dtype})):\n    n = T.int64()\n'
    )
    return head + textwrap.indent(statements, "    ") + "\n    return y\n"


def kernel(statements):
    return '@T.prim_func\ndef main(A: T.Buffer((4,), "int32")):\n' + textwrap.indent(
        statements + "\n", "    "
    )


ROWS = {
    "a kernel without s_tir": Row(
        "0.24", kernel("A[0] = 1"), "'s_tir' in f.attrs", "True", "False",
    ),
    "the result of call_packed": Row(
        "0.25", relax('y = R.call_packed("f", x, sinfo_args=R.Tensor((n,), "int8"))'),
        "result(f)", 'R.Tensor((n,), dtype="int8")', "R.Any",
    ),
    "a float as a scalar": Row(
        "0.25", relax("y = R.prim_value(1.5)"), "last_type(f).dtype", "float32", "float64",
    ),
    "a boolean as a scalar": Row(
        "0.25", relax("y = R.prim_value(True)"), "last_type(f).dtype", "int64", "bool",
    ),
    "a name for a dimension": Row(
        "0.25", relax("k = n * 2\ny = R.reshape(x, (k, 2))"), "result(f)",
        'R.Tensor((n * 2, 2), dtype="float32")', 'R.Tensor(dtype="float32", ndim=2)',
    ),
    "an unset dtype": Row(
        "0.25", relax('y = R.zeros_like(x, dtype="void")'), "result(f)",
        'R.Tensor((n, 4), dtype="float32")', 'R.Tensor((n, 4), dtype="void")',
    ),
    "an unknown dtype": Row(
        "0.25", relax("y = x", 'dtype="void"'), "result(f)",
        "R.Tensor((n, 4))", 'R.Tensor((n, 4), dtype="void")',
    ),
    "a buffer of the root block": Row(
        "0.23", kernel('B = T.alloc_buffer((4,), "int32")\nB[0] = A[0]'),
        "isinstance(f.body, tvm.tirx.SeqStmt) or len(f.body.block.alloc_buffers)", "1", "True",
    ),
    "an immutable binding": Row(
        "0.24", kernel("x = A[0]\nfor i in range(4):\n    x = A[i] + x\nA[1] = x"),
        "f.script().count('T.let')", "2", "0",
    ),
    "an annotated binding": Row(
        "0.24", kernel("x: T.int32 = A[0]\nA[1] = x"),
        "f.script().count('T.let')", "1", "0",
    ),
    "an attribute key": Row(
        "0.23", kernel('T.func_attr({"tir.noalias": True})\nA[0] = 1'),
        "'tirx.noalias' in f.attrs", "True", "False",
    ),
}  # fmt: skip

PROBE = """
import json, sys, tvm

def type_of(value):
    return value.struct_info if hasattr(value, "struct_info") else value.ty

def result(f):
    return type_of(f).ret.script().splitlines()[-1]

def last_type(f):
    return type_of(f.body.blocks[-1].bindings[-1].var)

def answer(script, probe):
    f = tvm.script.from_source(script)
    return str(eval(probe, globals(), {"f": f}))

print(json.dumps({key: answer(*question) for key, question in json.load(sys.stdin).items()}))
"""


def ask(version, scripts):
    questions = {key: (script, ROWS[key].probe) for key, script in scripts.items()}
    return json.loads(oracle.run(version, "-c", PROBE, text=json.dumps(questions)))


@pytest.fixture(scope="module")
def answers(binary):
    """By stage, what TVM says of each row. A stage is asked once, when a test needs it."""

    def migrated(row):
        command = [binary, "migrate", "--to", "0.27", "--tvm-version", row.source, "-"]
        return subprocess.check_output(command, input=row.script, text=True)

    @functools.cache
    def at(stage):
        if stage == "before":
            return ask("0.25", {key: ROWS[key].script for key in WRITTEN_FOR_25})
        text = migrated if stage == "after" else lambda row: row.script
        return ask("0.27", {key: text(row) for key, row in ROWS.items()})

    return at


WRITTEN_FOR_25 = [key for key, row in ROWS.items() if row.source == "0.25"]


@pytest.mark.parametrize("key", ROWS)
def test_migration_restores_the_meaning(answers, key):
    assert answers("unmigrated")[key] == ROWS[key].unmigrated
    assert answers("after")[key] == ROWS[key].meant


@pytest.mark.skipif(not oracle.interpreter("0.25").exists(), reason="TVM 0.25 is not installed")
@pytest.mark.parametrize("key", WRITTEN_FOR_25)
def test_the_meaning_is_that_of_the_old_version(answers, key):
    assert answers("before")[key] == ROWS[key].meant
