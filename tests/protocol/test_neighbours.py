"""Beside other servers, and with clients that can do less."""

import pytest
from protocol.client import full_capabilities
from protocol.samples import problems
from small_scripts import FIXABLE, FIXED, IMPORTS, RIGHT, UNTIDY, WRONG, function_of

HOST = "def build(size):\n    total  =  size\n    return total\n"
OPTIONS = {"tabSize": 4, "insertSpaces": True}
IMPORTER = f"{IMPORTS}from sizes.llama import WIDTH\n{function_of('WIDTH', 3)}"


def without(*paths):
    capabilities = full_capabilities()
    for path in paths:
        *tables, key = path.split("/")
        table = capabilities
        for name in tables:
            table = table[name]
        del table[key]
    return capabilities


@pytest.mark.parametrize(
    "method", ["foldingRange", "documentSymbol", "formatting", "inlayHint", "semanticTokens/full"]
)
def test_a_file_without_scripts_gets_null(open_text, method):
    document = open_text(HOST)
    assert document.ask(method, range=document.range(), options=OPTIONS) is None


@pytest.mark.parametrize("method", ["documentHighlight", "references", "prepareCallHierarchy"])
def test_the_python_beside_a_script_gets_null(open_text, method):
    document = open_text(RIGHT + HOST)
    assert document.ask(method, position=document.position_of("total")) is None
    assert document.ask(method, position=document.position_of("def m|ain"))


def test_a_renamed_folder_is_noticed(editor, write, tmp_path):
    write("sizes/llama.py", "WIDTH = 4\n")
    watchers = editor.wait_for("client/registerCapability")["registrations"][0]["registerOptions"]
    assert {"globPattern": "**/*", "kind": 5} in watchers["watchers"]
    document = editor.open(tmp_path / "a.py", IMPORTER)
    assert problems(document) == ["annotation-mismatch"]
    for old, new, expected in [("sizes", "old", []), ("old", "sizes", ["annotation-mismatch"])]:
        (tmp_path / old).rename(tmp_path / new)
        editor.files_changed(tmp_path / old, tmp_path / new)
        assert problems(document) == expected


def test_a_client_that_watches_no_files_pulls_the_truth(start, write, tmp_path):
    write("sizes/llama.py", "WIDTH = 3\n")
    editor = start(capabilities=without("workspace/didChangeWatchedFiles"))
    document = editor.open(tmp_path / "a.py", IMPORTER)
    assert problems(document) == []
    write("sizes/llama.py", "WIDTH = 40\n")
    assert problems(document) == ["annotation-mismatch"]


def test_a_client_that_watches_no_files_is_told_unasked(start, write, tmp_path):
    write("sizes/llama.py", "WIDTH = 3\n")
    document = start(capabilities={}).open(tmp_path / "a.py", IMPORTER)
    assert document.pushed_diagnostics() == []
    write("sizes/new.py", "WIDTH = 40\n").replace(tmp_path / "sizes/llama.py")
    assert len(document.pushed_diagnostics()) == 1
    write("new.toml", "rules.annotation-mismatch = 'off'").replace(tmp_path / "tvmscript.toml")
    assert document.pushed_diagnostics() == []


def test_a_client_that_cannot_be_told_to_pull_gets_pushes(start, tmp_path):
    editor = start(capabilities=without("workspace/diagnostics"))
    assert "diagnosticProvider" not in editor.capabilities
    document = editor.open(tmp_path / "a.py", WRONG)
    assert len(document.pushed_diagnostics()) == 1
    editor.configure({"rules": {"annotation-mismatch": "off"}})
    assert document.pushed_diagnostics() == []


def test_pushed_settings_hold_until_the_client_has_answered(start, tmp_path):
    editor = start()
    settings = {"tvmscript": {"tvmVersion": "0.25"}}
    editor.notify("workspace/didChangeConfiguration", {"settings": settings})
    document = editor.open(tmp_path / "a.py", RIGHT)
    assert document.ask("tvmscript/status")["tvmVersion"] == "0.25"
    editor.settle()
    assert document.ask("tvmscript/status")["tvmVersion"] == "0.27"


def test_a_client_without_action_literals_gets_commands(start, tmp_path):
    def actions(editor):
        document = editor.open(tmp_path / "a.py", FIXABLE)
        return document, document.ask("codeAction", range=document.range(), context={})

    assert actions(start(capabilities={}))[1] == []
    editor = start(capabilities={"workspace": {"applyEdit": True}})
    document, commands = actions(editor)
    assert {tuple(sorted(each)) for each in commands} == {("arguments", "command", "title")}
    assert commands[0]["command"] in editor.capabilities["executeCommandProvider"]["commands"]
    editor.request("workspace/executeCommand", commands[0])
    assert document.edited(editor.wait_for("workspace/applyEdit")["edit"]) == FIXED


@pytest.mark.parametrize("name", ["ruff.toml", "tvmscript.toml"])
def test_a_save_leaves_an_excluded_file_alone(editor, write, tmp_path, name):
    write(name, "exclude = ['old']")
    document = editor.open(tmp_path / "old/a.py", UNTIDY)
    assert document.ask("formatting", options=OPTIONS | {"onSave": True}) is None
    assert document.edited(document.ask("formatting", options=OPTIONS)) == RIGHT


@pytest.mark.parametrize("name", ["ruff.toml", "tvmscript.toml"])
def test_the_status_names_a_broken_settings_file_until_it_is_mended(editor, write, tmp_path, name):
    path = write(name, "\nline-length = 'wide'")
    document = editor.open(tmp_path / "a.py", UNTIDY)
    assert document.ask("tvmscript/status")["settingsError"].startswith(f"{path.as_posix()}:2: ")
    assert document.ask("formatting", options=OPTIONS) is None
    editor.files_changed(write(name, ""))
    assert "settingsError" not in document.ask("tvmscript/status")
