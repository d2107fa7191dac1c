"""Runs the command line in the test's own folder."""

import json
import subprocess
from typing import NamedTuple

import pytest


class Outcome(NamedTuple):
    status: int
    output: str
    errors: str


@pytest.fixture
def run(binary, tmp_path, environment):
    def run_command(*arguments, text="", **options):
        defaults = {"cwd": tmp_path, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        done = subprocess.run(
            [binary, *arguments], input=text.encode(), env=environment, **(defaults | options)
        )
        return Outcome(
            done.returncode, (done.stdout or b"").decode(), (done.stderr or b"").decode()
        )

    return run_command


@pytest.fixture
def check(run):
    """Gives the diagnostics of `check`, or only one field of each."""

    def diagnostics(*arguments, field=None, **options):
        outcome = run("check", "--output-format", "json", *arguments, **options)
        found = json.loads(outcome.output)
        assert outcome.status == (1 if found else 0), outcome.errors
        return [each[field] for each in found] if field else found

    return diagnostics
