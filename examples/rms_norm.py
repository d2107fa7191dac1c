"""A kernel as people write them: made by a factory, for any width and dtype."""

from tvm.script import tirx as T

EPSILON = 1e-6


def rms_norm(width: int, dtype: str):
    @T.macro
    def add_square(total, value):
        total[0] = total[0] + T.Cast("float32", value) * T.Cast("float32", value)

    # The checker cannot know the factory's arguments. With example values it checks the indices.
    # tvmscript: assume width=4096, dtype=float16
    @T.prim_func(s_tir=True)
    def kernel(x: T.handle, weight: T.handle, out: T.handle):
        rows = T.int32()
        X = T.match_buffer(x, (rows, width), dtype)
        Weight = T.match_buffer(weight, (width,), dtype)
        Out = T.match_buffer(out, (rows, width), dtype)
        for row in T.thread_binding(rows, thread="blockIdx.x"):
            with T.sblock("normalize"):
                v_row = T.axis.spatial(rows, row)
                total = T.sblock_alloc_buffer((1,), "float32", scope="local")
                total[0] = T.float32(0)
                for k in range(width):
                    add_square(total, X[v_row, k])
                total[0] = T.rsqrt(total[0] / width + EPSILON)
                for k in range(width):
                    Out[v_row, k] = X[v_row, k] * T.Cast(dtype, total[0]) * Weight[k]

    return kernel


if __name__ == "__main__":
    print(rms_norm(4096, "float16").script())
