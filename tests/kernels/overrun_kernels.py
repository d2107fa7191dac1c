"""Random kernels of one access, which may be out of bounds."""


def index(rng, names, depth=2):
    if depth == 0 or rng.random() < 0.25:
        return rng.choice([*names, *names, str(rng.randint(0, 5))])
    left, right = index(rng, names, depth - 1), index(rng, names, depth - 1)
    number = rng.randint(1, 4)
    return rng.choice([
        f"({left} + {right})", f"({left} - {right})", f"({left} * {number} + {right})",
        f"({left} // {number})", f"({left} % {number})", f"({left} + {number})",
        f"T.min({left}, {right})", f"T.max({left}, {right})",
    ])  # fmt: skip


def condition(rng, names):
    def comparison():
        relation = rng.choice(["<", "<", "<=", ">", ">=", "==", "!="])
        return f"{rng.choice(names)} + {index(rng, names, 1)} {relation} {index(rng, names, 1)}"

    return rng.choice([comparison(), f"{comparison()} {rng.choice(['and', 'or'])} {comparison()}"])


def body(rng, is_symbolic):
    """One access under loops, conditions and jumps, as both Python and TensorIR read it."""
    names, lines, indent = ["n"] * is_symbolic, [], "    "
    for variable in "ijk"[: rng.randint(1, 3)]:
        stop = rng.choice([str(rng.randint(1, 8)), *names[:1] * is_symbolic])
        lines.append(f"{indent}for {variable} in range({rng.choice([0, 0, 0, 1])}, {stop}):")
        names.append(variable)
        indent += "    "
        form = rng.choice(["none", "none", "if", "else", "continue", "break", "name"])
        if form == "name":
            lines.append(f"{indent}{variable}2 = {variable} + {index(rng, names, 1)}")
            names.append(f"{variable}2")
        elif form != "none":
            lines.append(f"{indent}if {condition(rng, names)}:")
            if form != "if":
                lines.append(f"{indent}    {'pass' if form == 'else' else form}")
            lines += [f"{indent}else:"] * (form == "else")
            indent += "    " * (form in ("if", "else"))
    lines.append(f"{indent}A[{names[-1]} + {index(rng, names)}] = 0")
    return "\n".join(lines)


def kernel(text, extent):
    return (
        "@T.prim_func\ndef kernel(a: T.handle, n: T.int32):\n"
        f'    A = T.match_buffer(a, ({extent},), "int32")\n{text}\n'
    )
