"""Generates a project as people write it: kernels inside factories, and tests that call them."""

import random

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
    for masked in [False, True]:
        tvm.compile(tiles_{number}(values.shape[1], dtype, masked), target="cuda")
    np.testing.assert_allclose(built(values), values.sum(axis=1), rtol=1e-3)
"""


TILES = """
def steps_{number}(tile, threads):
    @T.macro
    def clear(total, peak, lane):
        for turn in T.serial(T.ceildiv(tile, threads)):
            row: T.let[T.int32] = turn * threads + lane
            if row < tile:
                peak[row] = -5e4
                for column in T.serial(tile):
                    total[row, column] = 0.0
        T.tvm_storage_sync("shared")

    @T.macro
    def multiply(total, left, right, scale):
        for li, lj, lk in T.grid(tile, tile, tile):
            with T.sblock("product"):
                i, j, k = T.axis.remap("SSR", [li, lj, lk])
                total[i, j] += T.cast(left[i, k], "float32") * right[j, k] * scale

    return clear, multiply


def tiles_{number}(width, dtype, masked, threads=32):
    tile, groups = (16, 4) if masked else (32, 2)
    clear, multiply = steps_{number}(tile, threads)

    @T.prim_func(s_tir=True)
    def kernel(x: T.handle, starts: T.handle, out: T.handle, mode: T.int32, scale: T.float32):
        rows = T.int32()
        batches = T.int32()
        X = T.match_buffer(x, (rows, width), dtype)
        Starts = T.match_buffer(starts, (batches + 1,), "int32")
        Out = T.match_buffer(out, (rows, tile), dtype)
        for block in T.thread_binding(groups, thread="blockIdx.x"):
            for thread in T.thread_binding(threads, thread="threadIdx.x"):
                with T.sblock("walk"):
                    group, lane = T.axis.remap("SS", [block, thread])
                    T.reads()
                    T.writes()
                    batch = T.sblock_alloc_buffer((1,), "int32", scope="local")
                    peak = T.sblock_alloc_buffer((tile,), "float32", scope="shared")
                    total = T.sblock_alloc_buffer((tile, tile), "float32", scope="local")
                    staged = T.sblock_alloc_buffer((tile, tile), dtype, scope="shared")
                    batch[0] = group
                    while T.tvm_thread_invariant(batch[0] < batches):
                        first: T.let[T.int32] = Starts[batch[0]]
                        end: T.let[T.int32] = Starts[batch[0] + 1]
                        clear(total, peak, lane)
{stages}
                        for i, j in T.grid(tile, tile):
                            if first + i < end:
                                Out[first + i, j] = total[i, j] / T.exp2(peak[i])
                        batch[0] += groups

    return kernel
"""

STAGE = """\
                        for part in T.serial(T.ceildiv(width, tile)):
                            left: T.let[T.int32] = part * tile
                            for li, lj in T.grid(tile, tile):
                                with T.sblock("stage_{stage}"):
                                    i, j = T.axis.remap("SS", [li, lj])
                                    T.reads()
                                    T.writes()
                                    row: T.let[T.int32] = first + (i + {stage}) // 2
                                    column: T.let[T.int32] = (left + j) % width
                                    if row < end:
                                        staged[i, j] = T.if_then_else(
                                            mode == {stage} and masked, 0, X[row, column]
                                        )
                                    else:
                                        staged[i, j] = 0.0
                            T.tvm_storage_sync("shared")
                            multiply(total, staged, staged, scale)
"""


def factories_of(number: int) -> str:
    stages = "".join(STAGE.format(stage=stage) for stage in range(1 + number % 3))
    return BLOCKS.format(number=number) + TILES.format(number=number, stages=stages)


def project(rng: random.Random, modules: int, per_module: int) -> dict[str, str]:
    """Half of the modules hold their own tests, and the others are imported by theirs."""
    dialects = "".join(
        f"from tvm.script import {name}\n" for name in ["ir as I", "relax as R", "tirx as T"]
    )
    host = HEADER + "import numpy as np\nimport pytest\nimport tvm\n"
    texts = {}
    for module in range(modules):
        numbers = range(module * per_module, (module + 1) * per_module)
        factories = "".join(factories_of(n) for n in numbers)
        tests = "".join(TEST.format(number=n, rows=rng.randrange(1, 500)) for n in numbers)
        if module % 2 == 0:
            texts[f"test_own_{module}.py"] = host + dialects + factories + tests
            continue
        names = ", ".join(f"blocks_{n}, tiles_{n}" for n in numbers)
        texts[f"kernels_{module}.py"] = HEADER + dialects + factories
        texts[f"test_{module}.py"] = f"{host}from kernels_{module} import {names}\n{tests}"
    return texts
