"""Holds the warnings on indices against running generated kernels, iteration by iteration."""

import json
import os
import random
import re
import subprocess
from types import SimpleNamespace

from kernels.overrun_kernels import body, kernel

COUNT = int(os.environ.get("TVMSCRIPT_OVERRUN_KERNELS", "1500"))
T = SimpleNamespace(min=min, max=max)
SIZES = range(1, 10)


def positions(text, n):
    written = {}
    scope = {"T": T}
    exec(f"def run(A, n):\n{text}", scope)
    scope["run"](written, n)
    return written


def test_each_warning_is_an_overrun_and_most_overruns_are_found(binary):
    rng = random.Random(0)
    source, kernels = "", {}
    for number in range(COUNT):
        is_symbolic = number % 3 == 0
        text, extent = body(rng, is_symbolic), "n" if is_symbolic else rng.randint(2, 16)
        source += kernel(text, extent)
        sizes = [(n, n) for n in SIZES] if is_symbolic else [(0, extent)]
        inside = [0 <= at < size for n, size in sizes for at in positions(text, n)]
        # An access that never runs is judged as if the conditions around its loops let it.
        kernels[source.count("\n")] = text, not all(inside) if inside else None, is_symbolic

    command = [binary, "check", "--tvm-version", "0.27", "--output-format", "json", "-"]
    found = json.loads(subprocess.run(command, input=source, capture_output=True, text=True).stdout)
    assert {item["code"] for item in found} == {"index-out-of-bounds"}
    warned = {item["line"] for item in found}
    for item in found:
        text, is_wrong, _ = kernels[item["line"]]
        if size := re.search(r"\bn = (\d+)", item["message"]):
            n = int(size[1])
            is_wrong = is_wrong or not all(0 <= at < n for at in positions(text, n))
        assert is_wrong is not False, f"{item['message']}\n{text}"

    # A `break` hides which iterations run, and a symbolic size may be large enough.
    decidable = {
        line
        for line, (text, is_wrong, is_symbolic) in kernels.items()
        if is_wrong and not is_symbolic and "break" not in text
    }
    assert len(decidable) > COUNT // 10
    assert "\n\n".join(kernels[line][0] for line in decidable - warned) == ""
