"""Puts a target's binary into a wheel, a .vsix and an archive."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
import tomllib
from itertools import chain
from pathlib import Path

from release import licences
from release.targets import DIST, ROOT, TARGETS, Target, version

NOTICES = "THIRD-PARTY-LICENSES.txt"


def wheel_of(target: Target) -> Path:
    tags = ".".join(sorted(target.wheel_tag.split(".")))
    return DIST / f"tvmscript-{version()}-py3-none-{tags}.whl"


def extension_of(target: Target) -> Path:
    return DIST / f"tvmscript-{version()}-{target.name}.vsix"


def archive_of(target: Target) -> Path:
    ending = "zip" if target.system == "Windows" else "tar.gz"
    return DIST / f"tvmscript-{version()}-{target.name}.{ending}"


def add_licences(target: Target, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(ROOT / "LICENSE", folder)
    (folder / NOTICES).write_text(licences.text_of(licences.of_program(target)), encoding="utf-8")


def wheel_metadata() -> str:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return (
        "Metadata-Version: 2.4\n"
        f"Name: {project['name']}\n"
        f"Version: {version()}\n"
        f"Summary: {project['description']}\n"
        f"License-Expression: {project['license']}\n"
        "License-File: LICENSE\n"
        f"License-File: {NOTICES}\n"
        f"Requires-Python: {project['requires-python']}\n"
        "Description-Content-Type: text/markdown\n\n"
    ) + (ROOT / project["readme"]).read_text(encoding="utf-8")


def make_wheel(target: Target, folder: Path) -> None:
    scripts = folder / f"tvmscript-{version()}.data/scripts"
    scripts.mkdir(parents=True)
    shutil.copy(target.binary, scripts)
    information = folder / f"tvmscript-{version()}.dist-info"
    add_licences(target, information / "licenses")
    (information / "METADATA").write_text(wheel_metadata(), encoding="utf-8")
    tags = "".join(f"Tag: py3-none-{tag}\n" for tag in target.wheel_tag.split("."))
    (information / "WHEEL").write_text(
        f"Wheel-Version: 1.0\nGenerator: tvmscript\nRoot-Is-Purelib: false\n{tags}"
    )
    subprocess.run([sys.executable, "-m", "wheel", "pack", "--dest-dir", DIST, folder], check=True)


def make_extension(target: Target, folder: Path) -> None:
    text = licences.text_of(chain(licences.of_program(target), licences.of_extension()))
    (folder / NOTICES).write_text(text, encoding="utf-8")
    options = [f"--binary={target.binary}", f"--target={target.name}"]
    options += [f"--notices={folder / NOTICES}", f"--output={extension_of(target)}"]
    subprocess.run(["node", "scripts/package.mjs", *options], cwd=licences.EXTENSION, check=True)


def make_archive(target: Target, folder: Path) -> None:
    name = f"tvmscript-{version()}-{target.name}"
    add_licences(target, folder / name)
    for path in [target.binary, ROOT / "README.md"]:
        shutil.copy(path, folder / name)
    kind = "zip" if target.system == "Windows" else "gztar"
    shutil.make_archive(str(DIST / name), kind, folder, name, owner="root", group="root")


def make_packages(target: Target) -> None:
    DIST.mkdir(exist_ok=True)
    for make in [make_wheel, make_extension, make_archive]:
        with tempfile.TemporaryDirectory() as folder:
            make(target, Path(folder))


def write_checksums() -> None:
    """As `sha256sum --check` reads them, for all of this version's packages that are there."""
    paths = [of(each) for each in TARGETS.values() for of in [wheel_of, extension_of, archive_of]]
    lines = [
        f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n"
        for path in sorted(paths)
        if path.exists()
    ]
    (DIST / "SHA256SUMS").write_text("".join(lines))


def audit_wheel(target: Target) -> None:
    command = [sys.executable, "-m", "auditwheel", "show", wheel_of(target)]
    report = subprocess.check_output(command, text=True)
    tag = target.wheel_tag.split(".")[0]
    if f'consistent with the following platform tag: "{tag}"' not in " ".join(report.split()):
        raise SystemExit(f"error: auditwheel does not confirm {tag}:\n{report}")


def try_wheel(target: Target) -> None:
    """In a new environment, outside the checkout."""
    with tempfile.TemporaryDirectory() as scratch:
        programs = Path(scratch, "environment/bin")
        subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
        install = [programs / "pip", "install", "--quiet", "--no-index", wheel_of(target)]
        subprocess.run(install, check=True)
        shutil.copytree(ROOT / "examples", Path(scratch, "examples"))
        subprocess.run([programs / "tvmscript", "check", "examples/"], cwd=scratch, check=True)
