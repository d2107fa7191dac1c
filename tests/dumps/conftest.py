"""The fixture that runs the commands on whole models."""

import pytest
from dump_commands import Tool


@pytest.fixture
def tool(binary, write, environment):
    return Tool(binary, write, environment)
