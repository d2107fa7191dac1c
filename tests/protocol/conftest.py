"""Starts servers in the test's own folder, and ends them after it."""

import itertools
from contextlib import ExitStack

import pytest
from protocol.client import Client


@pytest.fixture
def start(binary, tmp_path, environment):
    """Takes the server's flags and the options of a `Client`."""
    with ExitStack() as clients:
        yield lambda *flags, **options: clients.enter_context(
            Client([binary, "server", *flags], tmp_path, env=environment, **options)
        )


@pytest.fixture
def editor(start):
    return start()


@pytest.fixture
def open_text(editor, tmp_path):
    numbers = itertools.count()
    return lambda text: editor.open(tmp_path / f"script_{next(numbers)}.py", text)
