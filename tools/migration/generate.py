"""Writes analysis/migration/api_changes.inc by comparing the releases of TVM.

python tools/migration/generate.py 0.23=CHECKOUT 0.24=CHECKOUT ... 0.27=CHECKOUT,PACKAGE

Name every release, oldest first. PACKAGE is the folder `tvm` of an installed wheel, for a release
whose checkout is not exact. docs/development.md has the notation.
"""

import argparse
import itertools
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import hints
from comparison import Step, hint_for, name_of, parent_of
from releases import Release

TABLE = Path(__file__).resolve().parents[2] / "analysis" / "migration" / "api_changes.inc"
HEAD = "// Written by tools/migration/generate.py from the names of TVM's releases.\nR\"table(\n"
TAIL = ')table"\n'
# The dialects have their own declarations.
DIALECTS = [
    f"{prefix}.{dialect}"
    for prefix in ("tvm.script", "tvm.script.parser")
    for dialect in ("ir", "relax", "tir", "tirx")
]


def is_of_dialect(path: str) -> bool:
    # These are looked up when they are asked for, so no source shows that they are still there.
    is_lazy = parent_of(path) in ("tvm.script", "tvm.script.parser")
    return is_lazy or any(path.startswith(f"{dialect}.") for dialect in DIALECTS)


def name_rows(steps: dict[str, Step]) -> Iterator[str]:
    """For the paths of all earlier releases that the last one lacks."""
    target = list(steps.values())[-1].new
    fates: dict[str, tuple[str, str | None, str | None, str | None]] = {}
    for start, (since, first) in enumerate(steps.items()):
        for path in first.old.public_paths():
            if first.new.find(path) or target.find(path) or is_of_dialect(path):
                continue
            now, version, advice, constructor = path, since, None, None
            for later, step in list(steps.items())[start:]:
                old, following = step.old.find(now), step.successor(now)
                if old and following != now:
                    advice = hint_for(old, hints.ADVICE)
                    constructor = hint_for(old, hints.CONSTRUCTORS) or constructor
                    version = later
                if following is None:
                    now = None
                    break
                now = following
            fates[path] = version, now, advice, constructor
    for path, (version, now, advice, constructor) in sorted(fates.items()):
        if constructor:
            yield f"call {path} {version} {constructor}"
        if path.startswith("tvm.testing.requires_"):
            feature = path.removeprefix("tvm.testing.requires_")
            condition = f"tvm.testing.env.has_{hints.CONDITIONS.get(feature, feature)}"
            if now is None and target.find(condition):
                yield f"mark {path} {version} {condition}"
        # A name that only follows its module needs no row.
        if parent_of(path) in fates and not advice:
            parent = fates[parent_of(path)][1]
            if now == (parent and f"{parent}.{name_of(path)}"):
                continue
        yield f"name {path} {version} {now or '-'} {advice or ''}".rstrip()


def other_rows(steps: dict[str, Step], changes: dict[str, dict[str, dict]]) -> Iterator[str]:
    target = list(steps.values())[-1].new
    names = target.member_names()
    versions = list(steps)
    for index, version in enumerate(versions):
        later = versions[index + 1 :]
        for name, now in changes[version]["members"].items():
            for each in later:
                now = changes[each]["members"].get(now, now)
            if name not in names:
                yield f"member {name} {version} {now or '-'}"
        for (callee, name), now in changes[version]["keywords"].items():
            for each in later:
                now = changes[each]["keywords"].get((callee, now), now)
            yield f"keyword {callee}({name}) {version} {now or '-'}"
        for key in steps[version].old.config_keys - steps[version].new.config_keys:
            now, since = key, version
            for each in versions[index:]:
                if now and (following := steps[each].config_key(now)) != now:
                    now, since = following, each
            if key not in target.config_keys:
                yield f"config {key} {since} {now or '-'}"
    for name, (version, advice) in hints.LOST_MEMBERS.items():
        if version in steps:
            yield f"member {name} {version} - {advice}"
    for name, kind in target.target_options.items():
        words = {"Array": "list", "bool": "boolean", "int": "integer", "String": "string"}
        if word := next((word for part, word in words.items() if part in kind), None):
            yield f"option {name} - {word}"


