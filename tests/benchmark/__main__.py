"""The command line of `./dev bench`."""

import argparse
import lzma
import os
import re
import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmark.commands import (
    SECONDS_FOR_A_MEASURE,
    medians_in_turns,
    seconds_of,
    tvm_parse_seconds,
)
from benchmark.growth import growth_table
from benchmark.keystrokes import keystroke_timers
from benchmark.model import transformer
from benchmark.report import Figures, chart, table
from benchmark.servers import measure_server, seconds_to_open

BUILD = Path(__file__).resolve().parents[2] / "build"
BINARY = Path(os.environ.get("TVMSCRIPT_BINARY", BUILD / "tvmscript")).resolve()
SCRIPT = re.compile(rb"^\s*@[\w.]+\.(prim_func|function|ir_module)\b", re.MULTILINE)
TVM_PYTHON = BUILD / "tvm-0.27/bin/python"
LAYERS = 144
QUICK_TOOLS = ["tvmscript", "Ruff"]
# ty and TVM take minutes on anything larger.
LARGEST_FOR_SLOW_TOOLS = 2_000_000
# A folder keeps all cores busy, so its ratio moves most with the machine's other work.
FOLDER_TURNS = 4
SECONDS_FOR_A_FOLDER = 90

Command = Sequence[str | Path]
COMMANDS: dict[str, dict[str, Command]] = {
    "tvmscript": {
        "check": [BINARY, "check"],
        "format": [BINARY, "format", "--layout", "ruff", "--check"],
    },
    "Ruff": {
        "check": ["ruff", "check", "--no-cache", "--isolated"],
        "format": ["ruff", "format", "--no-cache", "--isolated", "--check"],
    },
    "ty": {"check": ["ty", "check"]},
}
SERVERS: dict[str, Command] = {
    "tvmscript": [BINARY, "server"],
    "Ruff": ["ruff", "server"],
    "ty": ["ty", "server"],
}


class Subject(NamedTuple):
    tool: str
    paths: tuple[Path, ...]


Timers = dict[tuple[Subject, str], Callable[[], float]]
Results = dict[Subject, dict[str, float]]


def add_measures(
    results: Results, timers: Timers, runs: int, most_seconds: float = SECONDS_FOR_A_MEASURE
) -> None:
    for (subject, measure), seconds in medians_in_turns(timers, runs, most_seconds).items():
        results[subject][measure] = 1000 * seconds


def measure_commands(
    subjects: list[Subject], runs: int, most_seconds: float = SECONDS_FOR_A_MEASURE
) -> Results:
    results: Results = {subject: {} for subject in subjects if subject.tool in COMMANDS}
    for measure in ("check", "format"):
        timers: Timers = {
            (each, measure): partial(seconds_of, [*COMMANDS[each.tool][measure], *each.paths])
            for each in results
            if measure in COMMANDS[each.tool]
        }
        add_measures(results, timers, runs, most_seconds)
    return results


def measure_files(subjects: list[Subject], runs: int) -> Results:
    """Each subject is of one file, and all take turns."""
    results = measure_commands(subjects, runs)
    servers = {each: (SERVERS[each.tool], each.paths[0]) for each in results}
    openings: Timers = {
        (each, "open"): partial(seconds_to_open, *servers[each]) for each in results
    }
    add_measures(results, openings, runs)
    with ExitStack() as running:
        keystrokes: Timers = {
            (each, measure): timer
            for each in results
            for measure, timer in keystroke_timers(
                *servers[each], each.tool == "tvmscript", running
            ).items()
        }
        add_measures(results, keystrokes, runs)
    for each, found in results.items():
        found |= measure_server(*servers[each], runs)
    return results


def report(title: str, results: Results, paths: tuple[Path, ...]) -> Figures:
    figures = {each.tool: found for each, found in results.items() if each.paths == paths}
    print(f"## {title}\n\n{table(figures)}", flush=True)
    return figures


def report_texts(texts: dict[str, str], tools: list[str], runs: int) -> list[Figures]:
    with tempfile.TemporaryDirectory() as folder:
        paths = {name: Path(folder, str(number), "model.py") for number, name in enumerate(texts)}
        subjects = []
        for name, text in texts.items():
            paths[name].parent.mkdir()
            # With a dump's imports left as comments, Ruff would report every `R` as undefined.
            source = re.sub(r"(?m)^# (from \S+ import )", r"\1", text)
            paths[name].write_text(source, encoding="utf-8")
            able = tools if len(text) <= LARGEST_FOR_SLOW_TOOLS else QUICK_TOOLS
            subjects += [Subject(tool, (paths[name],)) for tool in able]
        results = measure_files(subjects, runs)
        reports = []
        for name, text in texts.items():
            path = paths[name]
            path.write_text(text, encoding="utf-8")
            parser = Subject("TVM", (path,))
            if parser in subjects and (seconds := tvm_parse_seconds(TVM_PYTHON, path)):
                results[parser] = {"check": 1000 * seconds}
            title = f"{name}: {len(text) / 1000:,.0f} KB, {len(text.splitlines()):,} lines"
            reports.append(report(title, results, (path,)))
    return reports


def report_path(path: Path, tools: list[str], runs: int) -> Figures:
    if not path.is_dir():
        data = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
        if path.suffix == ".xz" or re.search(rb"(?m)^# from tvm", data):
            return report_texts({path.name: data.decode()}, tools, runs)[0]
        # What it imports and who calls its factories are part of the work, so it stays in place.
        files = (path.resolve(),)
        return report(
            path.name, measure_files([Subject(each, files) for each in tools], runs), files
        )
    return report_folder(path, tools, runs)


def report_folder(folder: Path, tools: list[str], runs: int) -> Figures:
    """As users name it, and then only its files with scripts: most others cost us nearly nothing."""
    files = tuple(file for file in sorted(folder.rglob("*.py")) if SCRIPT.search(file.read_bytes()))
    subjects = [Subject(tool, paths) for paths in [(folder,), files] for tool in tools]
    results = measure_commands(subjects, runs * FOLDER_TURNS, SECONDS_FOR_A_FOLDER)
    figures = report(f"{folder.name}: the whole folder", results, (folder,))
    megabytes = sum(file.stat().st_size for file in files) / 1e6
    report(f"{folder.name}: {len(files)} files with scripts, {megabytes:.1f} MB", results, files)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="./dev bench", description="Time tvmscript beside others."
    )
    parser.add_argument("paths", nargs="*", type=Path, help="files (also .xz) or folders")
    parser.add_argument("--runs", type=int, default=15, help="of which the median is taken")
    parser.add_argument("--quick", action="store_true", help="leave out ty and TVM")
    parser.add_argument("--chart", type=Path, help="write an SVG for the first path, if any")
    options = parser.parse_args()
    tools = QUICK_TOOLS + ([] if options.quick else ["ty", "TVM"])

    results = [report_path(path, tools, options.runs) for path in options.paths]
    sizes = {f"A generated model of {n} layers": transformer(n) for n in (LAYERS, 10 * LAYERS)}
    results += report_texts(sizes, tools, options.runs)
    print(f"## Inputs that grow\n\n{growth_table(BINARY, options.runs)}")
    if options.chart:
        options.chart.write_text(chart(results[0]), encoding="utf-8")


main()
