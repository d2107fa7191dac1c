"""A factory follows its callers, open or not, and shows the values that they give."""

from protocol.client import full_capabilities

FACTORY = """\
from tvm.script import tirx as T


def make(n):
    @T.prim_func
    def kernel(A: T.Buffer((n,), "int32"), B: T.Buffer((64,), "int32")):
        for i in range(n):
            B[i] = A[i]

    return kernel
"""
CALLER = "from kernels import make\n\nmake({})\n"


def codes(diagnostics):
    return [diagnostic["code"] for diagnostic in diagnostics]


def test_a_message_points_to_a_caller_that_is_not_open(editor, write):
    caller = write("use.py", CALLER.format(128))
    [diagnostic] = editor.open(write("kernels.py", FACTORY)).diagnostics()
    assert "from the call make(128) on line 3 of use.py" in diagnostic["message"]
    place = diagnostic["relatedInformation"][-1]["location"]
    assert place["uri"] == caller.as_uri()
    assert place["range"]["start"] == {"line": 2, "character": 0}


def test_editing_a_caller_refreshes_the_factory(editor, write):
    caller = editor.open(write("use.py", CALLER.format(64)))
    factory = editor.open(write("kernels.py", FACTORY))
    assert factory.diagnostics() == []
    caller.replace("64", "65")
    editor.wait_for("workspace/diagnostic/refresh")
    assert codes(factory.diagnostics()) == ["index-out-of-bounds"]
    caller.close()
    assert factory.diagnostics() == []


def test_a_file_that_starts_to_call_is_noticed(editor, write):
    caller = editor.open(write("use.py", "pass\n"))
    factory = editor.open(write("kernels.py", FACTORY))
    assert factory.diagnostics() == []
    caller.replace("pass\n", CALLER.format(65))
    assert codes(factory.diagnostics()) == ["index-out-of-bounds"]


def test_callers_on_disk_come_and_go(start, write):
    client = start(capabilities=full_capabilities(pulls_diagnostics=False))
    factory = client.open(write("kernels.py", FACTORY))
    assert factory.pushed_diagnostics() == []
    caller = write("use.py", CALLER.format(65))
    client.files_changed(caller)
    assert codes(factory.pushed_diagnostics()) == ["index-out-of-bounds"]
    caller.unlink()
    client.files_changed(caller)
    assert factory.pushed_diagnostics() == []


def test_editing_the_factory_keeps_its_callers_and_asks_for_no_refresh(editor, write):
    write("use.py", CALLER.format(64))
    factory = editor.open(write("kernels.py", FACTORY))
    assert factory.diagnostics() == []
    editor.received.clear()
    factory.replace("(64,)", "(63,)")
    assert codes(factory.diagnostics()) == ["index-out-of-bounds"]
    assert "workspace/diagnostic/refresh" not in [each["method"] for each in editor.received]


def test_hover_and_hints_show_the_values_of_calls(open_text):
    document = open_text(FACTORY + "\n\nmake(16)\nmake(32)\n")

    def hover(fragment):
        return document.ask("hover", position=document.position_of(fragment))["contents"]["value"]

    assert "16" in hover("range(|n)")
    assert "on line 14" in hover("range(|n)")
    assert "cannot be worked out" not in hover("range(|n)")
    assert "(n,)" in hover("= |A[i]")
    assert "(32,)" in hover("= |A[i]").replace("\\", "")
    document.replace("T.Buffer((n,)", "T.Buffer((n + 1,)")
    assert "(33,)" in hover("= |A[i]").replace("\\", "")
    document.replace("from tvm", "# A note.\nfrom tvm")
    assert "on line 15" in hover("range(|n)")
    hints = document.ask("inlayHint", range=document.range())
    assert [hint["label"] for hint in hints] == [" n = 16 | 32"]


def test_typing_a_parameter_of_the_factory_brings_in_its_values(editor, write):
    text = FACTORY.replace("make(n)", "make(n, shift)") + "\n\nmake(64, 0)\nmake(64, 1)\n"
    factory = editor.open(write("kernels.py", text))
    assert factory.diagnostics() == []
    factory.replace("B[i] =", "B[i + 0] =")
    assert factory.diagnostics() == []
    factory.replace("i + 0", "i + shift")
    [diagnostic] = factory.diagnostics()
    assert "with n=64, shift=1, from the call make(64, 1)" in diagnostic["message"]
    factory.replace("i + shift", "i + 1")
    [diagnostic] = factory.diagnostics()
    assert "shift" not in diagnostic["message"]


def test_each_call_of_a_long_kernel_is_checked_on_whichever_core(editor, write):
    stores = "".join(f"        B[{name}] = {'1 + ' * 200}1\n" for name in "abc")
    text = FACTORY.replace("make(n)", "make(a, b, c, n=4)").replace(
        "        for", stores + "        for"
    )
    calls = ["make(64, 0, 0)", "make(0, 64, 0)", "make(0, 0, 64)"]
    found = editor.open(write("kernels.py", text + "\n".join(calls))).diagnostics()
    assert codes(found) == ["index-out-of-bounds"] * 3
    assert all(call in each["message"] for call, each in zip(calls, found))
