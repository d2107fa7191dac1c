"""Files that cannot be read or written, odd text, and the stated limits."""

import json
import os
import subprocess

import pytest
from small_scripts import FIXABLE, OLD_KERNEL, RIGHT, UNTIDY, WRONG

REWRITES = [
    (["format"], UNTIDY),
    (["check", "--fix"], FIXABLE),
    (["migrate", "--to", "0.27"], OLD_KERNEL),
]
FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "no final newline": lambda text: text.removesuffix("\n"),
}


@pytest.mark.parametrize("form", FORMS)
def test_the_form_of_a_file_makes_no_difference_and_is_kept(run, check, form):
    written = FORMS[form]
    [found], [plain] = check("-", text=written(WRONG)), check("-", text=WRONG)
    assert found == plain
    assert run("format", "-", text=written(UNTIDY)) == (0, written(RIGHT), "")


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [("latin-1", "byte 0xe9 on line 9"), ("utf-16", "UTF-16"), ("utf-16-le", "UTF-16")],
)
def test_a_file_that_is_not_utf8_does_not_stop_the_others(run, write, encoding, cause):
    content = (UNTIDY + "# é\n").encode(encoding)
    bad, good = write("a.py", content), write("b.py", UNTIDY)
    status, _, errors = run("format")
    assert status == 2 and "cannot read a.py: it is not UTF-8" in errors and cause in errors
    assert (bad.read_bytes(), good.read_text()) == (content, RIGHT)


@pytest.mark.parametrize(("command", "text"), REWRITES)
def test_a_read_only_file_stays(run, write, command, text):
    path = write("a.py", text)
    path.chmod(0o444)
    status, _, errors = run(*command)
    assert (status, path.read_text()) == (2, text) and "cannot write a.py" in errors


@pytest.mark.parametrize(("command", "text"), REWRITES)
@pytest.mark.posix
def test_a_full_disk_leaves_the_original_and_nothing_else(run, write, tmp_path, command, text):
    import resource

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))

    path = write("a.py", text)
    status, _, errors = run(*command, preexec_fn=fill_disk)
    assert (status, path.read_text()) == (2, text) and "cannot write a.py" in errors
    assert os.listdir(tmp_path) == ["a.py"]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="only Linux has a full device")
@pytest.mark.posix
def test_output_that_cannot_be_written_is_a_failure(run):
    with open("/dev/full", "wb") as full:
        status, _, errors = run("format", "-", text=UNTIDY, stdout=full)
    assert status == 2 and "No space left" in errors


def test_a_kill_during_writing_leaves_each_file_whole(binary, write, tmp_path):
    padding = "# padding\n" * 20_000
    paths = [write(f"{index:02}.py", UNTIDY + padding) for index in range(40)]

    # On Windows, `Path.stat` opens the file, and an open file cannot be replaced.
    def is_first_untouched():
        sizes = [entry.stat().st_size for entry in os.scandir(tmp_path) if entry.name == "00.py"]
        return sizes != [len(RIGHT + padding)]

    with subprocess.Popen([binary, "format"], cwd=tmp_path, stdout=subprocess.DEVNULL) as process:
        while is_first_untouched() and process.poll() is None:
            pass
        process.kill()
    assert paths[0].read_text() == RIGHT + padding
    assert {path.read_text() for path in paths} <= {UNTIDY + padding, RIGHT + padding}


@pytest.mark.posix
def test_permissions_and_links_are_kept(run, write, tmp_path):
    target = write("real/a.py", UNTIDY)
    target.chmod(0o751)
    (tmp_path / "link.py").symlink_to(target)
    assert run("format").output == "1 file reformatted, 0 files left unchanged.\n"
    assert (tmp_path / "link.py").is_symlink()
    assert (target.read_text(), target.stat().st_mode & 0o777) == (RIGHT, 0o751)


@pytest.mark.posix
def test_a_walk_survives_link_loops_and_special_files(check, write, tmp_path):
    write("folder.py/a.py", WRONG)
    (tmp_path / "folder.py/up").symlink_to(tmp_path)
    (tmp_path / "self.py").symlink_to("self.py")
    (tmp_path / "dangling.py").symlink_to("nowhere")
    os.mkfifo(tmp_path / "pipe.py")
    assert check(field="path") == ["folder.py/a.py"]


@pytest.mark.skipif(hasattr(os, "geteuid") and os.geteuid() == 0, reason="root can read everything")
@pytest.mark.posix
def test_a_walk_names_what_it_may_not_read(run, write):
    write("z.py", WRONG)
    write("a.py", RIGHT).chmod(0)
    folder = write("locked/a.py", RIGHT).parent
    folder.chmod(0)
    status, output, errors = run("check")
    folder.chmod(0o700)
    assert status == 2 and "z.py:7:21" in output
    assert errors.count("Permission denied") == 2


