"""The URIs that editors on Windows send."""

import sys
from pathlib import Path

import pytest
from small_scripts import WRONG

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="is for Windows")

USER = "from sizes import N\n@T.prim_func\ndef f(A: T.Buffer((N,), 'int32')):\n    A[4] = 0\n"


def as_in_vs_code(path):
    uri = path.as_uri()
    return f"file:///{uri[8].lower()}%3A{uri[10:]}"


@pytest.mark.parametrize("uri_of", [Path.as_uri, as_in_vs_code])
def test_the_settings_beside_a_document_are_found(editor, write, uri_of):
    settings = write("é b/tvmscript.toml", "rules.annotation-mismatch = 'warning'")
    [found] = editor.open(uri_of(settings.with_name("a.py")), WRONG).diagnostics()
    assert found["severity"] == 2


def test_an_open_module_is_known_in_any_case(editor, write):
    module = write("Lib/sizes.py", "N = 8\n")
    document = editor.open(write("Lib/a.py", USER))
    assert document.diagnostics() == []
    opened = editor.open(as_in_vs_code(module.parent.with_name("LIB") / "SIZES.py"), "N = 4\n")
    assert [each["code"] for each in document.diagnostics()] == ["index-out-of-bounds"]
    opened.close()
    assert document.diagnostics() == []