def position_rows(steps: dict[str, Step], changes: dict[str, dict[str, dict]]) -> Iterator[str]:
    """Only where the call shows that it is old: by its path, or by having too many arguments."""
    target = list(steps.values())[-1].new
    found: dict[str, list[tuple[int, str, str]]] = defaultdict(list)
    for start, first in enumerate(steps.values()):
        for path, definition in first.old.public_paths().items():
            now = path if definition.positions and not is_of_dialect(path) else None
            for version, step in list(steps.items())[start:]:
                if moved := changes[version]["positions"].get(now):
                    found[path].append((*moved, version))
                now = now and step.successor(now)
    for path, moves in found.items():
        index, name, version = min(moves)
        same = target.find(path)
        if same is None or (same.positions is not None and index >= len(same.positions)):
            yield f"position {path} {version} {index} {name}"


def scalar_rows(steps: dict[str, Step]) -> Iterator[str]:
    for (last, step), (version, _) in itertools.pairwise(steps.items()):
        if last != hints.SCALAR_RELEASE:
            continue
        classes = [
            each for each in step.new.classes() if parent_of(each.path).endswith("tirx.expr")
        ]
        names = {hints.SCALAR_BASE, "IntImm"}
        while derived := {each.name for each in classes if names & set(each.bases)} - names:
            names |= derived
        module = step.new.modules[hints.SCALAR_MODULE]
        names |= {name for name, member in module.members.items() if not isinstance(member, str)}
        # Others are reached through their module only, and their names are too common.
        offered = {name for name in names if step.new.find(f"{parent_of(module.path)}.{name}")}
        for name in (offered | hints.OTHER_SCALARS) - hints.NOT_SCALARS:
            yield f"scalar {name} {version} -"


def table_of(releases: dict[str, Release]) -> str:
    """A row that neighbouring targets share is written once. The newest's stay open."""
    steps = {new: Step(releases[old], releases[new]) for old, new in itertools.pairwise(releases)}
    changes = {
        version: {"members": s.members(), "keywords": s.keywords(), "positions": s.positions()}
        for version, s in steps.items()
    }
    rows = {}
    for count, version in enumerate(steps, 1):
        reached = dict(list(steps.items())[:count])
        rows[version] = {
            *name_rows(reached),
            *other_rows(reached, changes),
            *position_rows(reached, changes),
            *scalar_rows(reached),
        }
    sections = defaultdict(list)
    for row in sorted(set().union(*rows.values())):
        for holds, run in itertools.groupby(rows, lambda version, r=row: r in rows[version]):
            if holds:
                versions = list(run)
                sections[versions[0], versions[-1]].append(row)
    lines = []
    for (first, last), section in sorted(sections.items()):
        lines += [f"versions {first} {'-' if last == list(rows)[-1] else last}", *section]
    return HEAD + "\n".join(lines) + "\n" + TAIL


def main() -> None:
    parser = argparse.ArgumentParser(description="Compares the public names of TVM's releases.")
    parser.add_argument("releases", nargs="+", metavar="VERSION=CHECKOUT[,PACKAGE]")
    parser.add_argument("--output", type=Path, default=TABLE)
    arguments = parser.parse_args()
    named = [release.partition("=") for release in arguments.releases]
    if len(named) < 2 or not all(folder for _, _, folder in named):
        parser.error("name two releases or more, each as VERSION=CHECKOUT")
    releases = {
        version: Release(*map(Path, folders.split(",", 1))) for version, _, folders in named
    }
    arguments.output.write_text(table_of(releases), encoding="utf-8")


if __name__ == "__main__":
    main()
