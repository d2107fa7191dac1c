"""`annotations` and `spelling` write what they should, and TVM finds the result the same."""

import json
import sys
import textwrap
from pathlib import Path

import pytest
from formatting_support import block, formatted, run
from respelling_cases import ALL, CASES

sys.path.append(str(Path(__file__).parents[1] / "differential"))
import oracle

WIDE = ("--tvm-version", "0.27", "--line-length", "200")


@pytest.mark.parametrize("name", CASES)
def test_result(binary, name):
    case = CASES[name]
    assert formatted(binary, case.before, *WIDE, *case.flags) == case.after


@pytest.mark.skipif(not oracle.interpreter("0.27").exists(), reason="TVM 0.27 is not installed")
def test_tvm_builds_the_same_ir(tmp_path):
    pairs = {}
    for number, (name, case) in enumerate(CASES.items()):
        if case.is_valid:
            pairs[name] = [str(tmp_path / f"{side}_{number}.py") for side in ("before", "after")]
            Path(pairs[name][0]).write_text(case.before)
            Path(pairs[name][1]).write_text(case.after)
    worker = Path(__file__).with_name("equality_worker.py")
    lines = oracle.run("0.27", worker, text=json.dumps(list(pairs.values()))).splitlines()
    verdicts = [json.loads(line.split(" ", 1)[1]) for line in lines if line.startswith("verdict ")]
    assert dict(zip(pairs, verdicts, strict=True)) == dict.fromkeys(pairs, "equal")


def test_declarations_end_as_the_files_lines_do(binary):
    case = CASES["all declares the symbols that it needs, once"]
    before, after = (text.replace("\n", "\r\n") for text in (case.before, case.after))
    assert formatted(binary, before, *WIDE, *ALL) == after


def test_script_with_a_syntax_error_is_not_respelled(binary):
    text = block("""
        @R.function
        def main(x: R.Tensor((2,), "int8")):
            a = R.abs(x)
            b = = a
            return a
    """)
    assert run(binary, "format", *ALL, "-", text=text)[:2] == (1, text)


def test_older_versions_get_their_own_spelling(binary):
    def script(call):
        return f'@R.function\ndef f(x: R.Tensor):\n    y = R.call_dps_packed("g", {call})\n    return y\n'

    flags = ("--tvm-version", "0.23", "--spelling", "canonical")
    result = formatted(binary, script('x, R.Tensor([2], "int8")'), *flags)
    assert result == script('(x,), out_sinfo=R.Tensor((2,), dtype="int8")')


def test_block_of_a_document_is_respelled_inside_its_margin(binary):
    def page(script):
        return (
            "Prose  x=1.\n\n.. code-block:: python\n\n"
            + textwrap.indent(script, "   ")
            + "\nEnd.\n"
        )

    case = CASES["all declares the symbols that it needs, once"]
    flags = (*WIDE, *ALL, "--stdin-filename", "page.rst")
    assert formatted(binary, page(case.before), *flags) == page(case.after)
