"""Builds one random Relax function: its parameters, their flaws, and its text."""

import random
from collections.abc import Callable
from dataclasses import dataclass

Dimension = int | str
Shape = list[Dimension]

FLOATS = ["float32", "float32", "float32", "float16", "float64", "bfloat16"]
INTEGERS = ["int64", "int64", "int32", "int8", "uint8", "uint32"]
DTYPES = [*FLOATS, *INTEGERS, "bool"]
SYMBOLIC = ["n", "m", "n", "m", "k", "n * 2", "n + 1", "m * 4", "n * m"]
VDEVICES = '{"vdevice": [I.vdevice("llvm"), I.vdevice("llvm", 1)]}'
MESHES = '{"mesh": [R.device_mesh((2,), I.Range(0, 2)), R.device_mesh((2, 2), I.Range(0, 4))]}'


@dataclass(frozen=True)
class Case:
    operator: str
    source: str


def tuple_text(items) -> str:
    items = [str(item) for item in items]
    return f"({items[0]},)" if len(items) == 1 else f"({', '.join(items)})"


def list_text(items) -> str:
    return f"[{', '.join(str(item) for item in items)}]"


def times(a: Dimension, b: Dimension) -> Dimension:
    return a * b if isinstance(a, int) and isinstance(b, int) else f"({a}) * ({b})"


def indent(lines: list[str]) -> list[str]:
    return ["    " + line for line in lines]


