"""`summary`: counts, sizes and kernels."""

import pytest
from dump_commands import CLASSIFIER, CONSTRUCTS, edited, function, line_of


def named(summary, name):
    return next(each for each in summary["functions"] if each["name"] == name)


def counts(entries):
    return {entry["name"]: entry["count"] for entry in entries}


def test_operators_and_sizes(tool):
    summary = tool.json("summary", CLASSIFIER, "--bind", "n=100")
    main = named(summary, "main")
    assert (summary["bound_symbols"], summary["unbound_symbols"]) == ({"n": 100}, [])
    assert main["operators"][:2] == [
        {"name": "R.matmul", "count": 3, "line": line_of(CLASSIFIER, "product =")},
        {"name": "R.add", "count": 2, "line": line_of(CLASSIFIER, "biased =")},
    ]
    assert main["bindings"] == 13
    assert main["parameter_bytes"] == 4 * (800 + 128 + 16 + 256 + 32)
    assert main["largest_tensors"][0] == {
        "name": "product", "line": line_of(CLASSIFIER, "product ="), "type": "f32[n, 16]",
        "bytes": 6400, "parameter": False, "count": 4,
    }  # fmt: skip
    assert (main["peak_bytes"], main["peak_line"]) == (12800, line_of(CLASSIFIER, "biased ="))


@pytest.mark.parametrize(
    ("statements", "tensors"),
    [
        (["a = R.exp(x)", "b = R.exp(a)", "c = R.exp(b)"], 2),
        (["a = R.exp(x)", "b = R.exp(a)", "c = R.exp(b)", "d = R.add(a, c)"], 3),
        (["a = R.exp(x)", "t = (a, x)", "b = t[0]", "c = b"], 1),
        # A tuple that is returned keeps its fields, and an item only its own.
        (["a = R.exp(x)", "t = (a,)", "b = R.exp(y)", "c = R.exp(b)", "u = (t, c)"], 3),
        (["t = (R.exp(x), R.exp(y))", "a = t[0]", "b = R.exp(a)", "c = R.exp(b)"], 2),
        (["a = R.exp(x)", 'b = R.match_cast(a, R.Tensor((4, 4), "float32"))'], 1),
        (["a = R.exp(x)", 'b = R.memory.view(a, R.shape([16]), R.dtype("float32"))'], 1),
        (
            [
                "a = R.exp(x)",
                'b = R.call_inplace_packed("f", a, inplace_indices=[0], '
                'ty_args=R.Tensor((4, 4), "float32"))',
            ],
            1,
        ),
    ],
)
def test_peak_counts_each_tensor_once(tool, statements, tensors):
    assert named(tool.json("summary", function(*statements)), "main")["peak_bytes"] == 64 * tensors


def test_calls_and_kernels(tool):
    summary = tool.json("summary", CONSTRUCTS)
    main, staged = named(summary, "main"), named(summary, "staged")
    assert counts(main["kernel_calls"]) == {"staged": 1}
    assert counts(main["other_calls"]) == {"helper": 1}
    assert counts(main["operators"])["R.tanh"] == 1
    assert main["unsized_tensors"] == 1
    assert (staged["calls"], staged["parameter_bytes"], staged["peak_bytes"]) == (1, 64, 16)
    assert staged["peak_line"] == line_of(CONSTRUCTS, "scratch =")
    assert [[k["name"] for k in same] for same in summary["identical_kernels"]] == [
        ["double", "twice"]
    ]
    assert summary["uncalled_kernels"] == [
        {"name": "twice", "line": line_of(CONSTRUCTS, "def twice")}
    ]


LAUNCHED = """@T.prim_func(s_tir=True)
def flip(a: T.handle):
    n = T.int32()
    A = T.match_buffer(a, (n, 8, 32), "float32")
    staged = T.sblock_alloc_buffer((n, 8, 32), "float32", scope="shared")
    held = T.sblock_alloc_buffer((n, 8, 32), "float32", scope="local")
    for b in T.thread_binding(n, thread="blockIdx.x"):
        for y in T.thread_binding(8, thread="threadIdx.y"):
            for x in T.thread_binding(32, thread="threadIdx.x"):
                staged[b, y, x] = A[b, y, x]
                held[b, y, x] = staged[b, y, 31 - x]
                A[b, y, x] = held[b, y, x]
"""


