"""What each command writes, and the status that it ends with."""

import json
import re
import subprocess

import pytest
from small_scripts import BROKEN, FIXABLE, FIXED, RIGHT, UNTIDY, WRONG


def test_the_closing_line_says_how_much_was_seen(run, write):
    write("a.py", RIGHT)
    write("b.py", "print('no script')\n")
    assert run("check") == (
        0,
        "Found no problems in 2 files (1 script, 100% of 2 values fully typed).\n",
        "",
    )
    write("c.py", WRONG)
    assert run("check").output.splitlines()[-1].startswith("Found 1 error in 3 files (2 scripts, ")


def test_full_output_underlines_the_part_that_is_wrong(run, write):
    write("a.py", WRONG)
    status, output, _ = run("check", "a.py")
    heading, place, _, line, underline = output.splitlines()[:5]
    assert status == 1
    assert heading.startswith("error[annotation-mismatch]: dimension 1 is annotated as 4")
    assert place == " --> a.py:7:21"
    assert line.index("4") == underline.index("^") and underline.count("^") == 1


def test_the_underline_counts_wide_characters_twice(run):
    line, underline = run("check", "-", text=WRONG.replace(" y", " 值")).output.splitlines()[3:5]
    assert underline.index("^") == line.index("4") + 1


def test_a_long_line_is_shown_in_part(run):
    output = run("check", "-", text=WRONG.replace("(x, x)", "(x, x)  # " + "a" * 77_000)).output
    assert "^" in output and max(map(len, output.splitlines())) < 250


def test_concise_output(run, write):
    write("a.py", WRONG)
    first, closing = run("check", "--output-format", "concise").output.splitlines()
    assert first.startswith("a.py:7:21: error[annotation-mismatch]: ")
    assert closing.startswith("Found 1 error")


def test_json_counts_from_one_in_code_points(run, check, write):
    assert run("check", "--output-format", "json", "-", text=RIGHT)[:2] == (0, "[]\n")
    write("a.py", WRONG.replace(" y", " 𝐲"))
    [found] = check("a.py")
    expected = {"path": "a.py", "line": 7, "column": 21, "end_line": 7, "end_column": 22}
    expected |= {"severity": "error", "code": "annotation-mismatch"}
    assert expected.items() <= found.items()
    assert "4" in found["message"] and "3" in found["message"]


def test_github_output(run, write):
    write("a.py", WRONG)
    [line] = run("check", "--output-format", "github").output.splitlines()
    assert line.startswith(
        "::error title=tvmscript (annotation-mismatch),file=a.py,"
        "line=7,endLine=7,col=21,endColumn=22::a.py:7:21: "
    )


def test_sarif_output(run, write):
    write("a b.py", WRONG)
    log = json.loads(run("check", "--output-format", "sarif").output)
    [result] = log["runs"][0]["results"]
    [rule] = log["runs"][0]["tool"]["driver"]["rules"]
    assert log["version"] == "2.1.0"
    assert result["ruleId"] == rule["id"] == "annotation-mismatch"
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%20b.py"},
        "region": {"startLine": 7, "startColumn": 21, "endLine": 7, "endColumn": 22},
    }


def test_a_warning_gives_status_one(check):
    text = RIGHT.replace('"float32")):', '"float32")) -> R.Tensor((9,), "float32"):')
    assert check("-", text=text, field="severity") == ["warning"]


@pytest.mark.parametrize(
    ("comment", "count"),
    [("ignore[annotation-mismatch]", 0), ("ignore-file", 0), ("ignore[undefined-name]", 1)],
)
def test_suppression(check, comment, count):
    assert len(check("-", text=WRONG.replace("(x, x)", f"(x, x)  # tvmscript: {comment}"))) == count


def test_fix_applies_safe_fixes(run, write):
    path = write("a.py", FIXABLE)
    assert "(1 fixable with --fix)" in run("check").output
    status, output, _ = run("check", "--fix")
    assert (status, path.read_text()) == (0, FIXED)
    assert output.startswith("Found no problems left after fixing 1 in 1 file")


def test_fix_leaves_a_mismatching_annotation(run, write):
    path = write("a.py", WRONG)
    assert (run("check", "--fix").status, path.read_text()) == (1, WRONG)


def test_the_result_for_standard_input_goes_to_standard_output(run, check):
    assert run("check", "--fix", "-", text=FIXABLE)[:2] == (0, FIXED)
    assert run("check", "--fix", "-", text=WRONG)[:2] == (1, WRONG)
    assert run("format", "-", text=UNTIDY) == (0, RIGHT, "")
    assert run("format", "-", text="") == (0, "", "")
    assert check("--stdin-filename", "b.py", "-", text=WRONG, field="path") == ["b.py"]


