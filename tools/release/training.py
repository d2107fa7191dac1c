"""Uses an instrumented binary as people do, on the project's own inputs."""

import random
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

from benchmark.growth import CASES
from benchmark.keystrokes import Typist, places_in
from benchmark.model import transformer
from differential.fault_kernels import generate
from kernels.overrun_kernels import body, kernel
from protocol.client import Client

from release.factories import project
from release.targets import ROOT

LAYERS = 60
EDITED_LAYERS = 3
KERNELS = 150
FACTORY_MODULES = 16
FACTORIES_PER_MODULE = 4
# By the files' names.
KEYSTROKES = {"edited_model.py": 4, "examples/*.py": 4, "faults_?.py": 4, "kernels_?.py": 30}
COMMANDS = [
    ["check"],
    ["check", "--output-format", "json"],
    ["format", "--diff"],
    ["format", "--check", "--layout", "tvm", "--annotations", "all"],
    ["migrate", "--check", "--to", "0.27"],
]


def write_inputs(folder: Path) -> None:
    shutil.copytree(ROOT / "tests/fixtures", folder / "fixtures")
    shutil.copytree(ROOT / "examples", folder / "examples")
    # Most of a real project is Python with few scripts or none.
    for name in ["tests/cli", "tests/protocol", "tests/differential", "tools", "docs"]:
        shutil.copytree(ROOT / name, folder / "host" / name)
    rng = random.Random(0)
    texts = {"model.py": transformer(LAYERS), "edited_model.py": transformer(EDITED_LAYERS)}
    texts |= {f"faults_{seed}.py": generate(seed, changes=seed % 2) for seed in range(KERNELS)}
    texts["overruns.py"] = "".join(kernel(body(rng, True), "n") for _ in range(KERNELS))
    texts |= project(rng, FACTORY_MODULES, FACTORIES_PER_MODULE)
    for number, case in enumerate(CASES):
        texts[f"growth_{number}.py"] = case.imports + case.script(min(case.size // 2, 50))
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")


def commands_for(folder: Path) -> list[list[str]]:
    patterns = ["model.py", "examples/*.py", "fixtures/tir/*.py"]
    printed = sorted(path.relative_to(folder) for each in patterns for path in folder.glob(each))
    return [*COMMANDS, ["check", "model.py"], *(["print", str(path)] for path in printed)]


def run_commands(binary: Path, folder: Path, environment: Mapping[str, str]) -> None:
    for arguments in commands_for(folder):
        done = subprocess.run(
            [binary, *arguments], cwd=folder, env=environment, capture_output=True
        )
        # Many fixtures are wrong on purpose.
        if done.returncode not in (0, 1):
            raise SystemExit(f"error: {arguments} failed: {done.returncode} {done.stderr.decode()}")


def edit_files(binary: Path, folder: Path, environment: Mapping[str, str]) -> None:
    edited = sorted(
        (path, count) for each, count in KEYSTROKES.items() for path in folder.glob(each)
    )
    with Client([binary, "server"], root=folder, env=environment) as client:
        model = client.open(folder / "model.py")
        model.diagnostics()
        model.close()
        for path, count in edited:
            for place in places_in(path.read_text(encoding="utf-8")).values():
                typist = Typist(client, path, place)
                for _ in range(count):
                    typist.keystroke_and_questions()
                typist.document.ask("hover", position=place.position())
                typist.document.ask("completion", position=place.position())
                typist.document.close()
        # The counts are written at the exit.
        client.shut_down()


def train(binary: Path, environment: Mapping[str, str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_inputs(folder)
        run_commands(binary, folder, environment)
        edit_files(binary, folder, environment)
