"""What every test of the real binary shares."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


@pytest.fixture(scope="session")
def binary():
    return Path(os.environ.get("TVMSCRIPT_BINARY", ROOT / "build" / "tvmscript")).resolve()
