"""Completion and signature help, in lines that are being typed."""

import pytest
from protocol.client import Client
from protocol.samples import KERNEL, MODULE, problems, relax, typed

HIDDEN = "R.matmul(x, w)"
SUMS = 'R.call_tir(cls.row_sum, (act,), out_ty=R.Tensor((batch,), "float16"))'
STORE = "T.exp(scaled) + tile[i]"


def complete(document, old, new, **more):
    """The items by their labels, the likeliest first."""
    found = document.ask("completion", position=typed(document, old, new), **more)
    items = sorted(found["items"], key=lambda item: item["sortText"]) if found else []
    return {item["label"]: item for item in items}


@pytest.mark.parametrize(
    ("script", "old", "new", "present", "absent"),
    [
        (MODULE, HIDDEN, "R.|", "matmul nn Tensor const dataflow", "relu x grid"),
        (MODULE, HIDDEN, "R.nn.|", "relu conv2d", "matmul nn"),
        (MODULE, HIDDEN, "R.add(x, R.nn.re|", "relu", "x"),
        (MODULE, HIDDEN, "cls.|", "row_sum double main", "matmul"),
        (MODULE, HIDDEN, "Net.|", "row_sum", "x"),
        (
            MODULE,
            "@I.ir_module\nclass Net:",
            "@I.ir_module\nclass Net:\n    I.|",
            "module_attrs",
            "add",
        ),
        (KERNEL, STORE, "T.|", "exp grid sblock float16 axis cuda", "block matmul"),
        (KERNEL, STORE, "T.axis.|", "spatial remap", "exp"),
        (MODULE, HIDDEN, "R.sum(x, |", "axis= keepdims= x w batch", "x= act double"),
        (MODULE, HIDDEN, "R.sum(x, axis=1, |)", "keepdims=", "axis="),
        (KERNEL, STORE, "T.alloc_buffer((4,), |", "dtype= scope= float32", "shape="),
        (MODULE, HIDDEN, 'R.astype(x, "|', "float16 int8 bfloat16", "x"),
        (MODULE, HIDDEN, 'R.zeros((4,), dtype="fl|")', "float32", "x"),
        (MODULE, HIDDEN, 'x.astype("|")', "int32", "x"),
        (MODULE, '(512, 64), "float16"', '(512, 64), "|"', "float16", "x"),
        (KERNEL, '"shared"', '"|"', "shared.dyn local", "float32"),
        (KERNEL, '"blockIdx.x"', '"|"', "threadIdx.x", "local"),
        (MODULE, "cls.double(sums)", "R.exp(|", "sums x batch", "hidden act out t both"),
        (KERNEL, STORE, "|", "scaled i row tile X Y", "target index"),
        (KERNEL, "clear(tile, index=i)", "tile[i] = |", "i row tile", "scaled"),
    ],
    ids=lambda value: value if "|" in value else "",
)
def test_what_is_offered(open_text, script, old, new, present, absent):
    labels = set(complete(open_text(script), old, new))
    assert set(present.split()) - labels == set()
    assert set(absent.split()) & labels == set()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("return Net[", "return R.|["),
        (HIDDEN, "x  # R.|"),
        (HIDDEN, 'R.str("R.|")'),
        (HIDDEN, "R.const(1.|"),
        ("with R.dataflow():", "with R.dataflow():|"),
        ("def double(", "def d|("),
        ("for i, k in", "for i, k| in"),
    ],
)
def test_where_nothing_is_offered(open_text, old, new):
    assert complete(open_text(MODULE), old, new) == {}


def test_names_follow_the_version(editor, open_text):
    editor.configure({"tvmVersion": "0.23"})
    labels = complete(open_text(KERNEL), STORE, "T.|")
    assert "block" in labels
    assert "sblock" not in labels


def test_items_say_what_they_are(open_text):
    relu = complete(open_text(MODULE), HIDDEN, "R.nn.|")["relu"]
    assert relu["detail"].startswith("R.nn.relu(")
    assert relu["documentation"].endswith(".")
    assert (
        "A: T.Buffer((n, 64)" in complete(open_text(MODULE), HIDDEN, "cls.|")["row_sum"]["detail"]
    )


def test_variables_come_nearest_first_with_their_types(open_text):
    lines = ["a = R.sum(x)", "b = R.exp(x)", "a = R.sum(x, axis=0)", "return x"]
    items = complete(open_text(relax(*lines)), "return x", "return |")
    assert list(items) == ["a", "x", "b"]
    assert items["a"]["detail"] == 'R.Tensor((8,), dtype="float32")'


def test_the_result_of_a_branch_is_offered_after_it(open_text):
    lines = ["if c:", "    r = R.exp(x)", "else:", "    inner = R.abs(x)", "    r = R.exp(inner)"]
    script = relax(*lines, "return r", parameters='x: R.Tensor((4,)), c: R.Tensor((), "bool")')
    assert set(complete(open_text(script), "return r", "return |")) == {"r", "x", "c"}


