"""Runs under a Python that has TVM, and answers the questions of `dump_oracle.py`."""

import functools
import importlib.util
import sys
import tempfile
from pathlib import Path

import numpy
import tvm
import tvm.script
import tvm_ffi
from tvm import relax
from tvm.ir.instrument import DumpIR

sys.path.append(str(Path(__file__).parents[1] / "differential"))
import oracle_worker  # noqa: E402


@functools.lru_cache(maxsize=2)
def parse(text):
    return tvm.script.from_source(text)


def run_as_file(text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"{Path(folder).name}.py"
        path.write_text(text, encoding="utf-8")
        specification = importlib.util.spec_from_file_location(path.stem, path)
        module = sys.modules[path.stem] = importlib.util.module_from_spec(specification)
        specification.loader.exec_module(module)
        return sys.modules.pop(path.stem).Module


def equal(old, new):
    return tvm_ffi.structural_equal(parse(old), parse(new))


def types(text, as_file=False):
    """The type of each of `main`'s bindings, in order."""
    module = run_as_file(text) if as_file else parse(text)
    variables = [each.var for block in module["main"].body.blocks for each in block.bindings]
    return [str(each.ty if hasattr(each, "ty") else each.struct_info) for each in variables]


def dump(text, folder, constants):
    """Gives the named parameters of `main` values, and builds the module."""
    values = {name: numpy.ones(shape, "float32") for name, shape in constants.items()}
    module = relax.transform.BindParams("main", values)(parse(text))
    with tvm.transform.PassContext(instruments=[DumpIR(folder)]):
        tvm.compile(relax.get_pipeline("zero")(module), "llvm")


def answer(question):
    try:
        return {"value": globals()[question.pop("ask")](**question)}
    except Exception as error:  # TVM refuses with every kind of exception.
        return {"error": f"{type(error).__name__}: {error}"[:400]}


if __name__ == "__main__":
    oracle_worker.main(answer)
