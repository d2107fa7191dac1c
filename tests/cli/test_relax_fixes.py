"""Each fix of a Relax mistake turns the script into the one that was meant."""

import pytest

MATRIX = 'R.Tensor((2, 3), "float32")'


def function(*body, parameters=f"x: {MATRIX}", decorator="@R.function", result=""):
    lines = "".join(f"    {line}\n" for line in body)
    return f"{decorator}\ndef main({parameters}){result}:\n{lines}"


def module(*body):
    members = function("return x").replace("main", "same") + function(*body)
    return "@I.ir_module\nclass Net:\n" + "".join(f"    {line}\n" for line in members.splitlines())


def block(*body):
    return function("with R.dataflow():", *(f"    {line}" for line in body), "return z")


def parameter(annotation):
    return function("return x", parameters=f"x: {annotation}")


# The wrong script, a part of it, and what the fix makes of that part.
CASES = {
    "inferred type": (
        function('y: R.Tensor((2, 4), "float32") = R.exp(x)', "return y"),
        '(2, 4), "float32"',
        '(2, 3), dtype="float32"',
    ),
    "inferred result": (
        function("return x", result=' -> R.Tensor((3,), "float32")'),
        '(3,), "float32"',
        '(2, 3), dtype="float32"',
    ),
    "alias": (module("return cls.same(x)"), "return cls", "cls = Net\n        return cls"),
    "bare member": (module("return same(x)"), "return same", "return Net.same"),
    "class name": (module("return Module.same(x)"), "Module.", "Net."),
    "misspelt member": (module("return Net.smae(x)"), "smae", "same"),
    "one more output": (block("y = R.exp(x)", "z = R.exp(y)", "R.output(y)"), "t(y)", "t(z, y)"),
    "first output": (block("z = R.exp(x)"), "exp(x)\n", "exp(x)\n        R.output(z)\n"),
    "impure": (function("R.print(x)", "return x"), "@R.function", "@R.function(pure=False)"),
    "misspelt operator": (function("return R.nn.rellu(x)"), "rellu", "relu"),
    "other namespace": (function("return R.softmax(x)"), "R.softmax", "R.nn.softmax"),
    "foreign name": (function("return R.transpose(x)"), "transpose", "permute_dims"),
    "shape of a tensor": (function('return R.zeros(x.shape, "int8")'), "x.shape", "x.ty.shape"),
    "unbound value": (function("R.exp(x)", "return x"), "R.exp", "_ = R.exp"),
    "negative index": (function("t = (x, x)", "return t[-1]"), "-1", "1"),
    "misspelt dtype": (parameter('R.Tensor((2,), "flaot32")'), "flaot", "float"),
    "misspelt keyword": (parameter('R.Tensor(dtpye="int8")'), "dtpye", "dtype"),
    "lone dimension": (parameter('R.Tensor((4), "int8")'), "(4)", "(4,)"),
    "flat dimensions": (parameter('R.Tensor(2, 3, "int8")'), "2, 3", "(2, 3)"),
    "swapped": (parameter('R.Tensor("int8", (2,))'), '"int8", (2,)', '(2,), "int8"'),
    "unquoted symbol": (parameter('R.Tensor((n, 2), "int8")'), "(n,", '("n",'),
    "Python's int": (parameter("int"), "x: int", "x: T.int64"),
    "Python's tuple": (parameter("(R.Tensor, R.Shape)"), "x: (", "x: R.Tuple("),
    "scalar field": (parameter("R.Tuple(T.int64)"), "T.int64", 'R.Prim("int64")'),
}


def applied(text, edits):
    lines = text.splitlines(keepends=True)

    def offset(line, column):
        return sum(map(len, lines[: line - 1])) + column - 1

    for edit in reversed(edits):
        begin = offset(edit["line"], edit["column"])
        text = text[:begin] + edit["text"] + text[offset(edit["end_line"], edit["end_column"]) :]
    return text


@pytest.mark.parametrize("name", CASES)
def test_a_fix_gives_the_script_that_was_meant(check, name):
    wrong, part, mended = CASES[name]
    [diagnostic] = check("--tvm-version", "0.27", "-", text=wrong)
    fixed = applied(wrong, diagnostic["fixes"][0]["edits"])
    assert fixed == wrong.replace(part, mended)
    assert check("--tvm-version", "0.27", "-", text=fixed) == []
