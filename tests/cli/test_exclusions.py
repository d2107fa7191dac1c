"""Which files a command touches, beside git and Ruff, which are asked too."""

import os
import shlex
import signal
import subprocess
from pathlib import Path

import pytest
from small_scripts import FUNCTION, RIGHT, UNTIDY, WRONG, markdown

ROOT = Path(__file__).resolve().parents[2]
FILES = ["a.py", "b_gen.py", "gen/a.py", "gen/deep/a.py", "src/a.py", "src/gen/a.py", "src/é x.py"]


@pytest.fixture
def tool(tmp_path, environment, program):
    def run_tool(name, *arguments, text=None):
        command = [program(name), *arguments]
        options = {"cwd": tmp_path, "env": environment, "capture_output": True, "text": True}
        return subprocess.run(command, input=text, **options).stdout

    return run_tool


@pytest.fixture
def formatted(run):
    """The files that `format` would change."""

    def paths(*arguments, **options):
        outcome = run("format", "--check", *arguments, **options)
        assert outcome.status < 2, outcome.errors
        return sorted(line.split(": ")[1] for line in outcome.output.splitlines()[:-1])

    return paths


@pytest.fixture
def project(write):
    for name in FILES:
        write(name, UNTIDY)


@pytest.mark.parametrize(
    "files",
    [
        {".gitignore": "gen"},
        {".gitignore": "\ufeff/gen/\r\n# a.py\r\n*_gen.py  \r\n"},
        {".gitignore": "*.py\n!a.py\nsrc/*.py"},
        {".gitignore": "gen/**\n!gen/a.py\n**/é?x.py"},
        {".gitignore": "gen/\n!gen/a.py\na.py/"},
        {".gitignore": "*/**/a.py", "src/.gitignore": "!/a.py"},
        {".git/info/exclude": "[ab]*.py", ".gitignore": "!b*"},
        {".git/config": "[core]\n\texcludesFile = ~/mine", "~/mine": "src"},
        {"~/.config/git/ignore": "gen"},
    ],
)
def test_what_git_ignores_is_left_alone(project, write, tool, formatted, environment, files):
    tool("git", "init")
    for name, text in files.items():
        write(name.replace("~", environment["HOME"]), text)
    listed = tool("git", "ls-files", "-z", "--others", "--exclude-standard", "*.py").split("\0")
    assert len(listed[:-1]) < len(FILES)
    assert formatted() == sorted(listed[:-1])


def test_ignore_files_hold_below_them_and_only_in_a_repository(project, write, formatted, tmp_path):
    write(".gitignore", "gen")
    assert formatted() == FILES
    write(".git/HEAD", "")
    assert formatted(cwd=tmp_path / "src") == ["a.py", "é x.py"]
    assert formatted("gen", "src/gen/a.py") == ["gen/a.py", "gen/deep/a.py", "src/gen/a.py"]
    assert formatted("--config", "respect-gitignore=false") == FILES
    write("src/.git", "gitdir: ../.git/modules/src")
    write(".ignore", "a.py")
    write("src/gen/b.py", UNTIDY)
    assert formatted() == ["b_gen.py", "src/gen/b.py", "src/é x.py"]


@pytest.mark.parametrize("named", [[], ["--force-exclude", *FILES]])
@pytest.mark.parametrize(
    "files",
    [
        {"ruff.toml": "exclude = ['gen']"},
        {"ruff.toml": "extend-exclude = ['src/gen', '*_gen.py']"},
        {"ruff.toml": "extend-exclude = ['{gen,src}/a.py', './gen/deep/']"},
        {"pyproject.toml": "[tool.ruff.format]\nexclude = ['gen/*', 'src']"},
        {"ruff.toml": "extend = 'src/base.toml'", "src/base.toml": "exclude = ['gen/*.py']"},
        {"ruff.toml": "exclude = ['a.py']", "src/ruff.toml": ""},
        {"~/.config/ruff/ruff.toml": "extend-exclude = ['gen/deep']"},
    ],
)
def test_format_skips_what_ruff_does(project, write, tool, formatted, environment, files, named):
    for name, text in files.items():
        write(name.replace("~", environment["HOME"]), text)
    output = tool("ruff", "format", "--check", "--no-cache", "--output-format", "concise", *named)
    expected = sorted(
        Path(line.split(":")[0]).as_posix() for line in output.splitlines() if ".py:" in line
    )
    assert 0 < len(expected) < len(FILES)
    assert formatted(*named) == expected


