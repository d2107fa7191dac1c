"""Notebook sync, and buffers of Markdown and reST."""

from functools import partial

import pytest
from protocol.client import Document
from small_scripts import FUNCTION, IMPORTS, MODULE, function_of, markdown, restructured_text

CODE, MARKUP = 2, 1
UNTIDY = FUNCTION.replace("R.add(x, x)", "R.add( x,\n  x )")


class Cell(Document):
    def __init__(self, notebook, text, language="python"):
        notebook.made += 1
        self.notebook, self.client, self.language = notebook, notebook.client, language
        self.uri, self.text, self.version = f"cell:a.ipynb#{notebook.made}", text, 1

    def item(self):
        return {"uri": self.uri, "languageId": self.language, "version": 1, "text": self.text}

    def entry(self):
        return {"kind": MARKUP if self.language == "markdown" else CODE, "document": self.uri}

    def send_changes(self, changes):
        self.version += 1
        identifier = {"uri": self.uri, "version": self.version}
        self.notebook.change(textContent=[{"document": identifier, "changes": changes}])


class Notebook:
    def __init__(self, client, path, *texts):
        self.client, self.identifier, self.made = client, {"uri": path.as_uri(), "version": 1}, 0
        self.cells = [Cell(self, text) for text in texts]
        entries = [cell.entry() for cell in self.cells]
        self.notify(
            "didOpen",
            notebookDocument=self.identifier | {"notebookType": "jupyter", "cells": entries},
            cellTextDocuments=[cell.item() for cell in self.cells],
        )

    def notify(self, method, **params):
        params = {"notebookDocument": self.identifier} | params
        self.client.notify(f"notebookDocument/{method}", params)

    def change(self, **cells):
        self.notify("didChange", change={"cells": cells})

    def splice(self, start, count, *added):
        removed = self.cells[start : start + count]
        self.cells[start : start + count] = added
        array = {"start": start, "deleteCount": count, "cells": [cell.entry() for cell in added]}
        opened = [cell.item() for cell in added if cell not in removed]
        closed = [{"uri": cell.uri} for cell in removed if cell not in added]
        self.change(structure={"array": array, "didOpen": opened, "didClose": closed})


@pytest.fixture
def notebook(start, tmp_path):
    return partial(Notebook, start(), tmp_path / "a.ipynb")


def wait_until_cleared(cell):
    cleared = {"uri": cell.uri, "diagnostics": []}
    return cell.client.wait_for("textDocument/publishDiagnostics", lambda it: it == cleared)


def test_an_edit_to_one_cell_reaches_the_others(notebook):
    cells = notebook(f"!ls\n{IMPORTS}", "WIDTH = 3", function_of("WIDTH", 3)).cells
    _, constant, script = cells
    assert script.client.capabilities["notebookDocumentSync"]["notebookSelector"]
    assert script.pushed_diagnostics() == []
    constant.replace("3", "4")
    [found] = script.pushed_diagnostics()
    assert script.text_in(found["range"]) == "3"
    assert [cell.diagnostics() for cell in cells] == [[], [], [found]]


def test_cells_come_move_and_go(notebook):
    book = notebook(IMPORTS, function_of("WIDTH", 3))
    script = book.cells[1]

    def codes():
        return [each["code"] for each in script.diagnostics()]

    assert codes() == ["undefined-name"]
    book.splice(1, 0, Cell(book, "WIDTH = 3", "markdown"), Cell(book, "WIDTH = 3", "sql"))
    assert codes() == ["undefined-name"]
    constant = Cell(book, "WIDTH = 4")
    book.splice(1, 2, constant)
    book.splice(0, 2, constant, book.cells[0])
    assert codes() == ["annotation-mismatch"]
    book.change(data=[constant.entry() | {"kind": MARKUP}])
    assert codes() == ["undefined-name"]
    book.splice(0, 3)
    wait_until_cleared(script)
    assert script.diagnostics() == []


def test_closing_clears_each_cell(notebook):
    book = notebook(function_of(3, 4), function_of(3, 5))
    assert all(cell.pushed_diagnostics() for cell in book.cells)
    book.notify("didClose", cellTextDocuments=[{"uri": cell.uri} for cell in book.cells])
    assert all(wait_until_cleared(cell) for cell in book.cells)


def test_a_change_that_does_not_fit_is_logged_and_changes_nothing(notebook):
    book = notebook(function_of(3, 4))
    book.change(structure={"array": {"start": 1, "deleteCount": 1}})
    assert "no such cells" in book.client.wait_for("window/logMessage")["message"]
    assert len(book.cells[0].diagnostics()) == 1


def test_answers_keep_to_their_cell(notebook):
    other = UNTIDY.replace("main", "other")
    _, script, _ = notebook(other, UNTIDY.removesuffix("\n"), other).cells
    alone = script.client.open("untitled:alone", script.text)
    at_y, everywhere = {"position": script.position_of("y:")}, {"range": script.range()}
    for method, params in [
        ("hover", at_y),
        ("documentHighlight", at_y),
        ("prepareRename", at_y),
        ("documentSymbol", {}),
        ("foldingRange", {}),
        ("semanticTokens/full", {}),
        ("semanticTokens/range", everywhere),
        ("selectionRange", {"positions": [at_y["position"]]}),
        ("completion", {"position": script.position_of("R.ad|d")}),
    ]:
        assert script.ask(method, **params) == alone.ask(method, **params) is not None, method
    assert script.edited(script.ask("formatting", options={})) == FUNCTION.removesuffix("\n")
    assert script.edited(script.ask("rename", newName="z", **at_y)).endswith("return z")


def test_a_definition_may_lie_in_another_cell(notebook):
    constant, script = notebook("\nWIDTH = 3", function_of("WIDTH", 3)).cells
    found = script.ask("definition", position=script.position_of("WIDTH"))
    assert found["uri"] == constant.uri and constant.text_in(found["range"]) == "WIDTH"


@pytest.mark.parametrize(
    ("uri", "language", "host"),
    [
        ("untitled:a", "markdown", markdown),
        ("untitled:a.md", "unknown", partial(markdown, margin="> ")),
        ("untitled:a", "restructuredtext", restructured_text),
    ],
)
def test_a_document_is_served_in_its_own_positions(start, uri, language, host):
    fixable = MODULE.replace("        cls = Pair\n", "")
    document = start().open(uri, host(IMPORTS, UNTIDY, fixable), language)
    [found] = document.diagnostics()
    assert document.text_in(found["range"]) == "cls"
    assert document.ask("hover", position=document.position_of("Don't")) is None
    hover = document.ask("hover", position=document.position_of("y:"))
    assert document.text_in(hover["range"]) == "y"

    assert document.edited(document.ask("formatting", options={})) == host(
        IMPORTS, FUNCTION, fixable
    )
    for kind in ["quickfix", "source.fixAll"]:
        context = {"diagnostics": [], "only": [kind]}
        action = document.ask("codeAction", range=found["range"], context=context)[0]
        assert document.edited(action["edit"]) == host(IMPORTS, UNTIDY, MODULE)


def test_a_block_counts_once_it_is_python(start):
    document = start().open("untitled:a", markdown(function_of(3, 4), info="text"), "markdown")
    assert document.diagnostics() == []
    document.replace("text", "python")
    assert len(document.diagnostics()) == 1
