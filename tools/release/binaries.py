"""Compiles the program for each target with zig's Clang, guided by one profile."""

import hashlib
import os
import shlex
import shutil
import subprocess
from pathlib import Path

from release import sources
from release.targets import HOST, ROOT, WORK, Target
from release.training import train

# With these, zig leaves out its sanitizer and libc++'s assertions.
FLAGS = ["-O2", "-g0", "-ffunction-sections", "-fdata-sections"]


def zig_tool(folder: Path, name: str, *arguments: str) -> Path:
    """CMake wants each tool as one file."""
    script = folder / f"zig-{name}"
    command = shlex.join([str(sources.zig_folder() / "zig"), name, *arguments])
    script.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    script.chmod(0o755)
    return script


def compile_program(target: Target, folder: Path, flags: list[str], link_flags: list[str]) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    # Stripped in CMake's own trials too, or zig would compile a second libc++ for them.
    options = ["-target", target.zig, "-s"]
    variables = {
        "CMAKE_SYSTEM_NAME": target.system,
        "CMAKE_SYSTEM_PROCESSOR": target.processor,
        "CMAKE_C_COMPILER": zig_tool(folder, "cc", *options),
        "CMAKE_CXX_COMPILER": zig_tool(folder, "c++", *options),
        "CMAKE_AR": zig_tool(folder, "ar"),
        "CMAKE_RANLIB": zig_tool(folder, "ranlib"),
        "CMAKE_RC_COMPILER": zig_tool(folder, "rc"),
        "CMAKE_INSTALL_NAME_TOOL": sources.LLVM / "bin/llvm-install-name-tool",
        # For each trial that links with other flags, zig would compile libc++ again.
        "CMAKE_TRY_COMPILE_TARGET_TYPE": "STATIC_LIBRARY",
        "CMAKE_C_FLAGS": shlex.join([*FLAGS, *flags]),
        "CMAKE_CXX_FLAGS": shlex.join([*FLAGS, *flags]),
        "CMAKE_EXE_LINKER_FLAGS": shlex.join(link_flags),
        "CMAKE_DISABLE_PRECOMPILE_HEADERS": "ON",
        # Nothing of this machine's own may be found.
        "CMAKE_FIND_ROOT_PATH": sources.HEADERS,
        "CMAKE_PREFIX_PATH": sources.HEADERS,
        "CMAKE_FIND_ROOT_PATH_MODE_PACKAGE": "ONLY",
        "CMAKE_FIND_ROOT_PATH_MODE_INCLUDE": "ONLY",
        "CMAKE_FIND_ROOT_PATH_MODE_PROGRAM": "NEVER",
        "TVMSCRIPT_TESTS": "OFF",
        "TVMSCRIPT_PARSER_SOURCES": sources.PARSER,
        "TVMSCRIPT_UTF8PROC_SOURCES": sources.UTF8PROC.sources(),
        # With large pages, glibc's allocator is the faster one on a model, and the smaller.
        "TVMSCRIPT_MIMALLOC": "ON" if target.system == "Windows" else "OFF",
        "TVMSCRIPT_MIMALLOC_SOURCES": sources.MIMALLOC.sources(),
    }
    definitions = [f"-D{name}={value}" for name, value in variables.items()]
    configure = ["cmake", "-S", ROOT, "-B", folder, "-G", "Ninja", "--log-level=WARNING"]
    subprocess.run([*configure, "--no-warn-unused-cli", *definitions], check=True)
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count()))
    subprocess.run(["ninja", "-C", folder, "-j", jobs, "-k", "0", "tvmscript"], check=True)
    return folder / target.program


def make_runtime(target: Target, folder: Path) -> Path:
    """zig's own, less the plain loops that would take the place of glibc's vector code."""
    runtime, zig = folder / "runtime.o", sources.zig_folder()
    if runtime.exists():
        return runtime
    folder.mkdir(parents=True, exist_ok=True)
    whole = folder / "whole_runtime.o"
    options = ["-target", target.zig, "-OReleaseFast", "-fPIC", "-fstrip", "-ffunction-sections"]
    source = zig / "lib/compiler_rt.zig"
    subprocess.run(
        [zig / "zig", "build-obj", source, *options, "-fno-builtin", f"-femit-bin={whole}"],
        check=True,
    )
    names = ["memcpy", "memmove", "memset", "memcmp", "bcmp", "strlen"]
    hidden = [f"--localize-symbol={name}" for name in names]
    subprocess.run([sources.LLVM / "bin/llvm-objcopy", *hidden, whole, runtime], check=True)
    return runtime


def last_profile() -> Path | None:
    return next(WORK.glob("*.profdata"), None)


def make_profile() -> Path:
    """The counts are of the compiler's own form of each function, before it is optimised."""
    runtime = sources.only(sources.LLVM, "lib/clang/*/lib/*/libclang_rt.profile-x86_64.a")
    flags = ["-fprofile-generate"]
    link_flags = ["-Wl,--whole-archive", str(runtime), "-Wl,--no-whole-archive"]
    binary = compile_program(HOST, WORK / "instrumented", flags, link_flags)

    counts = WORK / "counts"
    shutil.rmtree(counts, ignore_errors=True)
    train(binary, os.environ | {"LLVM_PROFILE_FILE": str(counts / "%m.profraw")})
    merged = counts / "merged"
    merge = [sources.LLVM / "bin/llvm-profdata", "merge", "--output", merged]
    subprocess.run([*merge, *counts.glob("*.profraw")], check=True)
    if stale := last_profile():
        stale.unlink()
    # Ninja and zig notice a new profile only by its name.
    return merged.rename(WORK / f"{hashlib.sha256(merged.read_bytes()).hexdigest()[:16]}.profdata")


def make_binary(target: Target, profile: Path) -> Path:
    # The code of other systems has no counts.
    flags = [f"-fprofile-use={profile}", "-Wno-backend-plugin"]
    # Apple's rules want frame pointers.
    if target.system != "Darwin":
        flags.append("-fomit-frame-pointer")
    # It makes a build much longer, so only the most used target has it.
    if target == HOST:
        flags.append("-flto=thin")
    folder = WORK / target.name
    link_flags = (
        ["-rtlib=none", str(make_runtime(target, folder))] if target.system == "Linux" else []
    )
    return compile_program(target, folder, flags, link_flags)
