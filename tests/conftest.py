"""What every test of the real binary shares."""

import os
import shutil
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
IS_WINDOWS = sys.platform == "win32"


def pytest_configure(config):
    config.addinivalue_line("markers", "posix: needs signals, terminals, links or permission bits")


def pytest_runtest_setup(item):
    if IS_WINDOWS and item.get_closest_marker("posix"):
        pytest.skip("needs what only POSIX has")


@pytest.fixture(scope="session")
def binary():
    built = ROOT / "build" / ("tvmscript.exe" if IS_WINDOWS else "tvmscript")
    return Path(os.environ.get("TVMSCRIPT_BINARY", built)).resolve()


@pytest.fixture
def program():
    """Finds another tool. Under Wine there is none to ask."""

    def path_of(name):
        path = shutil.which(name)
        if path is None and "TVMSCRIPT_UNDER_WINE" in os.environ:
            pytest.skip(f"Wine has no {name}")
        assert path is not None, f"{name} is not installed"
        return path

    return path_of


@pytest.fixture
def write(tmp_path):
    """Writes a file of the test's folder, byte for byte, and gives its path."""

    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file


@pytest.fixture
def environment(tmp_path_factory):
    """The variables of a user who has no Python, no settings, and no wish about colour."""
    unwanted = {"VIRTUAL_ENV", "CONDA_PREFIX", "PYTHONPATH", "TVM_HOME", "PYENV_VERSION"}
    unwanted |= {"XDG_CONFIG_HOME", "GITHUB_WORKSPACE", "NO_COLOR", "FORCE_COLOR"}
    home = str(tmp_path_factory.mktemp("home"))
    kept = {name: value for name, value in os.environ.items() if name not in unwanted}
    if IS_WINDOWS:
        kept |= {"USERPROFILE": home, "APPDATA": f"{home}/.config"}
    return kept | {"HOME": home, "PATH": home}
