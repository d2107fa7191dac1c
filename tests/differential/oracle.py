"""Asks a real TVM what it makes of scripts, and remembers the answers between runs."""

import hashlib
import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BATCH = 2000


def interpreter(version: str) -> Path:
    """The Python of the environment that holds this version of TVM."""
    default = ROOT / "build" / f"tvm-{version}" / "bin" / "python"
    return Path(os.environ.get("TVM_PYTHON_" + version.replace(".", "_"), default))


def run(version: str, *arguments, text: str = "") -> str:
    # Symbolising a backtrace costs a hundred times as much as the refusal that it explains.
    environment = os.environ | {"TVM_TRACEBACK_LIMIT": "0", "OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(
        [interpreter(version), *arguments],
        input=text, capture_output=True, encoding="utf-8", errors="replace", env=environment,
    )  # fmt: skip
    if done.returncode != 0:
        raise RuntimeError(f"TVM {version} did not run:\n{done.stderr[-2000:]}")
    return done.stdout


def ask(version: str, sources: list[str]) -> list[dict]:
    """For each script, {"printed": text} or {"error": reason}."""
    worker = Path(__file__).with_name("oracle_worker.py")
    return [
        json.loads(line) for line in run(version, worker, text=json.dumps(sources)).splitlines()
    ]


def ask_with_cache(version: str, sources: list[str], folder: Path) -> list[dict]:
    path = folder / f"answers-{version}.jsonl"
    known = dict(map(json.loads, path.read_text().splitlines())) if path.exists() else {}
    keys = [hashlib.sha1(source.encode()).hexdigest() for source in sources]
    missing = [(key, source) for key, source in zip(keys, sources, strict=True) if key not in known]
    folder.mkdir(parents=True, exist_ok=True)
    for start in range(0, len(missing), BATCH):
        new_keys, new_sources = zip(*missing[start : start + BATCH], strict=True)
        fresh = dict(zip(new_keys, ask(version, list(new_sources)), strict=True))
        with path.open("a") as file:
            file.writelines(json.dumps(entry) + "\n" for entry in fresh.items())
        known |= fresh
    return [known[key] for key in keys]
