"""A decoder-only transformer, written as TVM 0.27 would print it."""

Shape = tuple[int | str, ...]

WIDTH, HEADS, HEAD_WIDTH, INNER, WORDS = 8192, 64, 128, 28672, 128000
TOKENS: Shape = ("batch", "length")
HEADER = """\
# from typing import TypeVar
# from tvm.script import ir as I
# from tvm.script import relax as R

batch = TypeVar("batch")
length = TypeVar("length")
@I.ir_module
class Module:
    @R.function
"""


def tensor(*shape: int | str, dtype: str = "float16") -> str:
    dimensions = ", ".join(map(str, shape)) + ("," if len(shape) == 1 else "")
    return f'R.Tensor(({dimensions}), dtype="{dtype}")'


class Writer:
    def __init__(self) -> None:
        self.parameters: list[str] = []
        self.bindings: list[str] = []

    def parameter(self, name: str, annotation: str) -> str:
        self.parameters.append(f"{name}: {annotation}")
        return name

    def bind(self, annotation: str, value: str) -> str:
        name = f"lv{len(self.bindings)}"
        self.bindings.append(f"            {name}: {annotation} = {value}\n")
        return name

    def reshape(self, x: str, *shape: int | str) -> str:
        return self.bind(tensor(*shape), f"R.reshape({x}, R.shape([{', '.join(map(str, shape))}]))")

    def linear(self, x: str, name: str, inputs: int, outputs: int) -> str:
        weight = self.parameter(name, tensor(outputs, inputs))
        flipped = self.bind(tensor(inputs, outputs), f"R.permute_dims({weight}, axes=None)")
        return self.bind(tensor(*TOKENS, outputs), f"R.matmul({x}, {flipped}, out_dtype=None)")

    def norm(self, x: str, name: str) -> str:
        weight = self.parameter(name, tensor(WIDTH))
        return self.bind(
            tensor(*TOKENS, WIDTH), f"R.nn.rms_norm({x}, {weight}, axes=[-1], epsilon=0.001)"
        )

    def split(self, x: str, part: Shape, count: int) -> list[str]:
        fields = ", ".join([tensor(*part)] * count)
        parts = self.bind(
            f"R.Tuple({fields})", f"R.split({x}, indices_or_sections={count}, axis=-1)"
        )
        return [self.bind(tensor(*part), f"{parts}[{index}]") for index in range(count)]

    def rotate(self, x: str) -> str:
        whole, half = tensor(*TOKENS, HEADS, HEAD_WIDTH), (*TOKENS, HEADS, HEAD_WIDTH // 2)
        low, high = self.split(x, half, 2)
        negated = self.bind(tensor(*half), f"R.negative({high})")
        turned = self.bind(whole, f"R.concat(({negated}, {low}), axis=-1)")
        first = self.bind(whole, f"R.multiply({x}, cos)")
        second = self.bind(whole, f"R.multiply({turned}, sin)")
        return self.bind(whole, f"R.add({first}, {second})")

    def attention(self, x: str, prefix: str) -> str:
        joined = self.linear(x, f"{prefix}_qkv", WIDTH, 3 * WIDTH)
        parts = self.split(joined, (*TOKENS, WIDTH), 3)
        q, k, v = (self.reshape(part, *TOKENS, HEADS, HEAD_WIDTH) for part in parts)
        by_head = tensor("batch", HEADS, "length", HEAD_WIDTH)
        q = self.bind(by_head, f"R.permute_dims({self.rotate(q)}, axes=[0, 2, 1, 3])")
        v = self.bind(by_head, f"R.permute_dims({v}, axes=[0, 2, 1, 3])")
        k = self.bind(
            tensor("batch", HEADS, HEAD_WIDTH, "length"),
            f"R.permute_dims({self.rotate(k)}, axes=[0, 2, 3, 1])",
        )
        square = tensor("batch", HEADS, "length", "length")
        scores = self.bind(square, f"R.matmul({q}, {k}, out_dtype=None)")
        weights = self.bind(square, f"R.nn.softmax({scores}, axis=-1)")
        mixed = self.bind(by_head, f"R.matmul({weights}, {v}, out_dtype=None)")
        by_token = self.bind(
            tensor(*TOKENS, HEADS, HEAD_WIDTH), f"R.permute_dims({mixed}, axes=[0, 2, 1, 3])"
        )
        return self.linear(self.reshape(by_token, *TOKENS, WIDTH), f"{prefix}_out", WIDTH, WIDTH)

    def feed_forward(self, x: str, prefix: str) -> str:
        inner = (*TOKENS, INNER)
        gate, up = self.split(self.linear(x, f"{prefix}_up", WIDTH, 2 * INNER), inner, 2)
        gate = self.bind(tensor(*inner), f"R.nn.silu({gate})")
        gated = self.bind(tensor(*inner), f"R.multiply({gate}, {up})")
        return self.linear(gated, f"{prefix}_down", INNER, WIDTH)


def transformer(layers: int) -> str:
    writer = Writer()
    hidden = tensor(*TOKENS, WIDTH)
    writer.parameter("embedding", tensor(WORDS, WIDTH))
    writer.parameter("tokens", tensor(*TOKENS, dtype="int32"))
    for name in ("cos", "sin"):
        writer.parameter(name, tensor("length", 1, HEAD_WIDTH))
    x = writer.bind(hidden, 'R.take(embedding, tokens, axis=0, mode="fast")')
    for layer in range(layers):
        for kind, block in (("attention", writer.attention), ("mlp", writer.feed_forward)):
            prefix = f"layer{layer}_{kind}"
            x = writer.bind(
                hidden, f"R.add({x}, {block(writer.norm(x, f'{prefix}_norm'), prefix)})"
            )
    return (
        f"{HEADER}    def main({', '.join(writer.parameters)}) -> {hidden}:\n"
        f"        with R.dataflow():\n{''.join(writer.bindings)}"
        f"            R.output({x})\n        return {x}\n"
    )
