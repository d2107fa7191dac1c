"""Code actions, faded bindings, the printed script, and the switch of each feature."""

import json
import os
import shutil
from pathlib import Path

import pytest

from protocol.client import Client, ResponseError, full_capabilities
from protocol.samples import IMPORTS, KERNEL, MODULE, marked, problems, relax

ROOT = Path(__file__).resolve().parents[2]
SETTINGS = json.loads((ROOT / "editors/vscode/package.json").read_text())["contributes"][
    "configuration"
]["properties"]


def actions(document, fragment=None, only=None):
    """By their titles, for the first `fragment` or the whole text."""
    begin = document.text.index(fragment) if fragment else 0
    where = document.range(begin, begin + len(fragment) if fragment else None)
    context = {"diagnostics": []} | ({"only": [only]} if only else {})
    found = document.ask("codeAction", range=where, context=context)
    return {action["title"]: action for action in found}


def faded(document):
    hints = [each for each in document.diagnostics() if each.get("tags") == [1]]
    return marked(document, [hint["range"] for hint in hints])


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ("(batch, 64)", "(batch, 32)", "(batch, 32)"),
        ("R.matmul", "R.matmull", "matmull"),
        ("(hidden, axis", "(hiden, axis", "hiden"),
        ("axis=-1", "axes=-1", "axes"),
        ("        cls = Net\n", "", "cls.row_sum"),
        ("R.output(sums)", "R.output(act)", "(sums)"),
        ("T.sblock", "T.block", "T.block"),
    ],
)
def test_the_preferred_fix_mends_the_script(editor, open_text, old, new, place):
    editor.configure({"tvmVersion": "0.27"})
    document = open_text(MODULE.replace(old, new))
    assert problems(document) != []
    (fix,) = [each for each in actions(document, place, "quickfix").values() if each["isPreferred"]]
    assert problems(open_text(document.edited(fix["edit"]))) == []


@pytest.mark.parametrize("comment", ["", "  # noqa", "  # tvmscript: ignore[unknown-dtype]"])
def test_a_rule_can_be_ignored_on_its_line(open_text, comment):
    document = open_text(relax(f"y = R.expp(x){comment}", "return y"))
    action = actions(document, "expp")["Ignore unknown-name on this line"]
    text = document.edited(action["edit"])
    assert text.count("tvmscript: ignore") == 1
    assert problems(open_text(text)) == []


def test_all_safe_fixes_at_once(editor, open_text):
    editor.configure({"tvmVersion": "0.27"})
    document = open_text(MODULE.replace("T.sblock", "T.block").replace("out_ty", "out_sinfo"))
    (action,) = actions(document, only="source.fixAll").values()
    assert document.edited(action["edit"]) == MODULE


def test_a_source_action_waits_to_be_resolved(binary, tmp_path):
    capabilities = full_capabilities()
    capabilities["textDocument"]["codeAction"]["resolveSupport"] = {"properties": ["edit"]}
    settings = {"tvmVersion": "0.27"}
    with Client([binary, "server"], capabilities=capabilities, settings=settings) as client:
        document = client.open(tmp_path / "net.py", MODULE.replace("T.sblock", "T.block"))
        action = actions(document)["TVMScript: Apply all safe fixes"]
        assert "edit" not in action
        assert document.edited(client.request("codeAction/resolve", action)["edit"]) == MODULE


def test_one_annotation_is_added_and_removed(open_text):
    document = open_text(MODULE)
    added = document.edited(actions(document, "R.matmul")["Add type annotation"]["edit"])
    annotation = ': R.Tensor((batch, 64), dtype="float16")'
    assert added == MODULE.replace("hidden = ", f"hidden{annotation} = ")
    document = open_text(added)
    assert (
        document.edited(actions(document, "R.matmul")["Remove type annotation"]["edit"]) == MODULE
    )


@pytest.mark.parametrize("annotation", ["R.Tensor(ndim=2)", 'R.Tensor((4, 9), "float32")'])
def test_an_annotation_that_says_something_else_stays(open_text, annotation):
    document = open_text(relax(f"y: {annotation} = R.exp(x)", "return y"))
    assert actions(document, "R.exp", "refactor") == {}


def test_no_actions_in_plain_python(open_text):
    assert actions(open_text("import os\nx  =  1\n")) == {}
    assert actions(open_text(MODULE), "def build") == {}


def test_a_moving_cursor_does_not_rewrite_the_whole_file(open_text):
    document = open_text(MODULE)
    context = {"diagnostics": [], "triggerKind": 2}
    found = document.ask("codeAction", range=document.range(), context=context)
    assert {action["kind"] for action in found} == {"refactor.rewrite"}


def test_unused_bindings_fade(open_text):
    lines = ["y = R.exp(x)", "y = R.abs(x)", "_z = R.exp(x)", "w = R.exp(x)", "return y"]
    assert faded(open_text(relax(*lines))) == ["«y» = R.exp(x)", "«w» = R.exp(x)"]
    assert faded(open_text(KERNEL.replace("T.exp(scaled)", "1.0"))) == [
        "«scaled» = X[row, i] * SCALE"
    ]


def test_a_binding_of_a_macro_fades_only_while_no_expansion_reads_it(open_text):
    macros = (
        "@T.macro(hygienic=False)\ndef show():\n    T.evaluate(v)\n"
        "@T.macro\ndef rest():\n    T.evaluate(0)\n"
        "@T.macro\ndef step(A, then):\n    v = A[0]\n    then()\n"
    )
    kernel = '@T.prim_func\ndef {}(A: T.Buffer((4,), "int32")):\n    {}\n'
    first = kernel.format("first", "idle = A[1]\n    step(A, rest)")
    document = open_text(IMPORTS + macros + first + kernel.format("second", "A[0] = 1"))
    assert faded(document) == ["«v» = A[0]", "«idle» = A[1]"]
    document.replace("A[0] = 1", "step(A, show)")
    assert faded(document) == ["«idle» = A[1]"]


