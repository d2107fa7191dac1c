"""Runs the formatter, and Ruff beside it."""

import subprocess
import tempfile
import textwrap

RELAX = "from tvm.script import relax as R\n"
IMPORTS = "from tvm.script import ir as I\n" + RELAX + "from tvm.script import tirx as T\n"


def run(binary, *arguments, text=None, folder=None):
    """Bytes go in and out as they are, so that line ends can be tested."""
    content = None if text is None else text.encode()
    # Away from this project, whose own Ruff settings would apply to standard input.
    folder = folder or tempfile.gettempdir()
    done = subprocess.run([binary, *arguments], input=content, cwd=folder, capture_output=True)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def formatted(binary, text, *flags, folder=None):
    """The result for `text`, which a second run must leave as it is."""
    status, result, errors = run(binary, "format", *flags, "-", text=text, folder=folder)
    assert (status, errors) == (0, "")
    assert run(binary, "format", *flags, "-", text=result, folder=folder) == (0, result, "")
    return result


def by_ruff(text, *flags, folder=None):
    status, result, errors = run(
        "ruff", "format", "--no-cache", *flags, "-", text=text, folder=folder
    )
    assert status == 0, errors
    return result


def block(text):
    return textwrap.dedent(text).lstrip("\n")
