"""Migrates text through standard input."""

import re
import subprocess
import textwrap
from typing import NamedTuple

import pytest


class Migrated(NamedTuple):
    text: str
    # The message of each line that was left for the author.
    left: dict[int, str]


@pytest.fixture
def migrate(binary, tmp_path, environment):
    def run(text, options):
        done = subprocess.run(
            [binary, "migrate", *options, "-"],
            input=text.encode(), capture_output=True, cwd=tmp_path, env=environment,
        )  # fmt: skip
        reports = re.findall(r"^error\[.*?\]: (.*)\n\s*--> -:(\d+)", done.stderr.decode(), re.M)
        assert done.returncode == (1 if reports else 0), done.stderr
        return Migrated(done.stdout.decode(), {int(line): message for message, line in reports})

    def migrate_text(text, to="0.27", source=None):
        """Also holds that a second run changes nothing."""
        options = ["--to", to, *(["--tvm-version", source] if source else [])]
        migrated = run(textwrap.dedent(text).lstrip("\n"), options)
        assert run(migrated.text, options).text == migrated.text
        return migrated

    return migrate_text
