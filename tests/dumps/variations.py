"""Seeded copies of a module: the same under other names and layout, or with one change."""

import ast
import re

ALIKE = [
    ["add", "multiply", "subtract", "maximum"],
    ["relu", "gelu", "silu"],
    ["exp", "sqrt", "tanh"],
    ["max", "min"],
    ["serial", "parallel", "unroll", "vectorized"],
    ["spatial", "reduce"],
    ["float32", "float16"],
    ["int32", "int64"],
    ["local", "shared", "global"],
    ["threadIdx.x", "blockIdx.x"],
]
OTHERS = {word: [other for other in row if other != word] for row in ALIKE for word in row}
OPERATORS = {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Add, ast.Lt: ast.LtE}


def functions_of(tree):
    module = next((node for node in tree.body if isinstance(node, ast.ClassDef)), tree)
    return [node for node in module.body if isinstance(node, ast.FunctionDef)]


def without_annotations(text):
    """Leaves the types of Relax bindings to inference."""
    tree = ast.parse(text)
    for block in ast.walk(tree):
        for index, node in enumerate(
            block.body if isinstance(block, ast.With | ast.FunctionDef) else []
        ):
            if isinstance(node, ast.AnnAssign) and ast.unparse(node.annotation).startswith("R."):
                block.body[index] = ast.Assign([node.target], node.value, lineno=0)
    return ast.unparse(tree)


def renamed(text, random):
    """With other names for variables and buffers, the functions shuffled, and a new layout."""
    tree = ast.parse(text)
    # A symbol in a string must keep its name.
    kept = {"cls", *re.findall(r"\w+", " ".join(re.findall(r"\"[^\"]*\"|'[^']*'", text)))}
    for function in functions_of(tree):
        nodes = list(ast.walk(function))
        bound = {node.arg for node in nodes if isinstance(node, ast.arg)}
        bound |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        old = sorted(bound - kept)
        names = dict(zip(old, (f"v{number}_" for number in random.sample(range(9999), len(old)))))
        for node in nodes:
            if isinstance(node, ast.arg):
                node.arg = names.get(node.arg, node.arg)
            elif isinstance(node, ast.Name):
                node.id = names.get(node.id, node.id)
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            places = [i for i, each in enumerate(node.body) if isinstance(each, ast.FunctionDef)]
            shuffled = random.sample([node.body[place] for place in places], len(places))
            for place, function in zip(places, shuffled):
                node.body[place] = function
    return ast.unparse(tree)


def changes_in(function, random):
    """Ways to change the function, by kind. Each is a node, its field and a new value."""
    nodes = list(ast.walk(function))
    names = sorted({n.id for n in nodes if isinstance(n, ast.Name) and not n.id[0].isupper()})
    for node in nodes:
        if isinstance(node, ast.Constant) and isinstance(node.value, bool):
            yield "flag", node, "value", not node.value
        elif isinstance(node, ast.Constant) and isinstance(node.value, int | float):
            yield "number", node, "value", node.value + 1
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield "string", node, "value", random.choice(OTHERS.get(node.value, [node.value + "x"]))
        elif isinstance(node, ast.Attribute) and node.attr in OTHERS:
            yield "callee", node, "attr", random.choice(OTHERS[node.attr])
        elif isinstance(node, ast.Name) and node.id in names and isinstance(node.ctx, ast.Load):
            yield "variable", node, "id", random.choice(names)
        elif isinstance(node, ast.BinOp) and type(node.op) in OPERATORS:
            yield "operator", node, "op", OPERATORS[type(node.op)]()
        elif isinstance(node, ast.Call) and len(node.args) == 2:
            yield "operands", node, "args", node.args[::-1]
        elif isinstance(node, ast.With | ast.For | ast.FunctionDef) and len(node.body) > 1:
            body, at = node.body, random.randrange(len(node.body) - 1)
            yield "order", node, "body", [*body[:at], body[at + 1], body[at], *body[at + 2 :]]
            yield "removal", node, "body", body[:at] + body[at + 1 :]
        if isinstance(node, ast.Call) and node.keywords:
            yield "keyword", node, "keywords", node.keywords[:-1]


def changed(text, random):
    """With one small change, which TVM may refuse or find to make no difference."""
    tree = ast.parse(text)
    by_kind = {}
    for function in functions_of(tree):
        for kind, *change in changes_in(function, random):
            by_kind.setdefault(kind, []).append(change)
    if by_kind:
        setattr(*random.choice(random.choice(list(by_kind.values()))))
    return ast.unparse(tree)
