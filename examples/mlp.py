"""A two-layer perceptron for any batch size, with its activation written as a kernel."""

from tvm.script import ir as I
from tvm.script import relax as R
from tvm.script import tirx as T


@I.ir_module
class Perceptron:
    @T.prim_func(s_tir=True)
    def leaky_relu(x: T.handle, y: T.handle):
        n = T.int64()
        X = T.match_buffer(x, (n, 256), "float32")
        Y = T.match_buffer(y, (n, 256), "float32")
        for i, j in T.grid(n, 256):
            with T.sblock("leaky_relu"):
                vi, vj = T.axis.remap("SS", [i, j])
                Y[vi, vj] = T.max(X[vi, vj], X[vi, vj] * T.float32(0.01))

    @R.function
    def main(
        images: R.Tensor(("batch", 784), "float32"),
        w1: R.Tensor((784, 256), "float32"),
        b1: R.Tensor((256,), "float32"),
        w2: R.Tensor((256, 10), "float32"),
    ) -> R.Tensor(("batch", 10), "float32"):
        batch = T.int64()
        cls = Perceptron
        with R.dataflow():
            hidden: R.Tensor((batch, 256), "float32") = R.matmul(images, w1)
            shifted = R.add(hidden, b1)
            active = R.call_tir(
                cls.leaky_relu, (shifted,), out_ty=R.Tensor((batch, 256), "float32")
            )
            logits = R.matmul(active, w2)
            scores = R.nn.softmax(logits, axis=-1)
            R.output(scores)
        return scores
