"""Generates a project as people write it: kernels inside factories, and tests that call them."""

import random
import textwrap

from differential.fault_kernels import generate

HEADER = "# A notice of the kind that stands at the top of every file of a large project.\n" * 16

BLOCKS = '''
def blocks_{number}(rows, width, dtype="float32", threads=32):
    """Sums each row, with the threads of a block side by side."""
    tiles = (rows + threads - 1) // threads

    @I.ir_module(s_tir=True)
    class Module:
        @T.prim_func(s_tir=True)
        def total(A: T.Buffer((T.int64(rows), T.int64(width)), dtype), B: T.Buffer((rows,), dtype)):
            T.func_attr({{"tirx.noalias": True}})
            for tile in T.thread_binding(T.int64(tiles), thread="blockIdx.x"):
                for lane in T.thread_binding(T.int64(threads), thread="threadIdx.x"):
                    for outer, inner in T.grid(T.int64(width // 4), T.int64(4)):
                        with T.sblock("sum"):
                            row = T.axis.spatial(T.int64(rows), tile * T.int64(threads) + lane)
                            column = T.axis.reduce(T.int64(width), outer * T.int64(4) + inner)
                            T.where(tile * T.int64(threads) + lane < T.int64(rows))
                            T.reads(A[row, column])
                            T.writes(B[row])
                            with T.init():
                                B[row] = T.Cast(dtype, 0)
                            B[row] = B[row] + A[row, column] * T.Cast(dtype, {number})

        @R.function
        def main(x: R.Tensor((rows, width), dtype)) -> R.Tensor((rows,), dtype):
            with R.dataflow():
                doubled = R.add(x, x)
                y = R.call_tir(Module.total, (doubled,), R.Tensor((rows,), dtype))
                R.output(y)
            return y

    return Module
'''

TEST = """
@pytest.mark.parametrize("dtype", ["float16", "float32"])
@pytest.mark.parametrize("shape", [(rows, 4 * rows) for rows in ({rows}, 1000)])
def test_{number}(shape, dtype):
    rows, width = shape
    options = {{"dtype": dtype, "threads": 64}}
    built = tvm.compile(blocks_{number}(rows, width, **options), target="cuda")
    values = np.random.uniform(size=shape).astype(dtype)
    for threads in [8, 32]:
        tvm.compile(threads_{number}(threads), target="cuda")
    np.testing.assert_allclose(built(values), values.sum(axis=1), rtol=1e-3)
"""


def threads_factory(number: int) -> str:
    # Some of these kernels come in a factory of their own, which is left off.
    found = generate(number, changes=0).split("@T.prim_func", 1)
    kernel = textwrap.dedent(found[0].rsplit("\n", 1)[1] + "@T.prim_func" + found[1])
    kernel = textwrap.indent(kernel.split("\nreturn ")[0], "    ")
    return f"\ndef threads_{number}(THREADS):\n{kernel}\n    return kernel\n"


def project(rng: random.Random, modules: int, per_module: int) -> dict[str, str]:
    """Half of the modules hold their own tests, and the others are imported by theirs."""
    dialects = "".join(
        f"from tvm.script import {name}\n" for name in ["ir as I", "relax as R", "tirx as T"]
    )
    host = HEADER + "import numpy as np\nimport pytest\nimport tvm\n"
    texts = {}
    for module in range(modules):
        numbers = range(module * per_module, (module + 1) * per_module)
        factories = "".join(BLOCKS.format(number=n) + threads_factory(n) for n in numbers)
        tests = "".join(TEST.format(number=n, rows=rng.randrange(1, 500)) for n in numbers)
        if module % 2 == 0:
            texts[f"test_own_{module}.py"] = host + dialects + factories + tests
            continue
        names = ", ".join(f"blocks_{n}, threads_{n}" for n in numbers)
        texts[f"kernels_{module}.py"] = HEADER + dialects + factories
        texts[f"test_{module}.py"] = f"{host}from kernels_{module} import {names}\n{tests}"
    return texts
