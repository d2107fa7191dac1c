"""The fuzz targets pass on their seeds, and on each input that once made them fail."""

import subprocess
from pathlib import Path

import pytest

INPUTS = sorted(Path(__file__).parent.glob("inputs/*/*"))


@pytest.mark.parametrize("path", INPUTS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_input(binary, path):
    target = binary.parent / "tests" / f"fuzz_{path.parent.name}"
    done = subprocess.run([target, path], capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
