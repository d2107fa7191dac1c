"""Finds what became of one release's names in the next."""

from collections import Counter, defaultdict
from functools import cache

import hints
from releases import Definition, Release, is_public

# The share of their words that two definitions have in common, if one became the other.
LEAST_LIKENESS = 0.45


def respellings(name: str) -> list[str]:
    return [name, *(name.replace(old, new) for old, new in hints.WORDS if old in name)]


def likeness(old: Definition, new: Definition) -> float:
    return len(old.words & new.words) / max(len(old.words | new.words), 1)


def hint_for(definition: Definition, table: dict[str, str]) -> str | None:
    return next((to for end, to in table.items() if definition.path.endswith(f".{end}")), None)


def parent_of(path: str) -> str:
    return path.rpartition(".")[0]


def name_of(path: str) -> str:
    return path.rpartition(".")[2]


def nearness(first: str, second: str) -> float:
    ones, others = set(first.split(".")), set(second.split("."))
    return len(ones & others) / len(ones | others)


class Step:
    def __init__(self, old: Release, new: Release) -> None:
        self.old, self.new = old, new
        self.paths_of: dict[Definition, list[str]] = defaultdict(list)
        self.named: dict[str, list[Definition]] = defaultdict(list)
        for path, definition in new.public_paths().items():
            self.paths_of[definition].append(path)
            self.named[name_of(path)].append(definition)
        self.heir = cache(self.find_heir)
        self.successor = cache(self.find_successor)

    def find_heir(self, old: Definition) -> Definition | None:
        """The definition that `old` became."""
        if old.kind == "module":
            return self.new.module(old.path) or self.heir_of_module(old)
        if same := self.new.find(old.path):
            return same
        if hint_for(old, hints.ADVICE):
            return None
        if hinted := hint_for(old, hints.SUCCESSORS):
            return self.new.find(hinted)
        candidates = [
            new
            for name in respellings(old.name)
            for new in self.named.get(name, [])
            # A namesake that was there already is something else.
            if new.kind != "module" and not self.was_there(new)
        ]
        best = max(
            candidates,
            key=lambda new: likeness(old, new) + nearness(old.path, new.path) / 2,
            default=None,
        )
        if best is None:
            return None
        is_in_same_file = name_of(parent_of(old.path)) == name_of(parent_of(best.path))
        is_alike = old.kind != "value" and likeness(old, best) >= LEAST_LIKENESS
        return best if is_in_same_file or is_alike else None

    def was_there(self, new: Definition) -> bool:
        old = self.old.find(new.path)
        return old is not None and old.path == new.path and likeness(old, new) >= LEAST_LIKENESS

    def heir_of_module(self, old: Definition) -> Definition | None:
        """The module that offers the most of what `old` did. Under another name, it must be most."""
        members = [self.old.member(old, name) for name in self.old.exported_by(old)]
        members += [m for path, m in self.old.modules.items() if parent_of(path) == old.path]
        own = {m for m in members if m and m.path.startswith(f"{old.path}.")}
        votes = Counter(
            parent
            for member in own
            if (heir := self.heir(member))
            for parent in {parent_of(path) for path in self.paths_of.get(heir, [])}
        )
        names = respellings(old.name)
        eligible = [
            path
            for path, count in sorted(votes.items())
            if (3 * count >= len(own) if name_of(path) in names else 2 * count > max(len(own), 2))
        ]
        best = max(
            eligible,
            key=lambda path: (
                name_of(path) in names,
                nearness(old.path, path) if name_of(path) in names else 0,
                votes[path],
                self.new.modules.get(path, old).is_package == old.is_package,
            ),
            default=None,
        )
        return self.new.module(best) if best else None

    def find_successor(self, path: str) -> str | None:
        """How the new release spells `path`."""
        if self.new.find(path):
            return path
        old = self.old.find(path)
        if old is None:
            return None
        if old.kind == "foreign":
            return old.path
        if hint_for(old, hints.ADVICE):
            return None
        parent = self.successor(parent_of(path))
        hinted = hint_for(old, hints.SUCCESSORS)
        heir = self.new.find(hinted) if hinted else self.heir(old)
        if heir and heir.kind == "foreign":
            return heir.path
        owner = self.new.find(parent) if parent else None
        for name in [*respellings(name_of(path)), *([heir.name] if heir else [])]:
            found = self.new.find(f"{parent}.{name}") if owner else None
            if owner is None or found is None:
                continue
            if hinted and heir:
                fits = found is heir and (owner.is_package or parent_of(heir.path) == parent)
            elif heir is None or found is heir:
                fits = found is heir or found.kind == old.kind
            else:
                fits = old.kind != "module" and likeness(old, found) >= likeness(old, heir)
            if fits:
                return f"{parent}.{name}"
        if heir is None:
            return None
        if hinted or heir.kind == "module":
            return hinted or heir.path
        return max(
            self.paths_of.get(heir, [heir.path]),
            key=lambda new: (
                # Nothing can be imported from a mere alias of a module.
                parent_of(new) in self.new.modules,
                name_of(new) == heir.name,
                nearness(path, new),
                -new.count("."),
            ),
        )

    def class_pairs(self) -> list[tuple[Definition, Definition]]:
        pairs = [(old, self.heir(old)) for old in self.old.classes() if is_public(old.name)]
        return [(old, new) for old, new in pairs if new and new.kind == "class"]

    def members(self) -> dict[str, str | None]:
        """The methods and fields that no class has any longer."""
        now = self.new.member_names()
        changes: dict[str, str | None] = {}
        for old, new in self.class_pairs():
            for name in filter(is_public, old.members.keys() - now):
                offered = new.members.keys() | self.new.fields
                renamed = next((each for each in respellings(name) if each in offered), None)
                changes[name] = changes.get(name) or renamed
        for name in self.old.fields - now - hints.INNER_FIELDS:
            if renamed := next((each for each in respellings(name) if each in now), None):
                changes[name] = renamed
        return changes

    def keywords(self) -> dict[tuple[str, str], str | None]:
        """By the new name of the callee, those that nothing of that name takes any longer."""
        pairs = [
            (old, new)
            for old in dict.fromkeys(self.old.public_paths().values())
            if old.kind in ("function", "class") and (new := self.heir(old))
        ]
        for old, new in self.class_pairs():
            for name, method in old.members.items():
                heir = next((new.members[n] for n in respellings(name) if n in new.members), None)
                if is_public(name) and isinstance(method, Definition):
                    pairs += [(method, heir)] if isinstance(heir, Definition) else []
        taken = {(new.name, each) for _, new in pairs for each in new.parameters or []}
        changes: dict[tuple[str, str], str | None] = {}
        for old, new in pairs:
            if old.parameters is None or new.parameters is None:
                continue
            for name in old.parameters:
                if (new.name, name) in taken or name == "self":
                    continue
                tried = respellings(name) + hints.KEYWORDS.get(name, [])
                renamed = next((each for each in tried if each in new.parameters), None)
                is_new = renamed not in old.parameters
                changes[new.name, name] = renamed if is_new else None
        return changes

    def positions(self) -> dict[str, tuple[int, str]]:
        """By the old path of a function, the first position whose parameter has left it."""
        changes = {}
        for path, old in self.old.public_paths().items():
            new = self.heir(old) if old.positions else None
            if new is None or new.positions is None:
                continue
            before = old.positions or []
            for index, name in enumerate(before):
                tried = respellings(name) + hints.KEYWORDS.get(name, [])
                there = new.positions[index] if index < len(new.positions) else None
                is_gone = set(tried).isdisjoint(new.positions)
                # A new name in the place of one that is gone is taken for the same parameter.
                if there is None or not (there in tried or (is_gone and there not in before)):
                    changes[path] = index, name
                    break
        return changes

    def config_key(self, key: str) -> str | None:
        if key in self.new.config_keys:
            return key
        names = respellings(key.partition(".")[2])
        added = sorted(self.new.config_keys - self.old.config_keys)
        hinted = hints.CONFIG_KEYS.get(key)
        return next((new for new in added if new.partition(".")[2] in names or new == hinted), None)
