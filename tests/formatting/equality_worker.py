"""Runs under a Python that has TVM: for each pair of files, says whether their IR is the same."""

import gc
import importlib.util
import json
import sys
from pathlib import Path

import tvm
import tvm.script
import tvm_ffi


def load(path):
    """A file with imports is run, and must define `Module`. Other text goes to TVM's parser."""
    text = Path(path).read_text(encoding="utf-8")
    if "\nfrom tvm.script import" not in "\n" + text:
        return tvm.script.from_source(text)
    specification = importlib.util.spec_from_file_location(Path(path).stem, path)
    module = sys.modules[specification.name] = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(module)
    return module.Module


def verdict(before, after):
    stage = "before"
    try:
        first = load(before)
        stage = "after"
        return "equal" if tvm_ffi.structural_equal(first, load(after)) else "different"
    except Exception as error:  # TVM refuses with every kind of exception.
        return f"refused {stage}: {error}"[:400]


if __name__ == "__main__":
    gc.freeze()  # TVM's own objects need no scanning
    for pair in json.load(sys.stdin):
        print("verdict", json.dumps(verdict(*pair)), flush=True)
