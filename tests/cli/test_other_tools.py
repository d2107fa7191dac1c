"""Settings files that belong to other tools."""

import os
import subprocess

import pytest
from small_scripts import RIGHT, WRONG

SINGLE = "[format]\nquote-style = 'single'\n"
IN_SINGLE_QUOTES = RIGHT.replace('"', "'")


def test_toml_1_1(check, write):
    text = '[project]\nurls = {\n  home = "\\e\\x41", # here\n}\nat = 07:32\n'
    write("pyproject.toml", text)
    write("a.py", WRONG)
    assert check(field="code") == ["annotation-mismatch"]
    write("pyproject.toml", text + "[tool.tvmscript]\nrules = {\nannotation-mismatch = 'off',\n}")
    assert check() == []


@pytest.mark.parametrize(
    "mistake",
    [
        b"name = {{ name }}",
        b"{% if tvmscript %}\nname = 'tvmscript'\n{% endif %}",
        b"name = '\xe9'",
    ],
)
def test_a_mistake_in_the_table_of_another_tool_stops_nothing(run, check, write, mistake):
    write(
        "new/pyproject.toml", b"[project]\n%s\n[tool.ruff.format]\nquote-style='single'" % mistake
    )
    path = write("new/a.py", WRONG)
    assert check(field="path") == ["new/a.py"]
    assert run("format").status == 0
    assert path.read_text() == WRONG.replace('"', "'")


@pytest.mark.parametrize(
    "ours", ["[tool.tvmscript]", "[ tool.'tvmscript'.rules ]", "[tool]\ntvmscript={}"]
)
def test_a_mistake_beside_our_table_is_an_error(run, write, ours):
    write("pyproject.toml", f"[project]\nname = {{{{ name }}}}\n{ours}")
    status, _, errors = run("check", "-", text=RIGHT)
    assert status == 2 and "pyproject.toml:2: this is not valid TOML" in errors


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("pyproject.toml", "[tool.ruff]\nline-length = {{ width }}", "toml:2: this is not valid"),
        ("ruff.toml", "line-length = 'wide'", "`line-length` must be an integer"),
        ("ruff.toml", "extend = '$UNSET/a.toml'", "the variable UNSET is not set"),
        ("ruff.toml", "extend = 'gone.toml'", "there is no file"),
    ],
)
def test_a_mistake_in_ruffs_settings_stops_only_formatting(run, check, write, name, text, message):
    write(name, text)
    write("plain.py", "x  =  1\n")
    assert run("format").status == 0
    write("a.py", WRONG)
    assert check(field="path") == ["a.py"]
    status, _, errors = run("format")
    assert status == 2 and message in errors


@pytest.mark.parametrize(
    "folder", ["~", "$HOME", "${HOME}", pytest.param("${UNSET:-/}$HOME", marks=pytest.mark.posix)]
)
def test_extend_is_expanded(run, write, environment, folder):
    write(f"{environment['HOME']}/base.toml", SINGLE)
    write("ruff.toml", f"extend = '{folder}/base.toml'")
    assert run("format", "-", text=RIGHT).output == IN_SINGLE_QUOTES


def test_ruffs_user_level_file_holds_where_a_project_has_none(run, write, environment, tmp_path):
    write(f"{environment['HOME']}/.config/ruff/ruff.toml", SINGLE)
    write("pyproject.toml", "[project]\nname = 'a'")
    assert run("format", "-", text=RIGHT).output == IN_SINGLE_QUOTES
    environment["APPDATA" if os.name == "nt" else "XDG_CONFIG_HOME"] = str(tmp_path / "elsewhere")
    assert run("format", "-", text=RIGHT).output == RIGHT
    write("elsewhere/ruff/pyproject.toml", "[tool.ruff.format]\nquote-style = 'single'")
    assert run("format", "-", text=RIGHT).output == IN_SINGLE_QUOTES
    write("ruff.toml", "")
    assert run("format", "-", text=RIGHT).output == RIGHT


NESTED = """\
@T.prim_func
def f():
    T.evaluate(f"{d['k']} {'x"y'} {f'{e["z"]}'}")
    T.evaluate(f'{d["k"]}', f"{d['k']=} {x['a']}")
    T.evaluate(f"{x:{w['a']}}", f'say "{d["k"]}"')
"""
SIMPLE = "@T.prim_func\ndef f():\n    T.evaluate(f\"{d['k']}\")\n"


@pytest.mark.parametrize(
    ("python", "quotes", "text"),
    [
        *(("[tool.ruff]\ntarget-version = 'py312'", each, NESTED) for each in ["double", "single"]),
        ("[project]\nrequires-python = '>=3.13, <3.15'", "preserve", NESTED),
        ("[project]\nrequires-python = '>=3.12'", "double", SIMPLE),
        ("[project]\nrequires-python = '>=3.10, <3.13'", "double", SIMPLE),
    ],
)
def test_nested_quotes_are_ruffs(run, write, tmp_path, environment, program, python, quotes, text):
    style = f"quote-style = '{quotes}'\nnested-string-quote-style = 'preferred'"
    write("pyproject.toml", f"{python}\n[tool.ruff.format]\n{style}")
    command = [program("ruff"), "format", "--stdin-filename", "a.py"]
    ruffs = subprocess.check_output(command, input=text, text=True, cwd=tmp_path, env=environment)
    assert run("format", "-", text=text).output == ruffs
