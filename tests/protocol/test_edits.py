"""After any edits, the server answers as one does that has just opened the same text."""

import os
import random
import re
import statistics
import sys
from itertools import pairwise
from pathlib import Path

import pytest
from benchmark.model import transformer
from benchmark.servers import peak_megabytes

from protocol.client import Client, full_capabilities

ROOT = Path(__file__).parents[2]
SAMPLES = sorted([*ROOT.glob("examples/*.py"), *ROOT.glob("tests/fixtures/**/*.py")])
KEYS = ["x", "1", "é", "模", "🙂", " ", "(", ")", ",", '"', "#", ":", "\n", "\r\n", "\t", ""]


def random_edit(generator, text):
    words = list(re.finditer(r"\w+|\r\n|.", text, re.DOTALL))
    first = generator.randrange(len(words))
    begin = words[first].start()
    end = words[min(first + generator.choice([0, 0, 0, 3]), len(words) - 1)].end()
    if generator.random() < 0.5:
        return begin, end, generator.choice(words)[0]
    return begin, generator.choice([begin, end]), generator.choice(KEYS)


def keeps_line_ends_whole(text, begin, end):
    return all(text[max(offset - 1, 0) : offset + 1] != "\r\n" for offset in (begin, end))


def type_a_batch(generator, document, history):
    """Undoes most of what it does, so that the text stays close to a valid script."""
    batch, text = [], document.text
    for _ in range(generator.randint(1, 3)):
        undoes = generator.randrange(4) < len(history)
        begin, end, new = history.pop() if undoes else random_edit(generator, text)
        if not keeps_line_ends_whole(text, begin, end):
            history.clear()
            continue
        if not undoes:
            history.append((begin, begin + len(new), text[begin:end]))
        batch.append((begin, end, new))
        text = text[:begin] + new + text[end:]
    document.change(*batch)


def answers(document, offset):
    if not keeps_line_ends_whole(document.text, offset, offset):
        offset -= 1
    position = document.position(offset)
    return {
        "diagnostics": document.diagnostics(),
        "hints": document.ask("inlayHint", range=document.range()),
        "tokens": document.ask("semanticTokens/full"),
        "hover": document.ask("hover", position=position),
        "definition": document.ask("definition", position=position),
    }


def compare_with_cold(generator, client, cold_client, path, document):
    offset = generator.randrange(len(document.text))
    cold = cold_client.open(path, document.text)
    assert answers(document, offset) == answers(cold, offset), document.text
    cold.close()


@pytest.fixture(params=["utf-8", "utf-16"])
def clients(request, binary):
    capabilities = full_capabilities(request.param)
    with (
        Client([binary, "server"], root=ROOT, capabilities=capabilities) as client,
        Client([binary, "server"], root=ROOT, capabilities=capabilities) as cold_client,
    ):
        yield client, cold_client


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_edits_of_a_model(clients, tmp_path, line_end):
    generator, history, path = random.Random(1), [], tmp_path / "model.py"
    text = transformer(1).replace("lv1", "größe").replace("= R.take", "= \\\n R.take")
    document = clients[0].open(path, f"# 🙂\n{text}".replace("\n", line_end))
    for _ in range(150):
        type_a_batch(generator, document, history)
        compare_with_cold(generator, *clients, path, document)


def test_edits_of_every_construct(clients):
    generator = random.Random(2)
    for path in SAMPLES:
        document, history = clients[0].open(path), []
        for _ in range(3):
            type_a_batch(generator, document, history)
            compare_with_cold(generator, *clients, path, document)
        document.close()


def test_edits_of_an_imported_helper(clients):
    generator, history = random.Random(3), []
    client, cold_client = clients
    path = ROOT / "tests/fixtures/python/helpers.py"
    helper_path = path.with_name("_kernel_parts.py")
    document, helper = client.open(path), client.open(helper_path)
    seen = set()
    for _ in range(60):
        type_a_batch(generator, helper, history)
        cold_helper = cold_client.open(helper_path, helper.text)
        compare_with_cold(generator, client, cold_client, path, document)
        cold_helper.close()
        seen.add(str(answers(document, 0)))
    assert len(seen) > 1


@pytest.mark.skipif(sys.platform != "linux", reason="reads the memory from /proc")
def test_ten_thousand_edits_leave_memory_flat(binary, tmp_path):
    if b"Sanitizer" in Path(binary).read_bytes():
        pytest.skip("a sanitizer holds on to freed memory")
    text = transformer(4)
    begin = text.index("8192), dtype", len(text) // 2)
    # Else each worker has a heap of its own, which fills only as chance gives it work.
    one_heap = os.environ | {"MALLOC_ARENA_MAX": "1"}
    with Client([binary, "server"], root=tmp_path, env=one_heap) as client:
        document = client.open(tmp_path / "model.py", text)
        peaks = []
        for step in range(10_000):
            # New numbers make new types, and a new line makes a new structure.
            new = f"{1000 + step % 9000}" if step % 50 else "\n   "
            document.change((begin, begin + 4, new))
            document.diagnostics()
            if step % 1250 == 1249:
                peaks.append(peak_megabytes(client))
    # A worker's first turn adds a step, whenever it comes. A leak adds some in every span.
    assert statistics.median(later - earlier for earlier, later in pairwise(peaks)) < 0.2, peaks
    assert peaks[-1] < peaks[0] * 1.5, peaks
