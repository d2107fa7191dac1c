"""The systems that a release serves, under the names that each tool has for them."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
WORK = BUILD / "release"
DIST = ROOT / "dist"


@dataclass(frozen=True)
class Target:
    # As VS Code calls it.
    name: str
    # As CMake calls it.
    system: str
    processor: str
    # With the oldest glibc or macOS that the binary runs on.
    zig: str
    wheel_tag: str

    @property
    def program(self) -> str:
        return "tvmscript.exe" if self.system == "Windows" else "tvmscript"

    @property
    def binary(self) -> Path:
        return WORK / self.name / self.program


def linux(name: str, processor: str) -> Target:
    tag = f"manylinux_2_17_{processor}.manylinux2014_{processor}"
    return Target(name, "Linux", processor, f"{processor}-linux-gnu.2.17", tag)


TARGETS = {
    target.name: target
    for target in [
        linux("linux-x64", "x86_64"),
        linux("linux-arm64", "aarch64"),
        Target("win32-x64", "Windows", "AMD64", "x86_64-windows-gnu", "win_amd64"),
        Target("darwin-x64", "Darwin", "x86_64", "x86_64-macos.13.0", "macosx_13_0_x86_64"),
        Target("darwin-arm64", "Darwin", "arm64", "aarch64-macos.13.0", "macosx_13_0_arm64"),
    ]
}
# Where releases are built.
HOST = TARGETS["linux-x64"]


def version() -> str:
    text = (ROOT / "CMakeLists.txt").read_text(encoding="utf-8")
    return re.findall(r"project\(tvmscript VERSION ([0-9.]+)", text)[0]