def test_check_sees_what_only_ruff_excludes(write, check):
    write("ruff.toml", "exclude = ['kernels']")
    write("kernels/a.py", WRONG)
    assert check(field="path") == check("--force-exclude", "kernels", field="path") != []


def test_ruffs_own_switches_count_for_format(project, write, formatted):
    write(".git/HEAD", "")
    write(".gitignore", "src")
    write("ruff.toml", "exclude = ['gen']\nforce-exclude = true\nrespect-gitignore = false")
    assert formatted("a.py", "gen/a.py") == ["a.py"]
    assert "src/a.py" in formatted()


def test_the_hooks_leave_excluded_files_alone(run, write):
    write("tvmscript.toml", "exclude = ['old']")
    text = WRONG.replace("R.add(x, x)", "R.add( x,x )")
    path = write("old/deep/a.py", text)
    lines = (ROOT / ".pre-commit-hooks.yaml").read_text().splitlines()
    hooks = [shlex.split(line)[2:] for line in lines if "entry:" in line]
    assert [run(*hook, "old/deep/a.py").status for hook in hooks] == [0] * 4
    assert path.read_text() == text
    for command in [["format"], ["check", "--fix"]]:
        outcome = run(*command, "--force-exclude", "--stdin-filename", "old/a.py", text=text)
        assert outcome[:2] == (0, text)


def test_fmt_off_in_markdown_is_as_in_ruff(run, tool):
    block = f"```python\n{FUNCTION.replace('(x, x)', '( x,x )')}```\n"
    switches = ["<!-- fmt:off -->", "", "<!-- fmt: on -->", "Say <!-- fmt:off -->"]
    switches += ["  <!--blacken-docs:off-->", "<!-- blacken-docs:on -->"]
    text = "".join(f"{switch}\n{block}" for switch in switches)
    output = run("format", "--stdin-filename", "a.md", text=text).output
    assert output.count("( x,x )") == 3
    assert output == tool("ruff", "format", "--stdin-filename", "a.md", text=text)


def test_fmt_off_stops_respelling_and_not_checking(run, check, write):
    path = write("a.md", "<!-- fmt:off -->\n" + markdown(RIGHT, WRONG))
    assert run("format", "--check", "--annotations", "minimal").status == 0
    assert check(path, field="code") == ["annotation-mismatch"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.posix
def test_an_interruption_leaves_no_temporary_file(binary, write, tmp_path, environment, number):
    paths = [write(f"{index}.py", UNTIDY) for index in range(300)]

    def temporaries():
        return [name for name in os.listdir(tmp_path) if name.startswith(".")]

    with subprocess.Popen([binary, "format"], cwd=tmp_path, env=environment) as process:
        # It is held still, so that the signal is sure to come while a file is being written.
        while True:
            process.send_signal(signal.SIGSTOP)
            assert os.WIFSTOPPED(os.waitpid(process.pid, os.WUNTRACED)[1])
            if temporaries():
                break
            process.send_signal(signal.SIGCONT)
        process.send_signal(number)
        process.send_signal(signal.SIGCONT)
    assert (process.returncode, temporaries()) == (-number, [])
    assert {path.read_text() for path in paths} <= {RIGHT, UNTIDY}


def test_github_paths_count_from_the_checkout(run, write, environment, tmp_path):
    write("python/kernels/a.py", WRONG)

    def output(kind):
        return run("check", "--output-format", kind, cwd=tmp_path / "python").output

    assert ",file=kernels/a.py," in output("github")
    write(".git/HEAD", "")
    assert ",file=python/kernels/a.py," in output("github")
    environment["GITHUB_WORKSPACE"] = str(tmp_path.parent)
    assert f",file={tmp_path.name}/python/kernels/a.py," in output("github")
    assert f'"{tmp_path.name}/python/kernels/a.py"' in output("sarif")