def test_launches_and_memory_by_scope(tool):
    flip = named(tool.json("summary", LAUNCHED), "flip")
    assert flip["launches"] == [{"line": 7, "grid": ["n"], "cluster": [], "threads": [32, 8]}]
    assert flip["memory_by_scope"] == [
        {"scope": "local", "bytes": 4, "exact": True},
        {"scope": "shared", "bytes": 1024, "exact": True},
    ]
    assert "n blocks of 32 x 8 threads  4 bytes local, 1 KiB shared" in tool.text(
        "summary", LAUNCHED
    )


def test_one_number_sets_kernels_apart(tool):
    model = edited(CONSTRUCTS, ("source[y, x] * T.float32(2)", "source[y, x] * T.float32(3)"))
    assert tool.json("summary", model)["identical_kernels"] == []


def test_text_says_what_it_assumes(tool):
    text = tool.text("summary", CONSTRUCTS, "--bind", "past=7")
    assert text.startswith("Sizes are for past=7, fresh=1 (not bound), kept=1 (not bound).\n")
    assert "Not counted: 1 tensor of unknown size" in text
    assert f"Never called: twice (line {line_of(CONSTRUCTS, 'def twice')})" in text


def test_wrong_bindings(tool):
    done = tool.run("summary", "-", "--bind", "m=4", text=CLASSIFIER)
    assert (done.returncode, done.stderr) == (0, "warning: no size in - depends on m\n")
    assert "whole number from 0 up, not -4" in tool.refusal("summary", CLASSIFIER, "--bind", "n=-4")
    assert "name=value" in tool.refusal("summary", CLASSIFIER, "--bind", "n")


def test_a_size_past_all_memory_is_unknown(tool):
    main = named(tool.json("summary", CLASSIFIER, "--bind", f"n={2**62}"), "main")
    assert main["unsized_tensors"] > 0 and 0 < main["peak_bytes"] < 2**53


@pytest.mark.parametrize("command", ["summary", "graph"])
def test_line_ends_and_marks_make_no_difference(tool, command):
    untidy = "\ufeff" + CONSTRUCTS.replace("    ", "\t").replace("\n", "\r\n").rstrip()
    assert tool.text(command, untidy) == tool.text(command, CONSTRUCTS)


def test_lines_are_those_of_a_document(tool):
    page = tool.write("page.md", f"# Title\n\n```python\n{CLASSIFIER}```\n")
    assert f"main (line {line_of(CLASSIFIER, 'def main') + 3})" in tool.run("summary", page).stdout


def test_files_that_cannot_be_summed_up(tool, tmp_path):
    broken = edited(CLASSIFIER, ("R.nn.relu(biased)", "R.nn.relu(biased"))
    assert f":{line_of(broken, 'hidden =')}: syntax error" in tool.refusal("summary", broken)
    assert "syntax error" in tool.refusal("summary", "# tvmscript: ignore-file\n" + broken)
    broken = edited(CLASSIFIER, ("@I.ir_module", "@wrapped(1 2)\n@I.ir_module"))
    assert f":{line_of(broken, '@wrapped')}: syntax error" in tool.refusal("summary", broken)
    assert "no module or function" in tool.refusal("summary", "x = 1\n")
    assert "is a folder" in tool.run("summary", tmp_path).stderr


def planned(*statements):
    return function(*statements, result="x").replace("@R.function", "@R.function(pure=False)")


def test_planned_bytes_are_those_of_the_storage_and_the_results(tool):
    model = planned(
        's = R.memory.alloc_storage(R.shape([8192]), 0, R.str("global"), R.dtype("float32"))',
        'a = R.memory.alloc_tensor(s, 0, R.shape([4]), R.dtype("float32"), 0)',
        'b = R.builtin.alloc_tensor(R.shape([5]), R.dtype("float16"), 0)',
    )
    assert tool.json("summary", model)["functions"][0]["planned_bytes"] == 8192 + 10
    assert "Planned storage: 8.01 KiB" in tool.text("summary", model)
    assert tool.json("summary", CLASSIFIER)["functions"][0]["planned_bytes"] is None


def test_a_symbol_counts_as_its_upper_bound_unless_it_is_bound(tool):
    bound = '        R.func_attr({"tir_var_upper_bound": {"n": 64}})\n        with R.dataflow'
    model = CLASSIFIER.replace("        with R.dataflow", bound, 1)
    summary = tool.json("summary", model)
    assert (summary["upper_bounds"], summary["unbound_symbols"]) == ({"n": 64}, [])
    for size, flags in [(64, []), (8, ["--bind", "n=8"])]:
        expected = tool.json("summary", CLASSIFIER, "--bind", f"n={size}")["functions"][0]
        found = tool.json("summary", model, *flags)["functions"][0]
        assert found["peak_bytes"] == expected["peak_bytes"]
