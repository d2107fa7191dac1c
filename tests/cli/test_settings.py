"""Where settings come from, and which files a folder stands for."""

import pytest
from small_scripts import OLD_KERNEL, RIGHT, WRONG

SILENCE = 'rules = { annotation-mismatch = "off" }\n'


def width_of(run, *flags, name="a.py"):
    output = run("format", "--stdin-filename", name, *flags, "-", text=RIGHT).output
    return max(map(len, output.splitlines()))


@pytest.mark.parametrize(("level", "shown"), [("warning", ["warning"]), ("hint", []), ("off", [])])
def test_rules(check, write, level, shown):
    write("a.py", WRONG)
    assert check("--config", f'rules.annotation-mismatch="{level}"', field="severity") == shown
    write("pyproject.toml", f'[tool.tvmscript.rules]\nannotation-mismatch = "{level}"\n')
    assert check(field="severity") == shown


def test_the_nearest_file_holds_alone(check, write):
    write("tvmscript.toml", SILENCE)
    write("own/tvmscript.toml", "")
    write("other/pyproject.toml", "[project]\nname = 'other'\n")
    for name in ["a.py", "own/deep/a.py", "other/a.py"]:
        write(name, WRONG)
    assert check(field="path") == ["own/deep/a.py"]


def test_our_own_file_goes_before_pyproject(check, write):
    write("tvmscript.toml", SILENCE)
    write("pyproject.toml", "[tool.tvmscript]\n")
    assert check("-", text=WRONG) == []


def test_line_length_comes_from_flags_then_us_then_ruff_then_black(run, write):
    assert width_of(run) == 48
    write("pyproject.toml", "[tool.black]\nline-length = 45\n")
    assert width_of(run) <= 45
    write("ruff.toml", "line-length = 100\n")
    assert width_of(run) == 48
    write("tvmscript.toml", "line-length = 45\n")
    assert width_of(run) <= 45
    assert width_of(run, "--config", "line-length=100") == 48
    assert width_of(run, "--line-length", "45", "--config", "line-length=100") <= 45


def test_ruff_settings_extend_each_other(run, write):
    write("base.toml", "[format]\nquote-style = 'single'\n")
    write("ruff.toml", "extend = 'base.toml'\n")
    assert run("format", "-", text=RIGHT).output == RIGHT.replace('"', "'")
    write("base.toml", "extend = 'ruff.toml'\n")
    assert "circle" in run("format", "-", text=RIGHT).errors


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            "\nline-lenght = 80",
            "toml:2: unknown setting `line-lenght`; did you mean `line-length`?",
        ),
        ("rules.undefined-nam = 'off'", "unknown rule `undefined-nam`; did you mean"),
        ("rules.undefined-name = false", 'must be "error", "warning", "hint" or "off"'),
        ("layout = 'black'", '`layout` must be "ruff" or "tvm", not "black"'),
        ("exclude = 'old'", "`exclude` must be a list of strings"),
        ("line-length = 0", "`line-length` must be an integer from 1"),
        ("layout = ", "toml:1: this is not valid TOML"),
    ],
)
def test_a_wrong_setting_is_named_once_and_nothing_is_written(run, write, content, message):
    write("tvmscript.toml", content)
    untidy = RIGHT.replace(", ", ",")
    paths = [write(name, untidy) for name in ["a.py", "b.py"]]
    status, _, errors = run("format", *paths)
    assert (status, errors.count(message)) == (2, 1)
    assert paths[0].read_text() == untidy


def test_default_exclusions(check, write):
    write("environment/pyvenv.cfg", "")
    for folder in [".hidden", "environment", "build", "src/node_modules", "src"]:
        write(f"{folder}/a.py", WRONG)
    write("src/a.txt", WRONG)
    assert check(field="path") == ["src/a.py"]
    named = ["build", ".hidden/a.py", "src/a.txt"]
    assert check(*named, field="path") == ["build/a.py", ".hidden/a.py", "src/a.txt"]


@pytest.mark.parametrize(
    ("glob", "left"),
    [
        ("old", ["a.py", "build/b.py"]),
        ("src/old/", ["a.py", "build/b.py", "old/a.py"]),
        ("./old/**", ["a.py", "build/b.py", "src/old/b.py"]),
        ("b*.py", ["a.py", "old/a.py"]),
        ("**/old/a.py", ["a.py", "build/b.py", "src/old/b.py"]),
    ],
)
def test_exclude(check, write, glob, left):
    write("tvmscript.toml", f"exclude = ['{glob}']")
    for name in ["a.py", "build/b.py", "old/a.py", "src/old/b.py"]:
        write(name, WRONG)
    assert check(field="path") == left


def test_exclude_is_relative_to_its_file(check, write, tmp_path):
    write("tvmscript.toml", "exclude = ['src/old']")
    write("src/old/a.py", WRONG)
    assert check(cwd=tmp_path / "src") == []


def install(write, folder, version):
    write(f"{folder}/pyvenv.cfg", "")
    packages = f"{folder}/lib/python3.12/site-packages"
    write(f"{packages}/apache_tvm_ffi-0.1.12.dist-info/METADATA", "Version: 0.1.12\n")
    write(f"{packages}/apache_tvm-{version}.dist-info/METADATA", f"Version: {version}\n")


def test_the_version_comes_from_settings_then_the_environment_then_the_file(
    check, write, environment, tmp_path
):
    write("src/a.py", OLD_KERNEL)
    assert check() == []
    install(write, ".venv", "0.27.0.post1")
    assert "other-version" in check(field="code")
    install(write, "active", "0.20.dev0")
    environment["VIRTUAL_ENV"] = str(tmp_path / "active")
    assert check() == []
    for version in ['"0.26"', "0.26"]:
        write("tvmscript.toml", f"tvm-version = {version}")
        assert "other-version" in check(field="code")
    assert check("--tvm-version", "0.23") == []


def test_the_spellings_of_a_dump_go_before_the_environment(check, write):
    install(write, ".venv", "0.27.0")
    assert check("-", text="# " + OLD_KERNEL) == []
