"""Compares tvmscript with a real TVM on generated Relax functions.

python tests/differential/compare.py --count 50000 --seed 0 --tvm-version 0.27
"""

import argparse
import ast
import bisect
import itertools
import json
import os
import re
import subprocess
import sys
import zlib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import oracle
from cases import Case
from generate import generate

BINARY = Path(os.environ.get("TVMSCRIPT_BINARY", oracle.ROOT / "build" / "tvmscript"))
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "tvmscript-differential"
SCRIPTS_PER_RUN = 250
TRIAL_POINTS = 24


def choose(condition, if_true, if_false):
    return if_true if condition else if_false


ARITHMETIC = SimpleNamespace(
    int64=int, int32=int, min=min, max=max, abs=abs, Cast=lambda _, value: value,
    if_then_else=choose, Select=choose, Div=lambda a, b: int(a / b),
)  # fmt: skip


@dataclass
class Difference:
    index: int
    case: Case
    ours: dict
    theirs: dict

    def __str__(self) -> str:
        answers = [f"{who}: {json.dumps(answer)}" for who, answer in self.answers()]
        return "\n".join([f"# case {self.index}", self.case.source, *answers, ""])

    def answers(self):
        return [("tvmscript", self.ours), ("TVM", self.theirs)]


def dimension_values(node: ast.expr) -> list:
    """What a dimension is worth at several sizes of its symbols, small ones and large ones."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        node = ast.parse(node.value, mode="eval").body
    code = compile(ast.Expression(node), "dimension", "eval")
    values = []
    for point in range(TRIAL_POINTS):
        limit = 997 if point % 2 else 5
        sizes = {name: 1 + zlib.crc32(f"{point}{name}".encode()) % limit for name in code.co_names}
        values.append(eval(code, sizes | {"T": ARITHMETIC}))
    return values


def same(ours, theirs, in_type: bool = False) -> bool:
    """Equal trees, except that the arithmetic of a dimension may be arranged differently."""
    if isinstance(ours, list) and isinstance(theirs, list):
        return len(ours) == len(theirs) and all(map(same, ours, theirs, itertools.repeat(in_type)))
    if not (isinstance(ours, ast.AST) and isinstance(theirs, ast.AST)):
        return type(ours) is type(theirs) and ours == theirs
    is_type = isinstance(ours, ast.Call) and ast.unparse(ours.func) in ("R.Tensor", "R.Shape")
    if type(ours) is type(theirs) and all(
        same(value, getattr(theirs, field), in_type or is_type)
        for field, value in ast.iter_fields(ours)
    ):
        return True
    arithmetic = (ast.BinOp, ast.UnaryOp, ast.Call, ast.Name, ast.Constant)
    if not (in_type and isinstance(ours, arithmetic) and isinstance(theirs, arithmetic)):
        return False
    try:
        return dimension_values(ours) == dimension_values(theirs)
    except (AttributeError, SyntaxError, TypeError, ZeroDivisionError):
        return False


def definitions(text: str) -> list[ast.stmt]:
    return [node for node in ast.parse(text).body if hasattr(node, "decorator_list")]


def agree(ours: dict, theirs: dict) -> bool:
    if "printed" not in ours or "printed" not in theirs:
        return "error" in ours and "error" in theirs
    if ours["printed"] in theirs["printed"]:
        return True
    return same(definitions(ours["printed"]), definitions(theirs["printed"]))


def run(version: str, arguments: list[str], sources: list[str]) -> subprocess.CompletedProcess:
    command = [BINARY, *arguments, "--tvm-version", version, "-"]
    # One long line in a `class Module` would make the whole batch a dump, which is read leniently.
    text = "".join(sources).replace("Module", "Case")
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8")


def in_halves(step, version: str, sources: list[str], done) -> list:
    """Narrows a failed run down to the scripts that cause it."""
    # In a batch, `check` reports each spelling of another version for its first script only.
    if len(sources) == 1 and "error[other-version]" in done.stderr:
        return [{"error": done.stderr}]
    if len(sources) == 1:
        return [{"failure": f"exit status {done.returncode}: {done.stderr[-300:]}"}]
    middle = len(sources) // 2
    return step(version, sources[:middle]) + step(version, sources[middle:])


def refusals(version: str, sources: list[str]) -> list[dict | None]:
    done = run(version, ["check", "--output-format", "json"], sources)
    if done.returncode not in (0, 1):
        return in_halves(refusals, version, sources, done)
    last_lines = list(itertools.accumulate(source.count("\n") for source in sources))
    found = [None] * len(sources)
    for item in reversed(json.loads(done.stdout)):
        if item["severity"] == "error":
            found[bisect.bisect_left(last_lines, item["line"])] = {"error": item["message"]}
    return found


def printouts(version: str, sources: list[str]) -> list[dict]:
    if not sources:
        return []
    done = run(version, ["print"], sources)
    if done.returncode != 0:
        return in_halves(printouts, version, sources, done)
    lines = done.stdout.split("\n")
    return [
        {"printed": "\n".join(lines[node.decorator_list[0].lineno - 1 : node.end_lineno])}
        for node in definitions(done.stdout)
    ]


def our_answers(version: str, sources: list[str]) -> list[dict]:
    answers = []
    for start in range(0, len(sources), SCRIPTS_PER_RUN):
        batch = sources[start : start + SCRIPTS_PER_RUN]
        refused = refusals(version, batch)
        accepted = [source for source, found in zip(batch, refused, strict=True) if not found]
        printed = iter(printouts(version, accepted))
        answers += [found or next(printed) for found in refused]
    return answers


def differences(version: str, cases: dict[int, Case], cache: Path) -> list[Difference]:
    sources = [case.source for case in cases.values()]
    answers = our_answers(version, sources), oracle.ask_with_cache(version, sources, cache)
    return [
        Difference(index, case, ours, theirs)
        for (index, case), ours, theirs in zip(cases.items(), *answers, strict=True)
        if not agree(ours, theirs)
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--tvm-version", default="0.27", choices=["0.25", "0.26", "0.27"])
    parser.add_argument("--only", default="", help="keep the operators whose name matches this")
    parser.add_argument("--skip", default="^$", help="drop the operators whose name matches this")
    parser.add_argument("--cache", type=Path, default=CACHE, help="where TVM's answers are kept")
    options = parser.parse_args()
    cases = {i: generate(options.seed, i, options.tvm_version) for i in range(options.count)}
    cases = {
        index: case
        for index, case in cases.items()
        if re.search(options.only, case.operator) and not re.search(options.skip, case.operator)
    }
    found = differences(options.tvm_version, cases, options.cache)
    for difference in found:
        print(difference)
    print(dict(Counter(difference.case.operator for difference in found).most_common()))
    print(f"{len(cases) - len(found)} of {len(cases)} agree with TVM {options.tvm_version}")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
