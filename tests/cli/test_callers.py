"""A factory is checked at the values that the other files of its project give it."""

import pytest

FACTORY = """\
from tvm.script import tirx as T


def make(n):
    @T.prim_func
    def kernel(B: T.Buffer((64,), "int32")):
        for i in range(n):
            B[i] = 0

    return kernel
"""


@pytest.fixture
def project(tmp_path):
    """Writes a package with the factory, and the given files. Gives the factory's path."""

    def write_project(files):
        base = {"pyproject.toml": "", "lib/__init__.py": "", "lib/kernels.py": FACTORY}
        for name, text in (base | files).items():
            path = tmp_path / "project" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return "project/lib/kernels.py"

    return write_project


@pytest.mark.parametrize(
    "files",
    [
        {"lib/use.py": "from .kernels import make\nmake(128)\n"},
        {"lib/use.py": "from . import kernels\nkernels.make(n=128)\n"},
        {"use.py": "import lib.kernels as k\nk.make(128)\n"},
        {"use.py": "from lib.kernels import (\n    make as build,\n)\nbuild(128)\n"},
        {"use.py": "from lib.kernels import *\nmake(128)\n"},
        {"use.py": "import os; from lib.kernels import make\nmake(128)\n"},
        {"use.py": "import os; from lib.kernels import *\nmake(128)\n"},
        {"use.py": "from lib.kernels import (  # see f(); g\n    make,\n)\nmake(128)\n"},
        {"use.py": "import lib.kernels\n(lib.kernels\n    . make(128))\n"},
        {"use.py": "\ufefffrom lib \\\r\n  import \\\r\n  kernels\r\nkernels.make(128)"},
        {"lib/__init__.py": "from .kernels import *\n", "use.py": "import lib\nlib.make(128)\n"},
        {
            "lib/__init__.py": "from .kernels import make as build\n",
            "tests/use.py": "from lib import build\nbuild(128)\n",
        },
        {
            "lib/layer.py": "from .kernels import make\n"
            "from torch import nn\n"
            "class Layer(nn.Module):\n"
            "    def __init__(self, config):\n"
            "        self.kernel = make(config.width * 2)\n",
            "lib/config.py": "from dataclasses import dataclass\n"
            "@dataclass\n"
            "class Config:\n"
            "    width: int = 64\n",
            "use.py": "from lib.config import Config\n"
            "from lib.layer import Layer\n"
            "layer = Layer(Config())\n",
        },
        {
            "tests/test_make.py": "import pytest\n"
            "from lib.kernels import make\n"
            "@pytest.mark.parametrize('n', [64, 128])\n"
            "def test_make(n):\n"
            "    make(n)\n",
        },
    ],
)
def test_a_call_in_another_file_gives_its_values(check, project, files):
    [message] = check(project(files), field="message")
    assert "with n=128, from the " in message
    assert message.endswith(f" of {list(files)[-1].split('/')[-1]})")


@pytest.mark.parametrize(
    "files",
    [
        {"use.py": "from lib.kernels import make\nmake(64)\n"},
        {"use.py": "from lib import kernels\nfrom other import make\nmake(128)\n"},
        {"kernels.py": "def make(n): ...\n", "use.py": "from kernels import make\nmake(128)\n"},
        {"use.py": "from lib.kernels import make\nmake(128\n"},
        {"use.py": b"from lib.kernels import make\nmake(128)  # \xff\n"},
        {"build/use.py": "from lib.kernels import make\nmake(128)\n"},
        {"../use.py": "from project.lib.kernels import make\nmake(128)\n"},
    ],
)
def test_other_functions_and_files_give_none(check, project, files):
    assert check(project(files)) == []


def test_the_result_does_not_depend_on_what_is_named(check, project, tmp_path):
    factory = project({"tests/use.py": "from lib.kernels import make\nmake(128)\n"})
    expected = check(factory, field="message")
    assert len(expected) == 1
    assert check("project", field="message") == expected
    assert check("kernels.py", field="message", cwd=tmp_path / "project/lib") == expected
    assert check("--stdin-filename", factory, "-", text=FACTORY, field="message") == expected
    assert check("project/tests") == []


def test_one_fault_at_several_calls_is_one_message_that_points_to_each(run, project):
    use = "from lib.kernels import make\nmake({})\n"
    factory = project({"a.py": use.format(128), "b.py": use.format(64), "c.py": use.format(256)})
    output = run("check", factory).output
    assert output.count("warning[index-out-of-bounds]") == 1
    assert "a.py:2:1" in output
    assert "b.py" not in output
    assert "c.py:2:1" in output


def test_files_of_a_plain_folder_call_each_other(check, tmp_path):
    (tmp_path / "kernels.py").write_text(FACTORY)
    (tmp_path / "use.py").write_text("from kernels import make\nmake(65)\n")
    assert check("kernels.py", field="code") == ["index-out-of-bounds"]


def test_print_takes_no_values_from_calls(run):
    outcome = run("print", "-", text=FACTORY + "\n\nmake(8)\n")
    assert outcome.status == 1
    assert outcome.output == ""
