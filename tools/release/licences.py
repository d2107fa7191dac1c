"""Collects the licences of what the packages carry of other projects."""

import json
from collections.abc import Iterator
from pathlib import Path

from release import sources
from release.targets import ROOT, Target

EXTENSION = ROOT / "editors/vscode"

Licence = tuple[str, list[Path]]


def of_headers() -> Iterator[Licence]:
    for record in sorted(sources.HEADERS.glob("conda-meta/*.json")):
        package = json.loads(record.read_text(encoding="utf-8"))
        folder = Path(package["extracted_package_dir"], "info/licenses")
        files = sorted(path for path in folder.rglob("*") if path.is_file())
        yield f"{package['name']} {package['version']}", files


def of_program(target: Target) -> Iterator[Licence]:
    yield from of_headers()
    tree_sitter = sources.PARSER / "node_modules/tree-sitter"
    yield "tree-sitter", [tree_sitter / "LICENSE"]
    yield "ICU, in tree-sitter", [tree_sitter / "vendor/tree-sitter/lib/src/unicode/LICENSE"]
    yield "utf8proc", [sources.UTF8PROC.sources() / "LICENSE.md"]
    zig = sources.zig_folder()
    for library in ["libcxx", "libcxxabi", "libunwind"]:
        yield f"LLVM's {library}", [zig / "lib" / library / "LICENSE.TXT"]
    yield "zig's compiler runtime", [zig / "LICENSE"]
    if target.system == "Windows":
        yield "mimalloc", [sources.MIMALLOC.sources() / "LICENSE"]
        yield "MinGW-w64's runtime", [zig / "lib/libc/mingw/COPYING"]


def of_extension() -> Iterator[Licence]:
    lock = json.loads((EXTENSION / "package-lock.json").read_text(encoding="utf-8"))
    for folder, package in lock["packages"].items():
        if not folder or package.get("dev"):
            continue
        files = sorted((EXTENSION / folder).glob("[Ll][Ii][Cc][Ee][Nn][Ss][Ee]*"))
        name = folder.rpartition("node_modules/")[2]
        kept = Path(__file__).with_name("notices") / f"{name.replace('/', '-').lstrip('@')}.txt"
        yield f"{name} {package['version']}", files or [kept]


def text_of(licences: Iterator[Licence]) -> str:
    parts = []
    for title, files in licences:
        if not files or not all(path.is_file() for path in files):
            raise SystemExit(f"error: the licence of {title} is missing: {files}")
        parts.append(f"{'=' * 80}\n{title}\n{'=' * 80}\n")
        parts += [path.read_text(encoding="utf-8", errors="replace") for path in files]
    return "\n".join(parts)
