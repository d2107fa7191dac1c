"""Asks for every feature at every token, and holds each answer to the protocol and the text."""

import re
from collections import Counter

from protocol.client import LINE_END
from protocol.samples import semantic_tokens

TOKEN = re.compile(r"\w+|[^\w\s]")
FRESH = "fresh_näme"
FORMATTING = {"options": {"tabSize": 4, "insertSpaces": True}}


class Sweep:
    """Of one open document, whose positions count in UTF-16. Its text is the same afterwards."""

    def __init__(self, document):
        self.document = document
        self.counts = Counter()
        self.measure()

    def measure(self):
        lines = LINE_END.split(self.document.text)
        self.widths = [len(line.encode("utf-16-le")) // 2 for line in lines]

    def set_text(self, text):
        self.document.text = text
        self.document.send_changes([{"text": text}])
        self.measure()

    def check_places(self, answer):
        """Every position in the answer lies in the text, and every range runs forwards."""
        if isinstance(answer, list):
            for item in answer:
                self.check_places(item)
        elif (
            not isinstance(answer, dict)
            or answer.get("uri", self.document.uri) != self.document.uri
        ):
            return
        elif "character" in answer:
            assert answer["character"] <= self.widths[answer["line"]], answer
        else:
            if "start" in answer:
                start, end = (
                    (answer[key]["line"], answer[key]["character"]) for key in ("start", "end")
                )
                assert start <= end, answer
            self.check_places(
                [value for value in answer.values() if isinstance(value, dict | list)]
            )

    def ask_all(self, requests):
        """An error in place of an answer raises."""
        started = [self.document.start(method, **params) for method, params in requests.items()]
        answers = {}
        for (method, params), request_id in zip(requests.items(), started):
            try:
                answers[method] = answer = self.document.client.result(request_id)
                if method == "completion" and answer:
                    answer = [item["textEdit"] for item in answer["items"] if "textEdit" in item][
                        :1
                    ]
                self.check_places(answer)
            except Exception as error:
                error.add_note(f"{method} {params} in {self.document.uri}")
                raise
        self.counts["requests"] += len(requests)
        return answers

    def ask_about_document(self):
        whole = {"range": self.document.range()}
        answers = self.ask_all(
            {
                "diagnostic": {},
                "inlayHint": whole,
                "documentSymbol": {},
                "foldingRange": {},
                "formatting": FORMATTING,
                "codeAction": whole | {"context": {"diagnostics": []}},
            }
        )
        tokens = semantic_tokens(self.document)
        places = [
            (where[end]["line"], where[end]["character"]) for where, *_ in tokens for end in where
        ]
        assert places == sorted(places), "semantic tokens overlap"
        self.check_places([where for where, *_ in tokens])
        return answers

    def ask_at(self, begin, end):
        where = self.document.range(begin, end)
        start, after = {"position": where["start"]}, {"position": where["end"]}
        only = {"diagnostics": [], "only": ["quickfix", "refactor"]}
        answers = self.ask_all(
            {
                "hover": start,
                "completion": after,
                "signatureHelp": after,
                "definition": start,
                "references": start | {"context": {"includeDeclaration": True}},
                "documentHighlight": start,
                "prepareRename": start,
                "prepareCallHierarchy": start,
                "selectionRange": {"positions": [where["start"]]},
                "inlayHint": {"range": where},
                "semanticTokens/range": {"range": where},
                "codeAction": {"range": where, "context": only},
            }
        )
        for item in answers["prepareCallHierarchy"] or []:
            for method in ["callHierarchy/incomingCalls", "callHierarchy/outgoingCalls"]:
                self.check_places(self.document.client.request(method, {"item": item}))
        return answers

    def findings(self):
        """Faded bindings count too: a use that a rename misses may mean an earlier variable."""
        return [
            (each["range"]["start"]["line"], each["code"]) for each in self.document.diagnostics()
        ]

    def check_harmless(self, edits, what):
        text, before = self.document.text, self.findings()
        self.set_text(self.document.edited(edits))
        after = self.findings()
        self.set_text(text)
        assert after == before, f"{what} in {self.document.uri}: {set(after) ^ set(before)}"

    def visit_tokens(self, choose):
        """`choose` picks from a list of tokens. Each variable among them is renamed once."""
        is_clean = all(
            each["severity"] > 2 for each in self.ask_about_document()["diagnostic"]["items"]
        )
        renamed = set()
        for token in choose(list(TOKEN.finditer(self.document.text))):
            self.counts["tokens"] += 1
            answers = self.ask_at(*token.span())
            name = answers["prepareRename"]
            if not is_clean or not name or str(answers["references"]) in renamed:
                continue
            renamed.add(str(answers["references"]))
            # A leading underscore keeps a binding from fading.
            fresh = ("_" if self.document.text_in(name).startswith("_") else "") + FRESH
            edit = self.ask_all({"rename": {"position": name["start"], "newName": fresh}})["rename"]
            self.check_harmless(edit, f"renaming {name}")
            self.counts["renames"] += 1
        if is_clean:
            self.check_annotations()

    def check_annotations(self):
        context = {"diagnostics": [], "only": ["refactor"]}
        for action in self.document.ask("codeAction", range=self.document.range(), context=context):
            text = self.document.text
            self.set_text(self.document.edited(action["edit"]))
            errors = [each for each in self.document.diagnostics() if each["severity"] <= 2]
            self.set_text(text)
            assert errors == [], f"{action['title']} in {self.document.uri}"
            self.counts["annotation actions"] += 1

    def visit_half_typed(self, choose):
        """Cuts off the rest of the line after each chosen token."""
        text = self.document.text
        for token in choose(list(TOKEN.finditer(text))):
            line_end = LINE_END.search(text, token.end())
            end = line_end.start() if line_end else len(text)
            self.document.change((token.end(), end, ""))
            self.measure()
            self.ask_at(*token.span())
            self.ask_about_document()
            self.document.change((token.end(), token.end(), text[token.end() : end]))
            self.counts["half-typed lines"] += 1
        self.measure()
