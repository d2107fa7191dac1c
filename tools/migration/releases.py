"""What a release of TVM offers to Python, read from its sources without importing it."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

CONFIG_KEY = re.compile(r'TVM_REGISTER_PASS_CONFIG_OPTION\(\s*"([^"]+)"')
TARGET_OPTION = re.compile(r'add_attr_option<([\w:<>]+)>\(\s*"([^"]+)"')
FIELD = re.compile(r'\.def_r[ow]\(\s*"(\w+)"')
# An import hook makes these modules.
REDIRECTED = {
    "tvm.script.ir_builder.tirx": "tvm.tirx.script.builder",
    "tvm.script.ir_builder.relax": "tvm.relax.script.builder",
}


@dataclass(eq=False)
class Definition:
    kind: str  # module, class, function, value, or foreign for what another package defines
    path: str
    words: frozenset[str] = frozenset()
    # None where any keyword may be accepted.
    parameters: list[str] | None = None
    # Those that can be given by position, without `self`. None if there may be any number.
    positions: list[str] | None = None
    bases: list[str] = field(default_factory=list)
    # A string is the path of something that is defined elsewhere.
    members: dict[str, "Definition | str"] = field(default_factory=dict)
    star_imports: list[str] = field(default_factory=list)
    # Names that occur once in a module. One that is imported is there to be passed on.
    unused_names: set[str] = field(default_factory=set)
    added_members: set[str] = field(default_factory=set)
    is_package: bool = False

    @property
    def name(self) -> str:
        return self.path.rpartition(".")[2]


def statements_in(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in body:
        if isinstance(statement, ast.If):
            if "TYPE_CHECKING" not in ast.unparse(statement.test):
                yield from statements_in(statement.body + statement.orelse)
        elif isinstance(statement, ast.Try | ast.With):
            yield from statements_in(statement.body)
        else:
            yield statement


def read_body(owner: Definition, body: list[ast.stmt], lines: list[str]) -> None:
    def define(kind: str, name: str, node: ast.stmt) -> Definition:
        words = re.findall(r"[a-z]+", "".join(lines[node.lineno - 1 : node.end_lineno]).lower())
        made = owner.members[name] = Definition(kind, f"{owner.path}.{name}", frozenset(words))
        return made

    for node in statements_in(body):
        if isinstance(node, ast.FunctionDef):
            function = define("function", node.name, node)
            if node.args.kwarg is None:
                function.parameters = [each.arg for each in node.args.args + node.args.kwonlyargs]
            if node.args.vararg is None:
                function.positions = [each.arg for each in node.args.args if each.arg != "self"]
        elif isinstance(node, ast.ClassDef):
            made = define("class", node.name, node)
            made.bases = [ast.unparse(base).rpartition(".")[2] for base in node.bases]
            read_body(made, node.body, lines)
            if isinstance(constructor := made.members.get("__init__"), Definition):
                made.parameters, made.positions = constructor.parameters, constructor.positions
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                for name in target.elts if isinstance(target, ast.Tuple) else [target]:
                    if isinstance(name, ast.Attribute):  # a method that is added to a class later
                        owner.added_members.add(name.attr)
                    if not isinstance(name, ast.Name):
                        continue
                    is_dotted = isinstance(node.value, ast.Name | ast.Attribute)
                    value = ast.unparse(node.value) if node.value and is_dotted else ""
                    root = value.partition(".")[0]
                    if owner.kind == "module" and root in owner.members and root != name.id:
                        owner.members[name.id] = f"{owner.path}.{value}"
                    else:
                        define("value", name.id, node)
        elif isinstance(node, ast.Import):
            for alias in node.names:
                root = alias.name.partition(".")[0]
                owner.members[alias.asname or root] = alias.name if alias.asname else root
        elif isinstance(node, ast.ImportFrom):
            parts = owner.path.split(".")
            base = parts[: len(parts) - node.level + owner.is_package] if node.level else []
            source = ".".join(base + ([node.module] if node.module else []))
            for alias in node.names:
                if alias.name == "*":
                    owner.star_imports.append(source)
                else:
                    owner.members[alias.asname or alias.name] = f"{source}:{alias.name}"


def is_public(name: str) -> bool:
    return not name.startswith("_")


class Release:
    """`package` is the folder `tvm` of a wheel, to be read in place of the checkout's own."""

    def __init__(self, checkout: Path, package: Path | None = None) -> None:
        package = package or checkout / "python" / "tvm"
        for needed in (package / "ir" / "__init__.py", checkout / "src" / "target"):
            if not needed.exists():
                raise SystemExit(f"this is no release of TVM: {needed} is missing")
        self.modules: dict[str, Definition] = {}
        for file in sorted(package.rglob("*.py")):
            parts = ("tvm", *file.relative_to(package).with_suffix("").parts)
            if parts[1] in ("3rdparty", "web", "src", "cmake"):
                continue
            is_package = parts[-1] == "__init__"
            path = ".".join(parts[:-1] if is_package else parts)
            module = self.modules[path] = Definition("module", path, is_package=is_package)
            text = file.read_text(encoding="utf-8")
            read_body(module, ast.parse(text).body, text.split("\n"))
            counts = Counter(re.findall(r"#.*|\w+", text))
            module.unused_names = {name for name in module.members if counts[name] == 1}
        self.read_registrations(checkout)

    def read_registrations(self, root: Path) -> None:
        self.config_keys: set[str] = set()
        self.target_options: dict[str, str] = {}
        self.fields: set[str] = set()
        for file in sorted([*root.glob("src/**/*.[ch]*"), *root.glob("include/tvm/**/*.h")]):
            text = file.read_text(encoding="utf-8", errors="replace")
            self.config_keys.update(CONFIG_KEY.findall(text))
            self.target_options.update((name, kind) for kind, name in TARGET_OPTION.findall(text))
            self.fields.update(FIELD.findall(text))

    def module(self, path: str) -> Definition | None:
        for virtual, real in REDIRECTED.items():
            if path not in self.modules and f"{path}.".startswith(f"{virtual}."):
                path = real + path.removeprefix(virtual)
        return self.modules.get(path)

    def member(self, owner: Definition, name: str, depth: int = 0) -> Definition | None:
        found = owner.members.get(name)
        if isinstance(found, Definition):
            return found
        if depth > 12:
            return None
        if found and found != f"{owner.path}:{name}":
            source, _, imported = found.partition(":")
            module = self.module(source) if imported else None
            if module and (target := self.member(module, imported, depth + 1)):
                return target
            return self.find(found.replace(":", "."), depth + 1)
        for source in reversed(owner.star_imports):
            module = self.module(source)
            if module and (target := self.member(module, name, depth + 1)):
                return target
        return self.module(f"{owner.path}.{name}")

    def find(self, path: str, depth: int = 0) -> Definition | None:
        if path.partition(".")[0] != "tvm":
            return Definition("foreign", path)
        if module := self.module(path):
            return module
        parent, _, name = path.rpartition(".")
        owner = self.find(parent, depth)
        if owner and owner.kind == "foreign":
            return Definition("foreign", f"{owner.path}.{name}")
        return owner and self.member(owner, name, depth)

    def exported_by(self, module: Definition) -> set[str]:
        """What a plain module only imports for its own use is left out."""
        defined = [name for name, each in module.members.items() if isinstance(each, Definition)]
        passes_on = module.is_package or defined in ([], ["__all__"])
        names = {
            name
            for name, member in module.members.items()
            if passes_on
            or name in module.unused_names
            or isinstance(member, Definition)
            or ":" not in member
        }
        for source in module.star_imports:
            if (other := self.module(source)) and other is not module:
                names |= self.exported_by(other)
        return {name for name in names if is_public(name) and name != "tvm"}

    def public_paths(self) -> dict[str, Definition]:
        owners = dict(self.modules)
        for path in REDIRECTED:
            if module := self.module(path):
                owners[path] = module
        # Such as `tvm.transform`, which is `tvm.ir.transform`.
        for name in self.exported_by(self.modules["tvm"]):
            if (found := self.find(f"tvm.{name}")) and found.kind == "module":
                owners[f"tvm.{name}"] = found
        paths = dict(owners)
        for path, module in owners.items():
            for name in self.exported_by(module):
                found = self.member(module, name)
                if found and found.path.startswith(("tvm.", "tvm_ffi.")):
                    paths.setdefault(f"{path}.{name}", found)
        return dict(sorted(paths.items()))

    def classes(self) -> Iterator[Definition]:
        for module in self.modules.values():
            for member in module.members.values():
                if isinstance(member, Definition) and member.kind == "class":
                    yield member

    def member_names(self) -> set[str]:
        added = (module.added_members for module in self.modules.values())
        return self.fields.union(*added, *(each.members for each in self.classes()))