def test_a_long_function_offers_more_as_the_word_grows(open_text):
    lines = ["n = T.int64()", *(f"v{index} = R.exp(x)" for index in range(1200)), "return x"]
    document = open_text(relax(*lines, parameters='x: R.Tensor(("n",), "float32")'))
    found = document.ask("completion", position=typed(document, "return x", "return v|"))
    assert found["isIncomplete"]
    assert found["items"][0]["label"] == "v1199"
    assert list(complete(document, "return v", "return v345|")) == ["v345"]
    assert list(complete(document, "return v345", "return R.zeros((n|")) == ["n"]


def test_a_trigger_character_brings_no_variables(open_text):
    context = {"triggerKind": 2, "triggerCharacter": "="}
    assert complete(open_text(MODULE), f"= {HIDDEN}", "=|", context=context) == {}
    assert "int8" in complete(open_text(MODULE), HIDDEN, "R.ones((4,), dtype=|", context=context)


def test_a_dtype_brings_its_quotes(open_text):
    document = open_text(MODULE)
    item = complete(document, HIDDEN, "R.astype(x, flo|)")["float32"]
    assert 'R.astype(x, "float32")' in document.edited([item["textEdit"]])


@pytest.mark.parametrize("new", ["hidden:| = ", "hidden: | = ", "hidden: R| = "])
def test_the_inferred_annotation_follows_a_colon(open_text, new):
    document = open_text(MODULE)
    (item,) = complete(document, "hidden = ", new).values()
    text = document.edited([item["textEdit"]])
    assert 'hidden: R.Tensor((batch, 64), dtype="float16") = R.matmul' in text


@pytest.mark.parametrize(
    "new", ["R.call_tir(cls.row_sum, (act,), out_ty=|)", "R.call_tir(cls.row_sum, act, |)"]
)
def test_the_kernel_gives_the_type_of_its_result(open_text, new):
    document = open_text(MODULE)
    first = next(iter(complete(document, SUMS, new).values()))
    assert first["label"] == 'R.Tensor((batch,), dtype="float16")'
    assert problems(open_text(document.edited([first["textEdit"]]))) == []


def test_snippets_suit_the_place(open_text):
    in_relax = complete(open_text(MODULE), "        out = ", "        |\n        out = ")
    assert in_relax["dataflow"]["insertTextFormat"] == 2
    assert "out_ty=" in in_relax["call_tir"]["textEdit"]["newText"]
    assert "grid" not in in_relax
    assert "sblock" in complete(open_text(KERNEL), "clear(tile, index=i)", "sb|")
    in_module = complete(open_text(MODULE), "    @R.function", "    |\n    @R.function")
    assert set(in_module) >= {"function", "prim_func"}


def test_no_snippets_for_a_client_without_them(binary, tmp_path):
    with Client([binary, "server"], capabilities={}) as client:
        items = complete(client.open(tmp_path / "a.py", KERNEL), "clear(tile, index=i)", "|")
    assert "tile" in items
    assert "sblock" not in items


@pytest.mark.parametrize(
    ("script", "old", "new", "head", "active"),
    [
        (MODULE, HIDDEN, "R.matmul(|", "R.matmul(", "x1: Tensor"),
        (MODULE, HIDDEN, "R.matmul(R.add(x, x), |)", "R.matmul(", "x2: Tensor"),
        (MODULE, HIDDEN, "R.sum(x, keepdims=|", "R.sum(", "keepdims: bool = False"),
        (MODULE, HIDDEN, "R.reshape(x, (4, |", "R.reshape(", "shape"),
        (
            MODULE,
            HIDDEN,
            "R.sum(\n                x,\n                |\n            )",
            "R.sum(",
            "axis",
        ),
        (MODULE, "cls.double(sums)", "cls.double(|", "def double(", "t: R.Tensor((m,)"),
        (MODULE, "T.grid(n, 64)", "T.grid(n, |", "T.grid(", "*extents"),
        (KERNEL, STORE, "T.exp(|", "T.exp(", "x"),
        (KERNEL, "clear(tile, index=i)", "clear(tile, |", "def clear(", "index"),
    ],
    ids=lambda value: value if "|" in value else "",
)
def test_signature_help(open_text, script, old, new, head, active):
    document = open_text(script)
    found = document.ask("signatureHelp", position=typed(document, old, new))
    (signature,) = found["signatures"]
    begin, end = signature["parameters"][found["activeParameter"]]["label"]
    assert signature["label"].startswith(head)
    assert begin >= len(head)
    assert signature["label"][begin:end].startswith(active)


@pytest.mark.parametrize("where", ["def main(|", "def build(|", "R.matmul(x, w)|"])
def test_no_signature_help_outside_calls(open_text, where):
    document = open_text(MODULE)
    assert document.ask("signatureHelp", position=document.position_of(where)) is None
