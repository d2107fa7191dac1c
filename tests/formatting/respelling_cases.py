"""Modules before and after a respelling.

A line that starts with `-` is in the input only, one with `+` in the result only. Each is a file
that Python can run, so that TVM can be asked whether both mean the same.
"""
# ruff: noqa: E501

from dataclasses import dataclass

from formatting_support import IMPORTS, RELAX

ALL = ("--annotations", "all")
MINIMAL = ("--annotations", "minimal")
CANONICAL = ("--spelling", "canonical")


@dataclass
class Case:
    flags: tuple
    members: str
    host: str = IMPORTS
    decorator: str = "@I.ir_module"
    is_valid: bool = True

    def text(self, dropped):
        marked = [line[8:] for line in self.members.splitlines()[1:-1]]
        lines = [line for line in marked if not line.startswith(dropped)]
        body = "".join(("    " + line[2:]).rstrip() + "\n" for line in lines)
        return f"{self.host}{self.decorator}\nclass Module:\n{body}"

    @property
    def before(self):
        return self.text("+")

    @property
    def after(self):
        return self.text("-")


CASES = {
    "all writes bindings and results, and keeps comments": Case(ALL, """
          @R.function
        - def main(x: R.Tensor((4, 8), "float32")):  # entry
        + def main(x: R.Tensor((4, 8), "float32")) -> R.Tensor((8, 4), dtype="float32"):  # entry
              with R.dataflow():
        -         y = R.exp(x + x)  # nested
        +         y: R.Tensor((4, 8), dtype="float32") = R.exp(x + x)  # nested
                  # again
        -         y = R.permute_dims(y)
        +         y: R.Tensor((8, 4), dtype="float32") = R.permute_dims(y)
                  R.output(y)
              return y
    """),
    "all declares the symbols that it needs, once": Case(ALL, """
          @R.function
        - def main(x: R.Tensor(("n", "m"), "int8"), z: R.Tensor(("k",), "int8")):
        + def main(x: R.Tensor(("n", "m"), "int8"), z: R.Tensor(("k",), "int8")) -> R.Tensor(("n * m",), dtype="int8"):
        +     n = T.int64()
              m = T.int64()
        -     a = R.abs(x)
        -     b = R.flatten(a)
        +     a: R.Tensor((n, m), dtype="int8") = R.abs(x)
        +     b: R.Tensor((n * m,), dtype="int8") = R.flatten(a)
              return b
    """),
    "a TypeVar needs no declaration": Case(ALL, """
          @R.function
        - def main(x: R.Tensor((n,), "int8")):
        -     a = R.abs(x)
        + def main(x: R.Tensor((n,), "int8")) -> R.Tensor((n,), dtype="int8"):
        +     a: R.Tensor((n,), dtype="int8") = R.abs(x)
              return a
    """, host=IMPORTS + 'from typing import TypeVar\nn = TypeVar("n")\n'),
    "what needs a new import is left": Case(ALL, """
          @R.function
          def main(x: R.Tensor(("n",), "int8")) -> R.Tensor((), "int8"):
              a = R.abs(x)
        -     b = R.sum(a)
        +     b: R.Tensor((), dtype="int8") = R.sum(a)
              return b
    """, host="import tvm.script\n" + RELAX, decorator="@tvm.script.ir_module"),
    "the author's alias is used": Case(ALL + CANONICAL, """
          @rx.function
        - def main(x: rx.Tensor([2], "int8")):
        -     a = x * x
        + def main(x: rx.Tensor((2,), dtype="int8")) -> rx.Tensor((2,), dtype="int8"):
        +     a: rx.Tensor((2,), dtype="int8") = rx.multiply(x, x)
              return a
    """, host="from tvm.script import ir as I, relax as rx\n"),
    "a symbol of a closed block is not named": Case(ALL, """
          @R.function
          def main(x: R.Tensor(ndim=1, dtype="int8")) -> R.Tensor(ndim=1, dtype="int8"):
              with R.dataflow():
                  k = T.int64()
        -         a = R.match_cast(x, R.Tensor((k,), "int8"))
        +         a: R.Tensor((k,), dtype="int8") = R.match_cast(x, R.Tensor((k,), "int8"))
                  R.output(a)
              b = R.abs(a)
              return b
    """),
    "an earlier caller keeps its type": Case(ALL, """
          @R.function
          def first(x: R.Tensor((2,), "int8")) -> R.Any:
        -     a = Module.second(x)
        +     a: R.Any = Module.second(x)
              return a

          @R.function
          def second(x: R.Tensor((2,), "int8")):
              return x
    """),
    "what depends on an opaque value is left": Case(ALL + CANONICAL, """
          @R.function
          def main(x: R.Tensor((size,), "int8"), y: R.Tensor((2,), dtype="int8")):
              a = x + x
              b = R.sum(a)
        -     c = y + y
        +     c: R.Tensor((2,), dtype="int8") = R.add(y, y)
              return b
    """, host=IMPORTS + "import os\nsize = len(os.sep)\n"),
    "example values are not written": Case(ALL, """
          @R.function
          def main(x: R.Tensor(("n",), "int8")):
              a = R.abs(x)
              return a
    """, host=IMPORTS + "# tvmscript: assume n=4\n"),
    "a mismatch that TVM accepts stays, with all that follows from it": Case(ALL + CANONICAL, """
          @R.function
          def main(x: R.Tensor(("n",), dtype="int8")):
              n = T.int64()
              a: R.Tensor((n + 1,), "int8") = R.abs(x)  # tvmscript: ignore[annotation-mismatch]
              b = R.abs(a)
        -     c = R.abs(x)
        +     c: R.Tensor((n,), dtype="int8") = R.abs(x)
              return b
    """),
    "a wrong return annotation stays": Case(ALL + CANONICAL, """
          @R.function
          def main(x: R.Tensor((2,), dtype="int8")) -> R.Tensor([3], "int8"):
              return x
    """),
    "switched-off lines stay": Case(ALL, """
          @R.function
          def main(x: R.Tensor((2,), "int8")) -> R.Tensor:
              a = R.abs(x)  # fmt: skip
              # fmt: off
              b = R.abs(a)
              # fmt: on
        -     c = R.abs(b)
        +     c: R.Tensor((2,), dtype="int8") = R.abs(b)
              return c
    """),
    "minimal hides only what is inferred again": Case(MINIMAL, """
          @R.function
          def main(x: R.Tensor((2,), "int8")) -> R.Tensor((2,), "int8"):
        -     a: R.Tensor((2,), "int8") = R.abs(x)  # exact
        +     a = R.abs(x)  # exact
              vaguer: R.Tensor(ndim=1, dtype="int8") = R.abs(a)
        -     cast: R.Tensor((2,), "int8") = R.match_cast(vaguer, R.Tensor((2,), "int8"))
        +     cast = R.match_cast(vaguer, R.Tensor((2,), "int8"))
              one: R.Tensor((), "int8") = R.const(1, "int8")
              remarked: R.Tensor(
                  (2,),  # two
                  "int8",
              ) = R.add(cast, one)
              return remarked
    """),
    "minimal leaves mismatches": Case(MINIMAL, """
          @R.function
          def main(x: R.Tensor((2,), "int8")):
              a: R.Tensor((3,), "int8") = R.abs(x)
              b: R.Tensor((3,), "int8") = R.abs(R.abs(x))
        -     c: R.Tensor((2,), "int8") = R.abs(x)
        +     c = R.abs(x)
              return c
    """, is_valid=False),
    "canonical respells calls in place, and keeps the names of constants": Case(CANONICAL, """
          @R.function
        - def main(x: R.Tensor([2, 4], "float32"), w: R.Tensor((WIDTH,), "float32")):
        -     a = R.sum(x * w, 1)
        -     b = R.reshape(x + x, (WIDTH, 2))
        + def main(x: R.Tensor((2, 4), dtype="float32"), w: R.Tensor((WIDTH,), "float32")):
        +     a = R.sum(R.multiply(x, w), axis=[1], keepdims=False)
        +     b = R.reshape(R.add(x, x), (WIDTH, 2))
              c = R.nn.softmax(
                  a,  # the sums
              )
        -     return (b, c - a)
        +     return (b, R.subtract(c, a))
    """, host=IMPORTS + "WIDTH = 4\n"),
    "canonical keeps an argument that TVM does not print": Case(CANONICAL, """
          @R.function
          def main(x: R.Tensor((2, 4), dtype="int8")):
              a = R.layout_transform(x, index_map=T.index_map(lambda i0, i1: (i1, i0), index_dtype="int32"))
              return a
    """),
    "a number for a function stays wrapped": Case(CANONICAL, """
          @R.function
          def main(f: R.Callable((R.Prim("int64"),), R.Any, True)):
              a = f(R.prim_value(1))
              return a
    """),
    "a scalar type is written only where TVM reads it": Case(ALL + CANONICAL, """
          @R.function
        - def main(x: R.Tensor, k: R.Prim("int64"), t: R.Tuple(R.Prim("float32"))):
        + def main(x: R.Tensor, k: T.int64, t: R.Tuple(R.Prim("float32"))):
              pair = (x, k)
              return pair
    """),
    "a clamped dimension is not written, unless the author wrote it": Case(ALL, """
          @R.function
          def main(x: R.Tensor(("n", "T.max(n, 2)"), "int8")):
              n = T.int64()
        -     a = R.abs(x)
        +     a: R.Tensor((n, T.max(n, 2)), dtype="int8") = R.abs(x)
              b = R.split(a, [10, 1])
              c = b[2]
              return c
    """),
    "kernels": Case(ALL + CANONICAL, """
          @T.prim_func(s_tir=True)
        - def half(A: T.Buffer(8, dtype="int32"), B: T.Buffer((8,), "float32")):
        -     for i in T.serial(0, 8):
        + def half(A: T.Buffer((8,), "int32"), B: T.Buffer((8,), "float32")):
        +     for i in range(8):
                  with T.sblock("B"):
        -             v = T.axis.S(8, i)
        -             whole: T.let = 2 * T.floordiv(A[v], 2)
        -             B[v] = T.cast(whole, "float32") + T.float32(1)
        +             v = T.axis.spatial(8, i)
        +             whole: T.let[T.int32] = 2 * (A[v] // 2)
        +             B[v] = T.Cast("float32", whole) + T.float32(1.0)

          @R.function
          def main(x: R.Tensor((8,), dtype="int32")) -> R.Tensor((8,), dtype="float32"):
        -     y = R.call_tir(Module.half, x, R.Tensor((8,), "float32"))
        +     y = R.call_tir(Module.half, (x,), out_ty=R.Tensor((8,), dtype="float32"))
              return y
    """),
    "a name that means something else at that line is not written": Case(ALL, """
          @R.function
          def main(x: R.Tensor((n,), "int8"), y: R.Tensor((2,), "int8")) -> R.Tensor:
        -     a = R.abs(x)
        +     a: R.Tensor((n,), dtype="int8") = R.abs(x)
              n = I.meta_var(5)
              b = R.abs(a)
        -     c = R.abs(y)
        +     c: R.Tensor((2,), dtype="int8") = R.abs(y)
              return b
    """, host=IMPORTS + 'from typing import TypeVar\nn = TypeVar("n")\n'),
}  # fmt: skip
