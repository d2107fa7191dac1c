"""No feature fails anywhere, and neither a rename nor an annotation breaks a script.

TVMSCRIPT_SWEEP names a file or a folder to sweep in full, in place of the fixtures.
"""

import os
import random
from collections import Counter
from pathlib import Path

import pytest
from protocol.samples import KERNEL, MODULE
from protocol.sweep import Sweep

ROOT = Path(__file__).resolve().parents[2]
OTHER = os.environ.get("TVMSCRIPT_SWEEP")


def sample_of(count):
    generator = random.Random(0)
    return lambda tokens: generator.sample(tokens, min(count, len(tokens)))


@pytest.mark.parametrize(
    "text",
    [MODULE, "\ufeff" + KERNEL.replace("\n", "\r\n").replace("tile", "𝑡ile").rstrip()],
    ids=["module", "kernel"],
)
def test_every_token_and_half_typed_lines(open_text, text):
    sweep = Sweep(open_text(text))
    sweep.visit_tokens(list)
    sweep.visit_half_typed(sample_of(150))
    assert sweep.counts["renames"] >= 9


def test_files(editor):
    place = Path(OTHER).resolve() if OTHER else ROOT / "tests" / "fixtures"
    counts = Counter()
    for path in [place] if place.is_file() else sorted(place.rglob("*.py")):
        sweep = Sweep(editor.open(path))
        sweep.visit_tokens(list if OTHER else sample_of(20))
        sweep.visit_half_typed(sample_of(10 if OTHER else 2))
        sweep.document.close()
        editor.received.clear()
        counts += sweep.counts + Counter(files=1)
    print(dict(counts))
    assert counts["tokens"] > 0
