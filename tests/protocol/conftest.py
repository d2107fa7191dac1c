"""Starts servers in the test's own folder, and ends them after it."""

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