class Builder:
    """Hands out operands that mostly fit, so that both acceptance and refusal are exercised."""

    def __init__(self, seed: str, version: str):
        self.random = random.Random(seed)
        self.version = version
        self.parameters: list[str] = []
        self.statements: list[str] = []
        self.siblings: list[str] = []
        self.global_infos = VDEVICES if self.chance(0.05) else None
        self.symbolic = self.chance(0.4)
        self.flaw_rate = self.pick(0, 0, 0.05, 0.15)
        self.pure = True
        self.dtype = self.pick(*FLOATS) if self.chance(0.8) else self.pick(*DTYPES)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, *choices):
        return self.random.choice(choices)

    def integer(self, low: int, high: int) -> int:
        return self.random.randint(low, high)

    def flaw(self) -> bool:
        return self.chance(self.flaw_rate)

    def usually(self, right, *wrong):
        return self.pick(*wrong) if self.flaw() else right

    def since(self, version: str) -> bool:
        return self.version >= version

    def dimension(self, low: int = 1, high: int = 8) -> Dimension:
        if self.symbolic and self.chance(0.4):
            return self.pick(*SYMBOLIC)
        return self.integer(low, high)

    def shape(self, low: int = 0, high: int = 4) -> Shape:
        return [self.dimension() for _ in range(self.integer(low, high))]

    def broadcastable(self, shape: Shape) -> Shape:
        start = self.pick(0, self.integer(0, len(shape)))
        return [1 if self.chance(0.2) else size for size in shape[start:]]

    def axis(self, rank: int) -> int:
        return self.usually(self.integer(-rank, max(rank - 1, 0)), rank, -rank - 1)

    def axes(self, rank: int) -> list[int]:
        axes = self.random.sample(range(rank), self.integer(min(rank, 1), rank))
        axes = [axis - rank if self.chance(0.3) else axis for axis in axes]
        return self.usually(axes, [*axes, rank], axes + axes[:1], [])

    def boolean(self) -> bool:
        return self.chance(0.5)

    def quoted(self, *choices: str) -> str:
        return f'"{self.pick(*choices)}"'

    def options(self, **values) -> list[str]:
        """Each keyword half of the time, so that the defaults are compared too."""
        return [f"{name}={value}" for name, value in values.items() if self.chance(0.5)]

    def parameter(self, annotation: str) -> str:
        name = f"x{len(self.parameters)}"
        self.parameters.append(f"{name}: {annotation}")
        return name

    def bind(self, value: str) -> str:
        name = f"v{len(self.statements)}"
        self.statements.append(f"{name} = {value}")
        return name

    def damaged(self, shape: Shape) -> Shape:
        shape = list(shape)
        if shape and self.flaw():
            shape[self.random.randrange(len(shape))] = self.dimension()
        return self.usually(shape, shape[1:], [self.dimension(), *shape], shape)

    @staticmethod
    def signature_shape(shape: Shape) -> list[str]:
        return [str(size) if isinstance(size, int) else f'"{size}"' for size in shape]

    def tensor(self, shape: Shape | None = None, dtype: str | None = None) -> str:
        shape = self.damaged(self.shape() if shape is None else shape)
        if self.chance(self.flaw_rate / 5):
            return self.parameter(self.pick("R.Shape([2, 3])", "R.Object", "R.Tuple()"))
        dtype = self.usually(dtype or self.dtype, *DTYPES)
        fields = [] if self.chance(0.04) else [f'dtype="{dtype}"']
        if self.global_infos == VDEVICES and self.chance(0.8):
            fields.append("vdevice=" + self.quoted("llvm:0", "llvm:0", "llvm:0", "llvm:1"))
        if self.chance(0.03):
            return self.tensor_shaped_by_variable(shape, fields)
        if self.chance(0.88):
            fields.insert(0, tuple_text(self.signature_shape(shape)))
        elif self.chance(0.6):
            fields.append(f"ndim={len(shape)}")
        return self.parameter(f"R.Tensor({', '.join(fields)})")

    def tensor_shaped_by_variable(self, shape: Shape, fields: list[str]) -> str:
        annotation = f"R.Tensor({', '.join([self.shape_variable(shape), *fields])})"
        return self.bind(f"R.match_cast({self.parameter('R.Tensor()')}, {annotation})")

    def shape_variable(self, shape: Shape) -> str:
        known = list_text(self.signature_shape(shape))
        return self.parameter(f"R.Shape({self.pick(known, f'ndim={len(shape)}', 'ndim=-1')})")

    def shape_operand(self, shape: Shape) -> str:
        shape = self.damaged(shape)
        if self.chance(0.15):
            return self.shape_variable(shape)
        return self.pick(tuple_text(shape), f"R.shape({list_text(shape)})")

    def tensors(self, shapes: list[Shape], dtype: str | None = None) -> str:
        fields = tuple_text(self.tensor(shape, dtype) for shape in shapes)
        return self.bind(fields) if self.chance(0.15) else fields

    def constant(self, dtype: str | None = None) -> str:
        dtype = dtype or self.dtype
        printable = dtype in ("float16", "float32", "float64", "int8", "int32", "int64")
        return f'R.const(1, "{dtype}")' if printable and self.boolean() else self.tensor([], dtype)

    def tensor_type(self, shape: Shape, dtype: str | None = None) -> str:
        return f'R.Tensor({tuple_text(shape)}, "{dtype or self.dtype}")'

    def text(self, result: str) -> str:
        symbols = ['sizes: R.Shape(["n", "m", "k"])'] if self.symbolic else []
        function = [
            "@R.function" if self.pure else "@R.function(pure=False)",
            f"def main({', '.join(symbols + self.parameters)}):",
            *indent([*self.statements, f"return {result}"]),
        ]
        if self.global_infos or self.siblings:
            infos = [f"I.module_global_infos({self.global_infos})"] if self.global_infos else []
            function = ["@I.ir_module", "class Module:", *indent(infos + self.siblings + function)]
        return "\n".join(function) + "\n"


Generator = Callable[[Builder, str], list]
GENERATORS: dict[str, Generator] = {}


def generates(names: str) -> Callable[[Generator], Generator]:
    """Registers a function that gives the arguments of a call to each named operator."""

    def register(generator: Generator) -> Generator:
        GENERATORS.update(dict.fromkeys(names.split(), generator))
        return generator

    return register
