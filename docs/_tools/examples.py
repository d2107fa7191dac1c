"""Runs the manual's examples through the binary, so that shown output cannot go stale.

A fence that follows `<!-- file: NAME -->` is a file. A `console` fence holds commands, each on a
line that starts with `$ ` and followed by its output. A page's commands run in order, in one new
folder that also holds `examples/`.

    python docs/_tools/examples.py [--update] PAGE...
"""

import argparse
import difflib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("TVMSCRIPT_BINARY", ROOT / "build" / "tvmscript")).resolve()
FENCE = re.compile(
    r"^(?:<!-- file: (?P<file>\S+) -->\n)?(?P<ticks>`{3,})(?P<language>.*)\n"
    r"(?P<body>(?:.*\n)*?)(?P=ticks)$",
    re.MULTILINE,
)


@dataclass
class Step:
    """One command of a `console` fence."""

    command: str
    output: str


def steps_of(body: str) -> list[Step]:
    parts = re.split(r"^\$ (.*)\n", body, flags=re.MULTILINE)[1:]
    return [Step(command, output) for command, output in zip(parts[::2], parts[1::2], strict=True)]


def run(command: str, folder: Path) -> str:
    # Without a virtual environment, no installed TVM decides which version the examples are in.
    environment = {"PATH": f"{BINARY.parent}{os.pathsep}{os.defpath}", "LANG": "C.UTF-8"}
    done = subprocess.run(
        ["bash", "-c", command],
        cwd=folder,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    return done.stdout


def with_real_output(page: str) -> str:
    """The page, with each command's output replaced by what the command gives now."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copytree(ROOT / "examples", folder / "examples")

        def replace(fence: re.Match[str]) -> str:
            if fence["file"]:
                path = folder / fence["file"]
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(fence["body"], encoding="utf-8")
            if fence["language"] != "console":
                return fence[0]
            steps = steps_of(fence["body"])
            body = "".join(f"$ {step.command}\n{run(step.command, folder)}" for step in steps)
            return f"{fence['ticks']}console\n{body}{fence['ticks']}"

        return FENCE.sub(replace, page)


def staleness(page: str) -> str:
    """How the page differs from the truth, as a diff. Empty if it does not."""
    old, new = page.splitlines(keepends=True), with_real_output(page).splitlines(keepends=True)
    return "".join(difflib.unified_diff(old, new, "shown", "actual"))


def main() -> int:
    parser = argparse.ArgumentParser(description="Check or update the output that pages show.")
    parser.add_argument("--update", action="store_true", help="write the real output into the page")
    parser.add_argument("pages", nargs="+", type=Path)
    options = parser.parse_args()
    status = 0
    for path in options.pages:
        page = path.read_text(encoding="utf-8")
        if options.update:
            path.write_text(with_real_output(page), encoding="utf-8")
        elif difference := staleness(page):
            print(f"{path} is stale:\n{difference}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
