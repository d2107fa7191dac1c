"""`./dev emulate`: tests the released binaries of other systems, under Wine and QEMU."""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Generator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

from release.targets import BUILD, HOST, ROOT, TARGETS, WORK, Target
from release.training import commands_for, write_inputs

TESTS = ["tests/cli", "tests/protocol"]
ARM, WINDOWS = TARGETS["linux-arm64"], TARGETS["win32-x64"]
WINDOWS_PYTHON = BUILD / "windows-python"
# Without the second, Wine offers to download a browser and .NET.
WINE_VARIABLES = {
    "WINEPREFIX": str(WORK / "wine"),
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
    "WINEDEBUG": "-all",
    "LC_ALL": "C.UTF-8",
}


def launcher(target: Target) -> Path:
    """A script that any program here can run in place of the binary."""
    if target == WINDOWS:
        variables = [f"{name}={value}" for name, value in WINE_VARIABLES.items()]
        emulator = ["/usr/bin/env", *variables, str(shutil.which("wine"))]
    else:
        emulator = [str(shutil.which("qemu-aarch64")), "-L", "/usr/aarch64-linux-gnu"]
    script = target.binary.with_name("emulated")
    script.write_text(f'#!/bin/sh\nexec {shlex.join([*emulator, str(target.binary)])} "$@"\n')
    script.chmod(0o755)
    return script


@contextmanager
def running_wine() -> Generator[None]:
    """Else each command would start Wine's services anew."""
    environment = os.environ | WINE_VARIABLES
    Path(WINE_VARIABLES["WINEPREFIX"]).mkdir(exist_ok=True)
    quiet = subprocess.DEVNULL
    subprocess.run(["wineserver", "--persistent"], env=environment, stdout=quiet, stderr=quiet)
    try:
        for command in [["wineboot"], ["winecfg", "-v", "win10"]]:
            subprocess.run(["wine", *command], env=environment, stdout=quiet, stderr=quiet)
        yield
    finally:
        # This ends only the programs of our own prefix.
        subprocess.run(["wineserver", "--kill"], env=environment)


def on_windows(path: Path) -> str:
    return f"Z:{path}".replace("/", "\\")


def test_under_wine(arguments: list[str]) -> bool:
    """pytest runs under Wine too, so that its paths, pipes and processes are those of Windows."""
    packages = WINDOWS_PYTHON / "test-packages"
    if not packages.exists():
        wanted = [f"pytest=={version('pytest')}", "colorama"]
        platform = ["--platform=win_amd64", "--python-version=3.12", "--only-binary=:all:"]
        install = [sys.executable, "-m", "pip", "install", "--quiet", f"--target={packages}"]
        subprocess.run([*install, *platform, *wanted], check=True)
    variables = {
        "TVMSCRIPT_BINARY": on_windows(WINDOWS.binary),
        "PYTHONPATH": on_windows(packages),
        "PYTHONUTF8": "1",
        "WINEPATH": on_windows(WINDOWS_PYTHON / "Library/bin"),
        "TVMSCRIPT_UNDER_WINE": "1",
    }
    command = ["wine", WINDOWS_PYTHON / "python.exe", "-m", "pytest", "--quiet", *arguments]
    # Python for Windows cannot start on a Unix file or terminal, but takes a pipe.
    with subprocess.Popen(
        command, cwd=ROOT, env=os.environ | WINE_VARIABLES | variables,
        stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
    ) as process:  # fmt: skip
        subprocess.run(["cat"], stdin=process.stdout)
    return process.returncode == 0


def test_under_qemu(arguments: list[str]) -> bool:
    environment = os.environ | {"TVMSCRIPT_BINARY": str(launcher(ARM)), "TVMSCRIPT_LAUNCHER": "1"}
    command = [sys.executable, "-m", "pytest", "--quiet", *arguments]
    return subprocess.run(command, cwd=ROOT, env=environment).returncode == 0


def has_same_output(target: Target) -> bool:
    """As the binary for this machine, on the inputs that the profile was made with."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_inputs(folder)

        def outcome(binary: Path, arguments: list[str]) -> tuple[int, bytes, bytes]:
            done = subprocess.run([binary, *arguments], cwd=folder, input=b"", capture_output=True)
            # Wine has this machine's root as a drive.
            output = done.stdout.replace(f"Z:{folder}".encode(), bytes(folder))
            return done.returncode, output, done.stderr

        commands, emulated = commands_for(folder), launcher(target)
        others = [
            each for each in commands if outcome(emulated, each) != outcome(HOST.binary, each)
        ]
    for arguments in others:
        print(f"The output differs for: tvmscript {shlex.join(arguments)}")
    print(f"{len(commands) - len(others)} of {len(commands)} commands give the same output")
    return not others


def main() -> None:
    parser = argparse.ArgumentParser("./dev emulate", epilog="Arguments after -- go to pytest.")
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"{ARM.name}, {WINDOWS.name}")
    words = [*sys.argv[1:], "--"]
    own, for_pytest = words[: words.index("--")], words[words.index("--") + 1 : -1] or TESTS
    names = parser.parse_args(own).targets or [ARM.name, WINDOWS.name]
    if unknown := sorted(set(names) - {ARM.name, WINDOWS.name}):
        parser.error(f"{unknown[0]} cannot be emulated")
    if missing := [name for name in [HOST.name, *names] if not TARGETS[name].binary.exists()]:
        parser.error(f"first run ./dev release {' '.join(missing)}")

    results = []
    if ARM.name in names:
        results += [test_under_qemu(for_pytest), has_same_output(ARM)]
    if WINDOWS.name in names:
        with running_wine():
            results += [test_under_wine(for_pytest), has_same_output(WINDOWS)]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
