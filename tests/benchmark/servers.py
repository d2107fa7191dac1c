"""Times language servers, from the client's side of the pipe."""

import itertools
import re
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from subprocess import DEVNULL

from protocol.client import Client

from benchmark.commands import median_of

SCREEN_LINES = 60
# The last digit of a binding's last dimension, and the `R.` of its call.
BINDING = re.compile(r"\w+: R\.Tensor\(\(.*?(?P<digit>[0-9]),?\).* = R\.(?P<member>)")


def timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def peak_megabytes(client: Client) -> float:
    status = Path(f"/proc/{client.process.pid}/status").read_text(encoding="utf-8")
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def seconds_to_open(command: Sequence[str | Path], path: Path) -> float:
    text = path.read_text(encoding="utf-8")
    with Client(command, root=path.parent, log=DEVNULL) as client:
        return timed(lambda: client.open(path, text).diagnostics())


def measure_server(command: Sequence[str | Path], path: Path, runs: int) -> dict[str, float]:
    """In milliseconds, but for the memory."""
    text = path.read_text(encoding="utf-8")
    seconds: dict[str, float] = {}
    lines = text.split("\n")
    middle = range(len(lines) // 2, len(lines))
    found = next(((i, match) for i in middle if (match := BINDING.search(lines[i]))), None)
    if found is None:
        return {}
    line, binding = found

    def at(character: int, below: int = 0) -> dict[str, int]:
        return {"line": line + below, "character": character}

    with Client(command, root=path.parent, log=DEVNULL) as client:
        document = client.open(path, text)
        document.diagnostics()
        digit = {"start": at(binding.start("digit")), "end": at(binding.end("digit"))}
        digits = itertools.cycle([str((int(binding["digit"]) + 1) % 10), binding["digit"]])

        def keystroke() -> None:
            document.send_changes([{"range": digit, "text": next(digits)}])
            document.diagnostics()

        def after_keystroke(method: str, params: dict[str, object]) -> float:
            keystroke()
            return timed(lambda: document.ask(method, **params))

        seconds["keystroke"] = median_of(lambda: timed(keystroke), 10 * runs)
        last = min(SCREEN_LINES, len(lines) - 1 - line)
        questions: dict[str, dict[str, object]] = {
            "hover": {"position": at(binding.start())},
            "completion": {"position": at(binding.start("member"))},
            "inlayHint": {"range": {"start": at(0), "end": at(0, last)}},
        }
        for method, params in questions.items():
            # Ruff's hover is about `noqa` comments only.
            if (
                f"{method}Provider" in client.capabilities
                and "completionProvider" in client.capabilities
            ):
                seconds[method] = median_of(
                    lambda method=method, params=params: after_keystroke(method, params), 2 * runs
                )
        memory = peak_megabytes(client)
    return {name: value * 1000 for name, value in seconds.items()} | {"memory": memory}