def test_format_writes_only_what_changes(run, write):
    untidy, right = write("a.py", UNTIDY), write("b.py", RIGHT)
    before = right.stat()
    assert run("format") == (0, "1 file reformatted, 1 file left unchanged.\n", "")
    assert untidy.read_text() == RIGHT
    assert (right.stat().st_ino, right.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_format_check_and_diff_write_nothing(run, write, tmp_path, program):
    path = write("a.py", UNTIDY)
    status, output, _ = run("format", "--check")
    assert (status, output.splitlines()[0]) == (1, "Would reformat: a.py")
    status, diff, _ = run("format", "--diff")
    assert (status, path.read_text()) == (1, UNTIDY)
    subprocess.run([program("git"), "apply", "-p0"], input=diff.encode(), cwd=tmp_path, check=True)
    assert path.read_text() == RIGHT
    assert run("format", "--check").status == run("format", "--diff").status == 0


def test_format_minds_syntax_errors_but_not_type_errors(run):
    assert run("format", "-", text=WRONG.replace("(x, x)", "(x,x)")) == (0, WRONG, "")
    status, output, errors = run("format", "-", text=BROKEN)
    assert (status, output) == (1, BROKEN) and "syntax-error" in errors


def test_print(run):
    status, output, _ = run("print", "-", text=RIGHT)
    assert status == 0 and 'y: R.Tensor((2, 3), dtype="float32") = R.add(x, x)' in output
    assert "y = R.add(x, x)" in run("print", "--annotations", "minimal", "-", text=RIGHT).output


def test_print_names_what_stops_it(run):
    status, output, errors = run("print", "-", text=WRONG)
    assert (status, output) == (1, "") and "annotation-mismatch" in errors
    unknown = "from elsewhere import width\n" + RIGHT.replace("3)", "width)")
    status, output, errors = run("print", "-", text=unknown)
    assert (status, output) == (1, "") and "width" in errors.splitlines()[0]


def test_explain(run):
    assert run("explain", "annotation-mismatch").output.startswith("# annotation-mismatch (error)")
    assert run("explain", "R.nn.conv2d") == run("explain", "nn.conv2d")
    assert "strides" in run("explain", "R.nn.conv2d").output
    assert re.search(r"^undefined-name +\w", run("explain", "rules").output, re.MULTILINE)
    assert re.search(r"^R\.matmul +\w", run("explain", "operators").output, re.MULTILINE)


def test_explain_the_back_ends(run):
    listed = re.findall(r"(?m)^(\S+) +\w.*\.$", run("explain", "backends").output)
    assert {"T.cuda.cta_sync", "T.ptx.ld", "T.tile.copy", "T.nvshmem.putmem_nbi.warp"} < set(listed)
    assert "T.cuda.warp_sum(value, width=32)" in run("explain", "T.cuda.warp_sum").output
    assert run("explain", "Tx.copy") == run("explain", "T.tile.copy")
    assert "`cta_sync`" in run("explain", "T.cuda").output
    assert "addr: address" in run("explain", "T.ptx.ld.global_.b32").output
    # Only the modifiers that go with those written are listed.
    assert "relaxed" in run("explain", "T.ptx.ld").output
    assert "relaxed" not in run("explain", "T.ptx.ld.acquire").output


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ([], "check"),
        (["chek"], "chek"),
        (["check", "--fast"], "--fast"),
        (["check", "--output-format", "xml"], "xml"),
        (["check", "--tvm-version", "0.1"], "0.1"),
        (["check", "missing.py"], "cannot read missing.py: No such file"),
        (["check", "--config", "layout=tvm"], "layout=tvm"),
        (["format", "--line-length", "wide"], "wide"),
        (["print"], "PATH"),
        (["explain", "R.matmull"], "did you mean `R.matmul`?"),
        (["explain", "T.cuda.cta_synch"], "did you mean `T.cuda.cta_sync`?"),
        (["server", "--listen", "70000"], "70000"),
        (["server", "--config", "colour=true"], "colour"),
    ],
)
def test_a_wrong_call_is_named(run, arguments, named):
    status, output, errors = run(*arguments)
    assert (status, output) == (2, "") and named in errors


def test_help_and_version(run):
    assert re.fullmatch(r"tvmscript \d+\.\d+\.\d+\n", run("--version").output)
    status, output, _ = run("format", "--help")
    assert status == 0 and "--line-length" in output
