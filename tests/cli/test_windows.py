"""Paths, names and streams that only Windows has."""

import json
import os
import sys

import pytest
from small_scripts import RIGHT, UNTIDY, WRONG

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="is for Windows")


def test_a_path_may_have_a_drive_and_backslashes(check, write, tmp_path):
    path = write("src/a.py", WRONG)
    assert check("src\\a.py", field="path") == ["src/a.py"]
    assert check(str(tmp_path), field="path") == [path.as_posix()]
    assert len(check(f"\\\\?\\{path}")) == len(check(f"{path.drive}src\\a.py")) == 1


def test_names_are_blind_to_case(check, write):
    write("Kernels/É.py", WRONG)
    assert len(check("Kernels/É.py", "KERNELS/é.PY", "kernels")) == 1
    write("TVMSCRIPT.TOML", "exclude = ['kernels\\é.py']")
    assert check() == []


def test_any_character_may_be_in_a_name(run, write):
    path = write("模型 🙂/é.py", UNTIDY)
    assert "模型 🙂/é.py" in run("format", "--check", "模型 🙂").output
    assert run("format", path).status == 0 and path.read_bytes() == RIGHT.encode()


def test_a_path_may_be_longer_than_max_path(run, write, tmp_path):
    path = write(f"\\\\?\\{tmp_path}" + ("\\" + "d" * 100) * 3 + "\\a.py", UNTIDY)
    assert run("format").status == 0 and path.read_bytes() == RIGHT.encode()


def test_the_streams_carry_bytes_unchanged(run):
    text = RIGHT + "# \x1a is no end\n"
    assert run("format", "-", text=text).output == text


def test_a_file_that_another_program_holds_stays_whole(run, write, tmp_path):
    path = write("a.py", UNTIDY)
    with path.open("rb"):
        status, _, errors = run("format")
    assert status == 2 and "cannot write a.py" in errors
    assert (path.read_bytes(), os.listdir(tmp_path)) == (UNTIDY.encode(), ["a.py"])


def test_sarif_has_the_uri_of_a_drive(run, write):
    path = write("a b.py", WRONG)
    [result] = json.loads(run("check", "--output-format", "sarif", path).output)["runs"][0][
        "results"
    ]
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == path.as_uri()


def test_the_colon_of_a_drive_names_no_script(run, write, tmp_path):
    errors = run("diff", write("a.py", RIGHT), tmp_path / "gone.py").errors
    assert f"cannot read {tmp_path.as_posix()}/gone.py" in errors
