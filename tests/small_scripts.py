"""Small scripts and their hosts, for the tests of the command line and of the server."""

import json

IMPORTS = "from tvm.script import ir as I\nfrom tvm.script import relax as R\n"
FUNCTION = """\
@R.function
def main(x: R.Tensor((2, 3), "float32")):
    y: R.Tensor((2, 3), "float32") = R.add(x, x)
    return y
"""
RIGHT = f"{IMPORTS}\n\n{FUNCTION}"
# The 4 stands in line 7, column 21.
WRONG = RIGHT.replace("y: R.Tensor((2, 3)", "y: R.Tensor((2, 4)")
UNTIDY = RIGHT.replace("R.add(x, x)", "R.add( x,x )")
BROKEN = RIGHT.replace("R.add(x, x)", "R.add(x, x")

MODULE = """\
@I.ir_module
class Pair:
    @R.function
    def first(x: R.Tensor((2,), "float32")) -> R.Tensor((2,), "float32"):
        return x

    @R.function
    def second(x: R.Tensor((2,), "float32")):
        cls = Pair
        y = cls.first(x)
        return y
"""
FIXED = f"{IMPORTS}\n\n{MODULE}"
FIXABLE = FIXED.replace("        cls = Pair\n", "")

# Right up to TVM 0.23.
OLD_KERNEL = """\
from tvm.script import tir as T


@T.prim_func
def clear(A: T.Buffer((4,), "float32")):
    for i in range(4):
        with T.block("clear"):
            vi = T.axis.spatial(4, i)
            A[vi] = T.float32(0)
"""


def function_of(parameter, annotation):
    """`FUNCTION` with these last dimensions in the parameter and in the annotation."""
    return FUNCTION.replace("3)", f"{parameter})", 1).replace(
        "y: R.Tensor((2, 3", f"y: R.Tensor((2, {annotation}"
    )


def notebook(*sources):
    """A Markdown cell, then these code cells, as Jupyter writes them."""
    output = {"name": "stdout", "output_type": "stream", "text": ["R.add( x,x ) é\n"]}
    cells = [{"cell_type": "markdown", "metadata": {}, "source": ["Don't `R.add( x,x )`"]}]
    for source in sources:
        lines = source.removesuffix("\n").splitlines(keepends=True)
        cells.append({"cell_type": "code", "metadata": {}, "outputs": [output], "source": lines})
    whole = {"cells": cells, "metadata": {"zoom": 1.50}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(whole, indent=1, ensure_ascii=False) + "\n"


def indented(text, margin):
    return "".join((margin + line).rstrip(" \n") + "\n" for line in text.splitlines())


def markdown(*sources, info="python", margin=""):
    blocks = (indented(f"```{info}\n{source}```", margin) for source in sources)
    return "".join(f"Don't `R.add( x,x )`  \n\n{block}\n" for block in blocks)


def restructured_text(*sources, directive="code-block:: python"):
    blocks = (f".. {directive}\n\n{indented(source, '   ')}" for source in sources)
    return "".join(f"Don't ``R.add( x,x )``  \n\n{block}\n" for block in blocks)


def gallery(*sources):
    parts = (f"# %%\n# Don't ``R.add( x,x )``\n\n{source}\n\n" for source in sources)
    return '"""\nTitle\n=====\n"""\n' + "".join(parts)
