"""Where `./dev release` has put the compiler and the libraries, and the C that cargo fetches."""

import json
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from release.targets import BUILD, WORK

HEADERS = BUILD / "release-headers"
LLVM = BUILD / "llvm"
PARSER = BUILD / "parser"


def only(folder: Path, pattern: str) -> Path:
    found = sorted(folder.glob(pattern))
    if not found:
        raise SystemExit(
            f"error: {folder} has no {pattern}. Remove the folder, and run this again."
        )
    return found[0]


def zig_folder() -> Path:
    return only(BUILD / "zig", "lib/python3*/site-packages/ziglang")


@dataclass(frozen=True)
class Crate:
    """A crate that carries the sources of a C library, which no other registry has."""

    name: str
    version: str
    checksum: str
    library: str

    def sources(self) -> Path:
        folder = WORK / "sources" / f"{self.name}-{self.version}"
        if not folder.exists():
            self.fetch(folder)
        return folder / self.library

    def fetch(self, folder: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            Path(scratch, "lib.rs").touch()
            Path(scratch, "Cargo.toml").write_text(
                '[package]\nname = "sources"\nversion = "0.0.0"\nedition = "2021"\n'
                f'[lib]\npath = "lib.rs"\n[dependencies]\n{self.name} = "={self.version}"\n'
            )
            subprocess.run(["cargo", "vendor", "--quiet"], cwd=scratch, check=True)
            fetched = Path(scratch, "vendor", self.name)
            checksum = json.loads((fetched / ".cargo-checksum.json").read_text())["package"]
            if checksum != self.checksum:
                raise SystemExit(f"error: {self.name} has the unexpected checksum {checksum}")
            folder.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(fetched, folder)


UTF8PROC = Crate(
    "utf8proc-sys",
    "0.1.2",
    "a3232ee5a98c4de53303dced4b70f0b42d456c71a36372832b08184f2d864aec",
    "utf8proc",
)
MIMALLOC = Crate(
    "libmimalloc-sys",
    "3.7.3",
    "0c332fe7553efa50a4235f786c4d1c4f84c7d22ad125e0d5eeaaaf2bea28bbd2",
    "mimalloc",
)
