"""Seeded scripts with scrambled white space and scattered comments."""

import random

ARITHMETIC = ["+", "+", "-", "*", "*", "//", "%", "/", "<<", "&", "|", "^", "**"]
COMPARISONS = ["<", "<=", "==", "!=", ">", "in", "is not"]
NUMBERS = ["0", "1", "128", "4096", "0XfF", "1.", ".5", "1E+5", "1_000", "2.5e-3", "3J"]
STRINGS = [
    '"float32"',
    "'int64'",
    '"shared.dyn.and.a.rather.long.scope"',
    "'it\\'s'",
    "'say \"so\"'",
    "R'\\d'",
    "U'\\xAB'",
    '"形状と型"',
    "f'tile_{n+1}'",
    "f\"{a['k']!r:>{width}} {b = }\"",
    "'''x'''",
]
DOCSTRINGS = [
    "'''  One line. '''",
    '"""First.\n\n      Deeper.  \n   Rest.\n   """',
    '"""\n Ends in "a quote" """',
    "'plain'",
]
COMMENTS = [
    "#c",
    "# note",
    "#   spaced  ",
    "# a longer remark on the tile size",
    "# noqa: E501",
    "# 幅",
]

Tokens = list[str]


class Generator:
    """`comment_rate` is the chance of a comment at each gap between tokens in brackets."""

    def __init__(self, seed: int, comment_rate: float = 0.0):
        self.random = random.Random(seed)
        self.comment_rate = comment_rate

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def name(self) -> str:
        return self.random.choice("abcvxyz") * self.random.choice([1, 2, 3, 5, 8, 13, 21])

    def atom(self) -> Tokens:
        choices = [NUMBERS, STRINGS, ["None", "True", "..."]]
        if self.chance(0.6):
            return [self.name()]
        return [self.random.choice(self.random.choices(choices, [5, 4, 1])[0])]

    def join(self, items: list[Tokens]) -> Tokens:
        tokens = [token for item in items for token in [*item, ","]]
        return tokens if self.chance(0.1) else tokens[:-1]

    def several(self, make, depth: int, fewest: int = 0) -> list[Tokens]:
        return [make(depth - 1) for _ in range(self.random.randint(fewest, 3))]

    def call(self, depth: int) -> Tokens:
        arguments = self.several(self.expression, depth)
        if self.chance(0.1):
            arguments.append(["*", *self.primary(depth - 1)])
        if self.chance(0.3):
            arguments.append([self.name(), "=", *self.expression(depth - 1)])
        return ["(", *self.join(arguments), ")"]

    def index(self, depth: int) -> Tokens:
        if self.chance(0.7):
            return self.expression(depth)
        bounds = [self.operation(depth) if self.chance(0.7) else [] for _ in range(3)]
        step = [":", *bounds[2]] if self.chance(0.2) else []
        return [*bounds[0], ":", *bounds[1], *step]

    def subscript(self, depth: int) -> Tokens:
        return ["[", *self.join(self.several(self.index, depth, 1)), "]"]

    def chain(self, depth: int) -> Tokens:
        tokens = ["(", *self.expression(depth - 1), ")"] if self.chance(0.1) else [self.name()]
        for _ in range(self.random.choice([1, 1, 1, 1, 2, 3])):
            tokens += [".", self.name()] if self.chance(0.7) else []
            tokens += self.call(depth) if self.chance(0.7) else self.subscript(depth)
        return tokens + ([".", self.name()] if self.chance(0.1) else [])

    def pair(self, depth: int) -> Tokens:
        return [*self.atom(), ":", *self.expression(depth)]

    def collection(self, depth: int) -> Tokens:
        opening, closing = self.random.choice(["()", "[]", "[]", "{}"])
        element = self.pair if opening == "{" else self.expression
        if self.chance(0.8):
            return [opening, *self.join(self.several(element, depth)), closing]
        target = [self.name(), ",", self.name()] if self.chance(0.3) else [self.name()]
        condition = ["if", *self.operation(depth - 1)] if self.chance(0.3) else []
        loop = ["for", *target, "in", *self.operation(depth - 1), *condition]
        return [opening, *element(depth - 1), *loop, closing]

    def primary(self, depth: int) -> Tokens:
        roll = self.random.random()
        if depth <= 0 or roll < 0.3:
            return self.atom()
        if roll < 0.7:
            return self.chain(depth)
        if roll < 0.85:
            return self.collection(depth)
        if roll < 0.88:
            return self.random.sample(STRINGS, 2)
        return ["(", *self.expression(depth - 1), ")"]

    def operation(self, depth: int) -> Tokens:
        tokens = self.primary(depth)
        while depth > 0 and self.chance(0.3):
            operators = self.random.choices([ARITHMETIC, COMPARISONS, ["and", "or"]], [6, 1, 1])[0]
            sign = [self.random.choice("-~")] if self.chance(0.1) else []
            tokens += [self.random.choice(operators), *sign, *self.primary(depth - 1)]
        return tokens

    def expression(self, depth: int) -> Tokens:
        roll = self.random.random()
        if depth <= 0 or roll < 0.88:
            return self.operation(depth)
        if roll < 0.91:
            return ["not", *self.operation(depth)]
        if roll < 0.95:
            return ["lambda", self.name(), ",", "i", ":", *self.expression(depth - 1)]
        body, condition = self.operation(depth - 1), self.operation(depth - 1)
        return [*body, "if", *condition, "else", *self.expression(depth - 1)]

    def value(self) -> Tokens:
        tokens = self.expression(self.random.choice([1, 1, 2]))
        return ["(", *tokens, ")"] if self.chance(0.15) else tokens

    def target(self) -> Tokens:
        if self.chance(0.2):
            return [self.name(), ",", self.name()]
        return [self.name(), *(self.subscript(2) if self.chance(0.4) else [])]

    def annotation(self) -> Tokens:
        return ["R", ".", "Tensor", *(self.call(2) if self.chance(0.8) else [])]

    def simple_statement(self) -> Tokens:
        forms = [
            lambda: [*self.target(), "=", *self.value()],
            lambda: [self.name(), ":", *self.annotation(), "=", *self.value()],
            lambda: [self.name(), *self.subscript(2), "+=", *self.value()],
            lambda: [*self.target(), "=", *self.target(), "=", *self.value(), ",", *self.value()],
            lambda: [
                "return",
                *self.join([self.value() for _ in range(self.random.randint(1, 3))]),
            ],
            lambda: ["assert", *self.value(), ",", *self.value()],
            lambda: self.chain(2),
        ]
        return self.random.choices(forms, [5, 4, 1, 1, 2, 1, 3])[0]()

    def parameter(self, number: int) -> Tokens:
        return [f"{self.name()}{number}", *([":", *self.annotation()] if self.chance(0.8) else [])]

    def signature(self) -> Tokens:
        parameters = [self.parameter(number) for number in range(self.random.randint(0, 3))]
        result = ["->", *self.annotation()] if self.chance(0.5) else []
        return ["def", self.name(), "(", *self.join(parameters), ")", *result]

    def header(self) -> Tokens:
        forms = [
            lambda: ["if", *self.value()],
            lambda: ["while", *self.value()],
            lambda: ["for", *self.target(), "in", *self.value()],
            lambda: ["with", *self.chain(1), *(["as", self.name()] if self.chance(0.3) else [])],
            lambda: ["with", *self.chain(1), "as", self.name(), ",", *self.chain(1)],
            self.signature,
        ]
        return self.random.choices(forms, [3, 1, 3, 3, 1, 2])[0]()

    def gap(self, is_in_brackets: bool) -> str:
        if is_in_brackets and self.chance(self.comment_rate):
            return self.random.choice([" ", " ", "\n  "]) + self.random.choice(COMMENTS) + "\n "
        if is_in_brackets and self.chance(0.05):
            return "\n" + " " * self.random.randint(0, 12)
        return " " * self.random.choice([1, 1, 1, 3])

    def line(self, margin: str, tokens: Tokens) -> str:
        text, depth = margin + tokens[0], int(tokens[0] in "([{")
        for token in tokens[1:]:
            text += self.gap(depth > 0) + token
            depth += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
        return text + (" " + self.random.choice(COMMENTS) if self.chance(0.15) else "") + "\n"

    def filler(self, margin: str) -> str:
        text = ""
        while self.chance(0.25):
            text += "\n" if self.chance(0.6) else margin + self.random.choice(COMMENTS) + "\n"
        return text

    def block(self, outer: str, depth: int, is_function: bool = False) -> str:
        margin = outer + " " * self.random.choice([2, 4, 4, 7])
        text = self.filler(margin)
        if is_function and self.chance(0.3):
            text += margin + self.random.choice(DOCSTRINGS) + "\n" + self.filler(margin)
        for _ in range(self.random.randint(1, 3)):
            if depth == 0 or self.chance(0.6):
                text += self.line(margin, self.simple_statement())
            else:
                header = self.header()
                text += self.line(margin, [*header, ":"])
                text += self.block(margin, depth - 1, header[0] == "def")
                if header[0] == "if" and self.chance(0.5):
                    text += self.filler(margin) + self.line(margin, ["else", ":"])
                    text += self.block(margin, depth - 1)
            text += self.filler(margin)
        return text

    def script(self) -> str:
        text = "@T.prim_func\n" + self.line("", [*self.signature(), ":"]) + self.block("", 2, True)
        return text.rstrip("\n") + "\n"