@pytest.mark.posix
def test_a_walk_names_a_folder_that_it_cannot_open(run, write, tmp_path):
    write("z.py", WRONG)
    name = "d" * 255
    folder = os.open(tmp_path, os.O_RDONLY)
    # One level at a time, a folder can be made deeper than a path may be long.
    for _ in range(17):
        os.mkdir(name, dir_fd=folder)
        inner = os.open(name, os.O_RDONLY, dir_fd=folder)
        os.close(folder)
        folder = inner
    os.close(folder)
    status, output, errors = run("check")
    assert status == 2 and "z.py:7:21" in output and "File name too long" in errors


HOSTILE_NAME = "a\x1b[2J\n::error,b:%0A.py"
HOSTILE = RIGHT.replace('"float32")):', '"\\n::stop{0}[a](b)\x1b[2J\u202e")):')


@pytest.mark.parametrize("output_format", ["full", "concise", "github"])
@pytest.mark.posix
def test_a_users_text_cannot_steer_a_terminal_or_a_workflow(run, write, output_format):
    write(HOSTILE_NAME, HOSTILE)
    output = run("check", "--output-format", output_format).output
    assert "stop" in output and "\x1b" not in output and "\u202e" not in output
    commands = [line for line in output.splitlines() if line.lstrip().startswith("::")]
    assert len(commands) == (1 if output_format == "github" else 0)
    assert all("file=a\\x1b[2J%0A%3A%3Aerror%2Cb%3A%250A.py," in line for line in commands)


@pytest.mark.posix
def test_a_users_text_makes_no_link_or_placeholder_in_sarif(run, write):
    write(HOSTILE_NAME, HOSTILE)
    [result] = json.loads(run("check", "--output-format", "sarif").output)["runs"][0]["results"]
    assert "{{0}}[a\\](b)" in result["message"]["text"]


@pytest.fixture
def terminal():
    ours, theirs = os.openpty()
    yield ours, theirs
    os.close(ours)
    os.close(theirs)


@pytest.mark.posix
def test_a_terminal_gets_colour_unless_asked_not_to(run, environment, terminal):
    ours, theirs = terminal
    run("check", "-", text=WRONG, stdout=theirs)
    assert os.read(ours, 4096).startswith(b"\x1b[1;31merror")
    environment["FORCE_COLOR"] = "1"
    assert "\x1b" in run("check", "-", text=WRONG).output
    environment["NO_COLOR"] = "1"
    assert "\x1b" not in run("check", "-", text=WRONG).output


@pytest.mark.posix
def test_a_diff_is_harmless_on_a_terminal_and_exact_elsewhere(run, terminal):
    ours, theirs = terminal
    text = UNTIDY + "# \x1b[2J\n"
    assert "# \x1b[2J" in run("format", "--diff", "-", text=text).output
    run("format", "--diff", "-", text=text, stdout=theirs)
    shown = b""
    while b"[2J" not in shown:
        shown += os.read(ours, 4096)
    assert b"# \\x1b[2J" in shown


@pytest.mark.posix
def test_a_slow_run_shows_progress_on_a_terminal(binary, write, terminal):
    ours, theirs = terminal
    command = [binary, "check", write("a.py", RIGHT), "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=theirs) as process:
        shown = b""
        while b"1 of 2 files done" not in shown:
            shown += os.read(ours, 4096)
    assert process.returncode == 0


def test_a_file_past_the_size_limit_is_refused_by_name(run, write):
    os.truncate(write("a.py", RIGHT), 257 << 20)
    status, _, errors = run("check")
    assert status == 2 and "limit of 256 MiB" in errors


def kernel(value):
    return f'@T.prim_func\ndef f(A: T.Buffer((4,), "float32")):\n    A[0] = {value}\n'


def test_a_very_long_sum_works(run, check):
    text = kernel(" + ".join(["A[1]"] * 12_000))
    assert check("-", text=text) == []
    assert run("print", "-", text=text).output.count("A[1]") == 12_000
    assert run("format", "-", text=text).output.count("A[1]") == 12_000


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (kernel("(" * 5000 + "1" + ")" * 5000), "200"),
        (kernel("-" * 50_000 + "1"), "1000"),
        (kernel("+".join(["1"] * 150_000)), "100000"),
        (kernel(0) + "".join(f"{' ' * (4 + depth)}if A[0]:\n" for depth in range(300)), "100"),
    ],
    ids=["brackets", "depth", "sum", "indentation"],
)
def test_syntax_past_a_limit_is_refused_by_name(run, check, text, limit):
    assert any(limit in message for message in check("-", text=text, field="message"))
    assert run("format", "-", text=text)[:2] == (1, text)


def test_overflow_in_a_shape_proves_nothing(check):
    text = f"""@R.function
def f(x: R.Tensor(({2**62}, 4), "float32")):
    y: R.Tensor((1,), "float32") = R.flatten(x)
    return y
"""
    assert not any("gives 0" in message for message in check("-", text=text, field="message"))
