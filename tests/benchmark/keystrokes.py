"""Times keystrokes in each kind of code, alone and with all that an editor asks after one."""

import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL

from protocol.client import Client

from benchmark.commands import median_of, timed

SCREEN_LINES = 60
KEYS_IN_A_TURN = 10
SECONDS_FOR_A_TURN = 0.2
# An editor asks for code actions by itself, to show its light bulb.
UNPROMPTED = {"diagnostics": [], "triggerKind": 2}
DECORATOR = re.compile(r"(?P<indent>\s*)@\w+\.(?P<kind>prim_func|function)\b")
# The last digit of a number, in the kind of line that each place stands for.
DIGITS = {
    "binding": re.compile(r"\s*\w+: R\.Tensor\(\(.*?(?P<digit>[0-9]),?\).* = R\."),
    "signature": re.compile(r"\s*def .*?R\.Tensor\(\(.*?(?P<digit>[0-9]),?\)"),
    "kernel": re.compile(r"\s*for .* in .*\(.*?\b[0-9]*(?P<digit>[0-9])\b"),
    "host": re.compile(r"\s*\w+ = [^#]*?\b[0-9]*(?P<digit>[0-9])\b"),
}


@dataclass(frozen=True)
class Place:
    line: int
    column: int

    def position(self, right: int = 0) -> dict[str, int]:
        return {"line": self.line, "character": self.column + right}


def functions_in(lines: list[str]) -> Iterator[tuple[str, range]]:
    """The decorator's last word and the lines, for each kernel and Relax function."""
    for first, line in enumerate(lines):
        if decorator := DECORATOR.match(line):
            outside = re.compile(rf"\s{{0,{len(decorator['indent'])}}}[^\s)#]")
            rest = range(first + 2, len(lines))
            end = next((i for i in rest if outside.match(lines[i])), len(lines))
            yield decorator["kind"], range(first, end)


def places_in(text: str) -> dict[str, Place]:
    """The middle one of each kind that the text has. The kernel is its longest."""
    lines = text.split("\n")
    functions = list(functions_in(lines))
    relax = [line for kind, body in functions if kind == "function" for line in body]
    in_scripts = {line for _, body in functions for line in body}
    candidates: dict[str, Sequence[int]] = {
        "binding": relax,
        "signature": relax,
        "kernel": max(
            (body for kind, body in functions if kind != "function"), key=len, default=[]
        ),
        "host": [line for line in range(len(lines)) if line not in in_scripts],
    }
    places = {}
    for kind, numbers in candidates.items():
        matches = ((line, DIGITS[kind].match(lines[line])) for line in numbers)
        if found := [Place(line, match.start("digit")) for line, match in matches if match]:
            places[kind] = found[len(found) // 2]
    return places


class Typist:
    """Changes one digit of an open file back and forth."""

    def __init__(self, client: Client, path: Path, place: Place) -> None:
        self.client, self.place = client, place
        self.document = client.open(path)
        self.document.diagnostics()
        lines = self.document.text.split("\n")
        digit = lines[place.line][place.column]
        self.digits = itertools.cycle([str(int(digit) % 9 + 1), digit])
        last = Place(min(place.line + SCREEN_LINES, len(lines) - 1), 0)
        self.screen = {"start": Place(place.line, 0).position(), "end": last.position()}
        self.tokens: dict[str, object] = {}

    def keystroke(self) -> None:
        digit = {"start": self.place.position(), "end": self.place.position(1)}
        self.document.send_changes([{"range": digit, "text": next(self.digits)}])
        self.document.diagnostics()

    def keystroke_and_questions(self) -> None:
        """Like an editor, it sends all questions before it waits for an answer."""
        self.keystroke()
        start, cursor = self.document.start, self.place.position(1)
        if self.tokens:
            tokens = start("semanticTokens/full/delta", previousResultId=self.tokens["resultId"])
        else:
            tokens = start("semanticTokens/full")
        others = [
            start("inlayHint", range=self.screen),
            start("codeAction", range={"start": cursor, "end": cursor}, context=UNPROMPTED),
            start("foldingRange"),
            start("documentSymbol"),
        ]
        self.tokens = self.client.result(tokens)
        for request in others:
            self.client.result(request)


def burst_of(action: Callable[[], None]) -> Callable[[], float]:
    return lambda: median_of(lambda: timed(action), KEYS_IN_A_TURN, SECONDS_FOR_A_TURN)


def keystroke_timers(
    command: Sequence[str | Path], path: Path, asks_questions: bool, servers: ExitStack
) -> dict[str, Callable[[], float]]:
    """Each place has a server of its own, which lives as long as `servers`."""
    timers = {}
    for kind, place in places_in(path.read_text(encoding="utf-8")).items():
        client = servers.enter_context(Client(command, root=path.parent, log=DEVNULL))
        typist = Typist(client, path, place)
        timers[kind] = burst_of(typist.keystroke)
        if asks_questions:
            timers[f"{kind} and questions"] = burst_of(typist.keystroke_and_questions)
    return timers
