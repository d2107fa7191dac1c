"""Formatting through the server: whole documents, ranges, and source actions."""

import sys
from pathlib import Path

import pytest
from formatting_support import IMPORTS, block, formatted

sys.path.append(str(Path(__file__).parents[1] / "protocol"))
from client import Client, full_capabilities

OPTIONS = {"tabSize": 4, "insertSpaces": True}
TEXT = IMPORTS + block("""
    @R.function
    def main(x: R.Tensor((2,), "int8")) -> R.Tensor:
      é𝑥: R.Tensor((2,), dtype="int8") = R.abs( x )
      b = é𝑥+x
      c = R.abs( b )
      return  c
""")
TYPE = ': R.Tensor((2,), dtype="int8")'


@pytest.fixture(params=["utf-8", "utf-16"])
def client(binary, tmp_path, request):
    capabilities = full_capabilities(request.param)
    with Client([binary, "server"], tmp_path, capabilities=capabilities) as started:
        yield started


def format_line(document, fragment):
    begin = document.text.index(fragment)
    where = document.range(begin, begin + 1)
    return document.edited(document.ask("rangeFormatting", range=where, options=OPTIONS))


def apply_action(document, kind):
    context = {"diagnostics": [], "only": [f"source.{kind}.tvmscript"]}
    (action,) = document.ask("codeAction", range=document.range(0, 0), context=context)
    return document.edited(action["edit"])


def test_document_is_formatted_as_by_the_command(binary, client, tmp_path):
    document = client.open(tmp_path / "model.py", TEXT)
    expected = formatted(binary, TEXT)
    assert document.edited(document.ask("formatting", options=OPTIONS)) == expected != TEXT
    assert apply_action(document, "format") == expected
    assert client.open(tmp_path / "tidy.py", expected).ask("formatting", options=OPTIONS) == []


def test_edits_cover_only_what_changes(binary, client, tmp_path):
    document = client.open(tmp_path / "model.py", formatted(binary, TEXT).replace("+ x", "+x"))
    (edit,) = document.ask("formatting", options=OPTIONS)
    assert (document.text_in(edit["range"]), edit["newText"]) == ("", " ")


def test_range_keeps_other_statements_and_the_indentation(client, tmp_path):
    document = client.open(tmp_path / "model.py", TEXT)
    assert format_line(document, "+x") == TEXT.replace("+x", " + x")
    assert format_line(document, "import") == TEXT


def test_range_follows_the_annotations_setting(client, tmp_path):
    client.configure({"annotations": "all"})
    document = client.open(tmp_path / "model.py", TEXT)
    assert format_line(document, "+x") == TEXT.replace("b = é𝑥+x", f"b{TYPE} = é𝑥 + x")


def test_actions_change_only_the_statements_that_they_respell(client, tmp_path):
    document = client.open(tmp_path / "model.py", TEXT)
    added = TEXT.replace("b = é𝑥+x", f"b{TYPE} = é𝑥 + x")
    added = added.replace("c = R.abs( b )", f"c{TYPE} = R.abs(b)")
    assert apply_action(document, "addAnnotations") == added
    removed = TEXT.replace(f"{TYPE} = R.abs( x )", " = R.abs(x)")
    assert apply_action(document, "removeAnnotations") == removed
    respelled = TEXT.replace("é𝑥+x", "R.add(é𝑥, x)").replace(', "int8"', ', dtype="int8"')
    assert apply_action(document, "canonicalSpelling") == respelled


def test_half_typed_script_gets_no_edit(client, tmp_path):
    document = client.open(tmp_path / "model.py", TEXT.replace("+x", "+"))
    assert not document.ask("formatting", options=OPTIONS)


def test_action_sees_the_types_after_an_edit(client, tmp_path):
    document = client.open(tmp_path / "model.py", TEXT)
    document.diagnostics()
    document.replace("é𝑥+x", "R.sum(x)")
    assert 'c: R.Tensor((), dtype="int8") = R.abs(b)' in apply_action(document, "addAnnotations")
