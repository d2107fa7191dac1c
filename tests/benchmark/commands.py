"""Times whole commands."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

Key = TypeVar("Key")

# Slow tools get fewer runs, so that the benchmark ends.
SECONDS_FOR_A_MEASURE = 10

# Gives the time of the parse alone, without the seconds that importing TVM takes.
TVM_PARSE = """
import sys, time, tvm, tvm.relax
source = open(sys.argv[1], encoding="utf-8").read()
start = time.perf_counter()
tvm.script.from_source(source)
print(time.perf_counter() - start)
"""


def timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def median_of(
    measure: Callable[[], float], runs: int, seconds: float = SECONDS_FOR_A_MEASURE
) -> float:
    deadline = time.monotonic() + seconds
    figures = [measure()]
    while len(figures) < runs and time.monotonic() < deadline:
        figures.append(measure())
    return statistics.median(figures)


def medians_in_turns(
    measures: Mapping[Key, Callable[[], float]], runs: int, seconds: float = SECONDS_FOR_A_MEASURE
) -> dict[Key, float]:
    """The tools take turns, so that a slow spell of the machine falls on all of them."""
    figures: dict[Key, list[float]] = {tool: [] for tool in measures}
    for _ in range(runs):
        for tool, measure in measures.items():
            if sum(figures[tool]) < seconds:
                figures[tool].append(measure())
    return {tool: statistics.median(found) for tool, found in figures.items()}


def seconds_of(command: Sequence[str | Path]) -> float:
    start = time.perf_counter()
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
    seconds = time.perf_counter() - start
    # Status 1 stands for findings.
    if done.returncode not in (0, 1):
        sys.exit(f"{os.fspath(command[0])} failed: {done.stderr.decode(errors='replace')}")
    return seconds


def tvm_parse_seconds(python: Path, script: Path) -> float | None:
    """Nothing if TVM refuses the file, as it does one with host code in it."""
    done = subprocess.run([python, "-c", TVM_PARSE, script], capture_output=True, check=False)
    return float(done.stdout.splitlines()[-1]) if done.returncode == 0 else None
