"""Documents, their diagnostics, and what else bears on them: settings and imported files."""

import json

import pytest
from protocol.client import full_capabilities
from small_scripts import IMPORTS, OLD_KERNEL, RIGHT, UNTIDY, WRONG, function_of

SILENCE = {"rules": {"annotation-mismatch": "off"}}
IMPORTER = f"{IMPORTS}from sizes import WIDTH\n{function_of('WIDTH', 3)}"


def codes(diagnostics):
    return [each["code"] for each in diagnostics]


def pushing():
    return full_capabilities(pulls_diagnostics=False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_positions_are_in_the_agreed_encoding(start, encoding, line_end):
    client = start(capabilities=full_capabilities(encoding))
    assert client.capabilities["positionEncoding"] == encoding
    text = "\ufeff" + RIGHT.replace(" y", " é𝐲").replace("\n", line_end)
    document = client.open("untitled:a", text)
    three = text.index('3), "float32") =')
    document.change((three, three + 1, "45"), (1, 1, f"'😀'{line_end}"))
    [found] = document.diagnostics()
    assert document.text_in(found["range"]) == "45"


def test_utf16_is_the_default(start):
    assert start(capabilities={}).capabilities["positionEncoding"] == "utf-16"
    assert start(capabilities=full_capabilities("ebcdic")).encoding == "utf-16"


def test_a_change_may_give_the_whole_text(start):
    document = start().open("untitled:a", RIGHT)
    document.send_changes([{"text": ""}, {"text": WRONG}])
    assert codes(document.diagnostics()) == ["annotation-mismatch"]


def test_a_position_past_an_end_means_that_end(start):
    document = start().open("untitled:a", RIGHT)
    far = {"line": 6, "character": 2**31 - 1}
    beyond = {"line": 99, "character": 0}
    document.send_changes(
        [
            {"range": {"start": far, "end": far}, "text": "; z = nothing"},
            {"range": {"start": beyond, "end": beyond}, "text": function_of(3, 4)},
        ]
    )
    assert [each["range"]["start"]["line"] for each in document.diagnostics()] == [6, 10]
    assert document.ask("hover", position=beyond) is None


def test_half_a_surrogate_pair_does_not_lose_the_change(start):
    client = start()
    document = client.open("untitled:a", RIGHT)
    change = {"text": WRONG.replace("    y:", "    '\ud83d😀\\ud83d'; y:")}
    params = {"textDocument": {"uri": document.uri, "version": 2}, "contentChanges": [change]}
    message = {"jsonrpc": "2.0", "method": "textDocument/didChange", "params": params}
    client.send_body(json.dumps(message).encode())
    mismatch = document.diagnostics()[-1]
    assert mismatch["range"]["start"] == {"line": 6, "character": 20 + 13}


def test_diagnostics_are_pushed_for_the_latest_version_and_cleared_on_close(start):
    client = start(capabilities=pushing())
    document = client.open("untitled:a", WRONG)
    [found] = document.pushed_diagnostics()
    assert (found["severity"], found["source"]) == (1, "tvmscript")
    assert document.text_in(found["relatedInformation"][0]["location"]["range"]).startswith("R.add")
    for size in range(5, 30):
        document.replace(f"(2, {size - 1})", f"(2, {size})")
    assert "as 29," in document.pushed_diagnostics()[0]["message"]
    document.close()
    cleared = client.wait_for("textDocument/publishDiagnostics", lambda it: "version" not in it)
    assert cleared == {"uri": document.uri, "diagnostics": []}
    assert document.diagnostics() == []


def test_a_client_that_pulls_is_not_pushed_to(start):
    client = start()
    assert len(client.open("untitled:a", WRONG).diagnostics()) == 1
    client.settle()
    assert "textDocument/publishDiagnostics" not in [each["method"] for each in client.received]


def test_the_editors_settings_take_effect_at_once(start):
    client = start()
    document = client.open("untitled:a", WRONG)
    client.configure({"rules": {"annotation-mismatch": "warning"}})
    client.wait_for("workspace/diagnostic/refresh")
    assert [each["severity"] for each in document.diagnostics()] == [2]
    client.configure({})
    assert [each["severity"] for each in document.diagnostics()] == [1]


def test_settings_from_a_client_that_cannot_be_asked(start):
    client = start(capabilities={}, options={"settings": SILENCE})
    document = client.open("untitled:a", WRONG)
    assert document.pushed_diagnostics() == []
    settings = {"tvmscript": {"rules": {"annotation-mismatch": "error"}}, "other": {"a": 1}}
    client.notify("workspace/didChangeConfiguration", {"settings": settings})
    assert codes(document.pushed_diagnostics()) == ["annotation-mismatch"]


def test_flags_go_before_the_editor_and_the_editor_before_files(start, write):
    write("tvmscript.toml", 'tvm-version = "0.24"')
    path = write("a.py", OLD_KERNEL)

    def version(*flags, settings=None):
        return start(*flags, settings=settings).open(path).ask("tvmscript/status")["tvmVersion"]

    assert version() == "0.24"
    assert version(settings={"tvmVersion": "0.25"}) == "0.25"
    assert version("--tvm-version", "0.26", settings={"tvmVersion": "0.25"}) == "0.26"


def test_each_folder_has_its_own_settings(start, write):
    paths = [write("quiet one/a.py", WRONG), write("loud/a.py", WRONG)]
    folder = {"uri": paths[0].parent.as_uri(), "name": "quiet"}
    client = start(settings=lambda uri: SILENCE if uri == folder["uri"] else {})
    documents = [client.open(path) for path in paths]
    for added, removed, counts in [([folder], [], [0, 1]), ([], [folder], [1, 1])]:
        event = {"added": added, "removed": removed}
        client.notify("workspace/didChangeWorkspaceFolders", {"event": event})
        client.settle()
        assert [len(document.diagnostics()) for document in documents] == counts


def test_a_wrong_setting_of_the_editor_is_named_and_spares_the_others(start):
    client = start(settings={"lineLenght": 3} | SILENCE)
    assert "did you mean `line-length`" in client.wait_for("window/showMessage")["message"]
    assert client.open("untitled:a", WRONG).diagnostics() == []


def test_a_settings_file_takes_effect_at_once(start, write):
    client = start(capabilities=pushing())
    [registration] = client.wait_for("client/registerCapability")["registrations"]
    assert {"globPattern": "**/tvmscript.toml"} in registration["registerOptions"]["watchers"]
    document = client.open(write("a.py", WRONG))
    assert len(document.pushed_diagnostics()) == 1
    settings = write("tvmscript.toml", 'rules.annotation-mismatch = "off"')
    client.files_changed(settings)
    assert document.pushed_diagnostics() == []
    settings.unlink()
    client.files_changed(settings)
    assert len(document.pushed_diagnostics()) == 1


def test_a_wrong_settings_file_is_named_each_time_it_breaks_and_stops_formatting(start, write):
    client = start()
    document = client.open(write("a.py", UNTIDY))
    for _ in range(2):
        client.files_changed(write("tvmscript.toml", "line-length = 'wide'"))
        assert "tvmscript.toml:1" in client.wait_for("window/showMessage")["message"]
        assert document.ask("formatting", options={}) is None
        client.files_changed(write("tvmscript.toml", ""))
        assert document.edited(document.ask("formatting", options={})) == RIGHT


def test_a_helper_on_disk_updates_its_importers(start, write):
    client = start(capabilities=pushing())
    document = client.open(write("a.py", IMPORTER))
    assert document.pushed_diagnostics() == []
    client.files_changed(
        write("sizes.py", "from base import WIDTH\n"), write("base.py", "WIDTH = 4")
    )
    assert codes(document.pushed_diagnostics()) == ["annotation-mismatch"]
    client.files_changed(write("base.py", "WIDTH = 3"))
    assert document.pushed_diagnostics() == []


def test_an_open_helper_stands_in_for_its_file_until_it_is_closed(start, write):
    client = start()
    helper = client.open(write("sizes.py", "WIDTH = 3\n"))
    document = client.open(write("a.py", IMPORTER))
    assert document.diagnostics() == []
    helper.replace("3", "4")
    client.wait_for("workspace/diagnostic/refresh")
    assert codes(document.diagnostics()) == ["annotation-mismatch"]
    helper.close()
    assert document.diagnostics() == []
