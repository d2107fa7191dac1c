"""Holds scalar expressions against a real TVM: promotion, folding, refusals and printed text.

python tests/differential/test_scalars.py --count 5000 --seed 1 --tvm-version 0.26
"""

import argparse
import random
import subprocess
import sys
from pathlib import Path

import oracle
from compare import BINARY, CACHE

VARIABLES = {
    "i": "int32", "j": "int32", "n": "int64", "b": "int8", "u": "uint32", "w": "uint8",
    "x": "float32", "y": "float32", "h": "float16", "d": "float64", "g": "bfloat16", "p": "bool",
    "v": "float32x4", "k": "int32x4",
}  # fmt: skip
DTYPES = sorted({*VARIABLES.values(), "int16", "uint64"})
NUMBERS = ["0", "1", "1", "2", "3", "-1", "-7", "64", "300", "2**31", "0.0", "1.0", "0.5", "-2.5"]
OPERATORS = "+ + - * * / // % & | ^ << >> < <= > >= == != and or".split()
UNARY = (
    "abs exp exp2 log sqrt rsqrt sin tanh sigmoid erf floor ceil round trunc isnan isinf isfinite "
    "popcount clz likely bitwise_not Not"
).split()
BINARY_CALLS = (
    "min max floordiv floormod truncdiv truncmod ceildiv pow fmod atan2 shift_left shift_right "
    "bitwise_and bitwise_xor Add Sub Mul Div Mod FloorDiv Min Max LT EQ And Or"
).split()


def leaf(rng: random.Random) -> str:
    kind = rng.random()
    if kind < 0.55:
        return rng.choice(["i", "j", "x", *VARIABLES])
    if kind < 0.8:
        return rng.choice([*NUMBERS, "True", "False"])
    return f"T.{rng.choice(DTYPES)}({rng.choice(NUMBERS)})"


def expression(rng: random.Random, depth: int) -> str:
    def part() -> str:
        return expression(rng, depth - 1) if depth > 1 and rng.random() < 0.4 else leaf(rng)

    def condition() -> str:
        return rng.choice(["p", "i < j", "T.bool(True)", part()])

    dtype = rng.choice(DTYPES)
    forms = [
        (10, lambda: f"({part()} {rng.choice(OPERATORS)} {part()})"),
        (1, lambda: f"({rng.choice(['-', '~', 'not '])}{part()})"),
        (3, lambda: f"T.{rng.choice(UNARY)}({part()})"),
        (5, lambda: f"T.{rng.choice(BINARY_CALLS)}({part()}, {part()})"),
        (1, lambda: f'T.{rng.choice(["Cast", "reinterpret"])}("{dtype}", {part()})'),
        (1, lambda: rng.choice([f"T.{dtype}({part()})", f'T.cast({part()}, "{dtype}")'])),
        (1, lambda: f"T.{rng.choice(['Select', 'if_then_else'])}({condition()}, {part()}, {part()})"),
        (0.5, lambda: f"({part()} if {condition()} else {part()})"),
        (0.5, lambda: rng.choice([f"T.Broadcast({part()}, 4)", f"T.Ramp({part()}, {part()}, 4)"])),
        (0.3, lambda: f'T.{rng.choice(["min_value", "max_value", "infinity"])}("{dtype}")'),
    ]  # fmt: skip
    weights, makers = zip(*forms, strict=True)
    return rng.choices(makers, weights)[0]()


def kernel(text: str) -> str:
    """The binding's annotation shows the dtype."""
    parameters = ", ".join(f"{name}: T.{dtype}" for name, dtype in VARIABLES.items())
    return f"@T.prim_func\ndef main({parameters}):\n    z: T.let = {text}\n    T.evaluate(z)\n"


def our_answer(version: str, source: str) -> dict:
    def run(*arguments: str) -> subprocess.CompletedProcess:
        command = [BINARY, *arguments, "--tvm-version", version, "-"]
        return subprocess.run(command, input=source, capture_output=True, text=True)

    printed = run("print")
    if printed.returncode == 0:
        return {"printed": printed.stdout.rstrip("\n")}
    checked = run("check", "--output-format", "concise")
    return {"error": checked.stdout} if checked.returncode == 1 else {"unknown": printed.stderr}


def differences(version: str, seed: int, count: int, cache: Path) -> list[str]:
    rng = random.Random(seed)
    texts = [expression(rng, 2) for _ in range(count)]
    answers = oracle.ask_with_cache(version, [kernel(text) for text in texts], cache)
    found = []
    for text, theirs in zip(texts, answers, strict=True):
        ours = our_answer(version, kernel(text))
        if ours != theirs and not ("error" in ours and "error" in theirs):
            found.append(f"{text}\n  tvmscript: {gist(ours)}\n  TVM:       {gist(theirs)}")
    return found


def gist(answer: dict) -> str:
    ((kind, text),) = answer.items()
    return text.splitlines()[-2].strip() if kind == "printed" else f"{kind}: {text[:200]!r}"


def test_generated_expressions_agree(tmp_path):
    assert "\n".join(differences("0.27", 0, 600, tmp_path)) == ""


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--tvm-version", choices=["0.25", "0.26", "0.27"], default="0.27")
    options = parser.parse_args()
    report = differences(options.tvm_version, options.seed, options.count, CACHE)
    print(*report, f"{options.count - len(report)} of {options.count} agree", sep="\n")
    sys.exit(bool(report))