@pytest.mark.parametrize(
    "script",
    [
        MODULE,
        KERNEL,
        relax("y = R.exp(x)", "z = R.add(y,", "return x"),
        relax("y = R.exp(x)  # tvmscript: ignore[unused-binding]", "return x"),
        "# tvmscript: ignore-file\n" + relax("y = R.exp(x)", "return x"),
        IMPORTS + '@T.prim_func\ndef f(A: T.Buffer((4,), "int32")):\n'
        "    v = A[0]\n    if False:\n        A[1] = v\n",
    ],
    ids=["module", "kernel", "broken line", "ignored", "ignored file", "dead branch"],
)
def test_what_does_not_fade(open_text, script):
    assert faded(open_text(script)) == []


@pytest.mark.skipif("TVMSCRIPT_LAUNCHER" in os.environ, reason="a copy would start the original")
def test_diagnostics_link_to_the_installed_manual(binary, tmp_path):
    rules = tmp_path / "share/doc/tvmscript/html/rules"
    rules.mkdir(parents=True)
    (tmp_path / "bin").mkdir()
    with Client([shutil.copy(binary, tmp_path / "bin"), "server"]) as client:
        (found,) = client.open(tmp_path / "a.py", relax("return R.expp(x)")).diagnostics()
    assert found["codeDescription"] == {"href": (rules / "unknown-name.html").as_uri()}


def test_the_script_at_the_cursor_is_printed(open_text):
    document = open_text(MODULE + relax("return x + x").removeprefix(IMPORTS))
    text = document.ask("tvmscript/print", position=document.position_of("x + x"))["text"]
    assert "R.add(x, x)" in text
    assert "row_sum" not in text
    with pytest.raises(ResponseError, match="width"):
        open_text(KERNEL).ask("tvmscript/print")


def test_migration_gives_edits_and_what_is_left(open_text):
    body = 'def f(A: T.Buffer((1,), "int32")):\n    with T.block("b"):\n'
    left = 'p = T.allocate_const([1], "int32", [1])'
    document = open_text(f"@T.prim_func\n{body}        {left}\n        T.evaluate(p)\n")
    found = document.ask("tvmscript/migrate", to="0.27")
    assert 'T.sblock("b")' in document.edited(found["edit"])
    assert [document.text_in(each["range"]) in left for each in found["unconverted"]] == [True]
    assert open_text(MODULE).ask("tvmscript/migrate", to="0.27") == {
        "edit": None,
        "unconverted": [],
    }
    with pytest.raises(ResponseError, match='"0.27", not "27"'):
        document.ask("tvmscript/migrate", to="27")


def answer_of(document, feature):
    at = {"position": document.position_of("cls.|double")}
    whole = {"range": document.range()}
    method, params = {
        "call-hierarchy": ("prepareCallHierarchy", at),
        "code-actions": ("codeAction", whole | {"context": {"diagnostics": []}}),
        "completion": ("completion", at),
        "definition": ("definition", at),
        "diagnostics": ("diagnostic", {}),
        "folding": ("foldingRange", {}),
        "formatting": ("formatting", {"options": {"tabSize": 4, "insertSpaces": True}}),
        "highlights": ("documentHighlight", at),
        "hover": ("hover", at),
        "inlay-hints": ("inlayHint", whole),
        "references": ("references", at | {"context": {"includeDeclaration": True}}),
        "rename": ("rename", at | {"newName": "twice"}),
        "selection-ranges": ("selectionRange", {"positions": [at["position"]]}),
        "semantic-tokens": ("semanticTokens/full", {}),
        "signature-help": ("signatureHelp", {"position": document.position_of("double(|sums")}),
        "symbols": ("documentSymbol", {}),
        "unused-bindings": ("diagnostic", {}),
    }[feature]
    found = document.ask(method, **params)
    return found["items"] if method == "diagnostic" else found


@pytest.mark.parametrize("feature", SETTINGS["tvmscript.features"]["properties"])
def test_each_feature_has_its_own_switch(editor, open_text, feature):
    document = open_text(MODULE.replace("return out", "idle  =  R.exp(x)\n        return out"))
    assert answer_of(document, feature)
    editor.configure({"features": {feature: False}})
    assert not answer_of(document, feature)
    assert answer_of(document, "definition" if feature == "hover" else "hover")
    editor.configure({})
    assert answer_of(document, feature)


def test_the_server_takes_every_setting_of_the_extension(editor, open_text):
    document = open_text(MODULE)
    for key, schema in SETTINGS.items():
        for value in [schema["default"], *schema.get("enum", [])]:
            for name in reversed(key.split(".")[1:]):
                value = {name: value}
            editor.configure(value)
    assert [each for each in editor.received if each["method"] == "window/showMessage"] == []
    editor.configure({"hintStile": "full"})
    assert "hint-style" in editor.wait_for("window/showMessage")["message"]
    assert problems(document) == []


@pytest.mark.parametrize(("extent", "expected"), [(1, []), (2, ["«u» = T.axis.spatial(2, i)"])])
def test_an_axis_of_one_turn_does_not_fade(open_text, extent, expected):
    kernel = (
        '@T.prim_func(s_tir=True)\ndef f(A: T.Buffer((4,), "int32")):\n'
        f'    for i, j in T.grid({extent}, 4):\n        with T.sblock("fill"):\n'
        f"            u = T.axis.spatial({extent}, i)\n"
        "            v = T.axis.spatial(4, j)\n            A[v] = 0\n"
    )
    assert faded(open_text(IMPORTS + kernel)) == expected
