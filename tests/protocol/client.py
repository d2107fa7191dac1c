"""A small LSP client for tests and benchmarks. It suits any language server.

    with Client([binary, "server"], root=folder) as client:
        document = client.open(folder / "model.py", text)
        document.replace("128", "64")
        document.diagnostics()
        document.ask("hover", position=document.position_of("hidden"))

It runs in the caller's thread, and answers the server's own requests while it waits.
"""

import json
import os
import re
import select
import socket
import subprocess
import sys
import threading
from pathlib import Path

TIMEOUT_SECONDS = 120
LINE_END = re.compile(r"\r\n|\r|\n")


def full_capabilities(encoding="utf-16", pulls_diagnostics=True):
    """Those of an editor that can do everything."""
    refreshes = {"refreshSupport": True}
    registers = {"dynamicRegistration": True}
    text_document = {
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "completion": {"completionItem": {"snippetSupport": True}},
        "signatureHelp": {
            "signatureInformation": {"parameterInformation": {"labelOffsetSupport": True}}
        },
        "rename": {"prepareSupport": True},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "codeAction": {
            "codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "source"]}},
            "isPreferredSupport": True,
        },
        "publishDiagnostics": {
            "relatedInformation": True,
            "codeDescriptionSupport": True,
            "tagSupport": {"valueSet": [1, 2]},
        },
    }
    if pulls_diagnostics:
        text_document["diagnostic"] = {}
    return {
        "general": {"positionEncodings": [encoding]},
        "textDocument": text_document,
        "workspace": {
            "configuration": True,
            "workspaceFolders": True,
            "didChangeWatchedFiles": registers,
            "diagnostics": refreshes,
            "inlayHint": refreshes,
            "semanticTokens": refreshes,
        },
    }


class ResponseError(Exception):
    def __init__(self, error):
        super().__init__(f"{error['code']}: {error['message']}")
        self.code = error["code"]
        self.message = error["message"]


class Client:
    """Starts `command`, and initializes it unless `initialize` is false.

    With `tcp`, the command must write the loopback port that it listens on to standard error.
    `settings` answers `workspace/configuration`: a table, or a function of the folder's URI.
    """

    def __init__(
        self, command, root=None, *, capabilities=None, settings=None, options=None,
        tcp=False, initialize=True, env=None, log=None,
    ):  # fmt: skip
        self.settings = settings or {}
        # The server's notifications and requests that nobody has taken yet.
        self.received = []
        self._responses = {}
        self._buffer = bytearray()
        self._last_id = 0
        self.encoding = "utf-16"
        self.process = subprocess.Popen(
            command, cwd=root, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            stderr=subprocess.PIPE if tcp else log,
        )  # fmt: skip
        self._input, self._output = self.process.stdout, self.process.stdin
        if tcp:
            self.port = int(self.process.stderr.readline().rsplit(b":", 1)[1])
            with socket.create_connection(("127.0.0.1", self.port)) as connection:
                self._input, self._output = connection.makefile("rb"), connection.makefile("wb")
        if initialize:
            self.initialize(root, capabilities, options)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.hang_up()
        self.process.__exit__(None, None, None)

    def initialize(self, root=None, capabilities=None, options=None, **more):
        folders = [{"uri": Path(root).as_uri(), "name": "root"}] if root else None
        params = {
            "processId": None,
            "rootUri": folders[0]["uri"] if root else None,
            "workspaceFolders": folders,
            "capabilities": full_capabilities() if capabilities is None else capabilities,
            "initializationOptions": options,
        }
        self.capabilities = self.request("initialize", params | more)["capabilities"]
        self.encoding = self.capabilities.get("positionEncoding", "utf-16")
        self.notify("initialized", {})
        self.settle()

    def shut_down(self):
        """Gives the server's exit status."""
        self.request("shutdown")
        self.notify("exit")
        return self.process.wait(TIMEOUT_SECONDS)

    def hang_up(self):
        self._input.close()
        self._output.close()

    def open(self, path, text=None, language="python"):
        """`path` may also be a URI. Without `text`, the file is read."""
        if text is None:
            text = Path(path).read_bytes().decode()
        return Document(self, path.as_uri() if isinstance(path, Path) else path, text, language)

    def configure(self, settings):
        self.settings = settings
        self.notify("workspace/didChangeConfiguration", {"settings": None})
        self.settle()

    def files_changed(self, *paths):
        changes = [{"uri": path.as_uri(), "type": 2} for path in paths]
        self.notify("workspace/didChangeWatchedFiles", {"changes": changes})

    def settle(self):
        """Lets the server ask what earlier messages made it want to know, and hear the answers."""
        for _ in range(2):
            self.response(self.start("$/ping"))

    def request(self, method, params=None):
        return self.result(self.start(method, params))

    def start(self, method, params=None):
        """Sends a request without waiting, and gives its id."""
        self._last_id += 1
        self.notify(method, params, id=self._last_id)
        return self._last_id

    def notify(self, method, params=None, **more):
        self.send({"method": method} | ({} if params is None else {"params": params}) | more)

    def send(self, message):
        self.send_body(json.dumps({"jsonrpc": "2.0"} | message, ensure_ascii=False).encode())

    def send_body(self, body):
        self.send_bytes(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def send_bytes(self, data):
        self._output.write(data)
        self._output.flush()

    def result(self, request_id):
        response = self.response(request_id)
        if "error" in response:
            raise ResponseError(response["error"])
        return response["result"]

    def response(self, request_id):
        while request_id not in self._responses:
            self._receive()
        return self._responses.pop(request_id)

    def wait_for(self, method, is_wanted=lambda params: True):
        """Takes the first such notification or request of the server, and gives its parameters."""
        while True:
            for index, message in enumerate(self.received):
                if message["method"] == method and is_wanted(message.get("params")):
                    return self.received.pop(index).get("params")
            self._receive()

    def _receive(self):
        while (header_size := self._buffer.find(b"\r\n\r\n")) < 0:
            self._read()
        start = header_size + 4
        end = start + int(re.search(rb"Content-Length: (\d+)", self._buffer[:start])[1])
        while len(self._buffer) < end:
            self._read()
        message = json.loads(self._buffer[start:end])
        del self._buffer[:end]
        if "method" not in message:
            assert message["id"] not in self._responses, f"a second answer: {message}"
            self._responses[message["id"]] = message
            return
        self.received.append(message)
        if "id" in message:
            self.send({"id": message["id"], "result": self._answer(message)})

    def _answer(self, message):
        if message["method"] != "workspace/configuration":
            return None
        scopes = [item.get("scopeUri") for item in message["params"]["items"]]
        return [self.settings(uri) if callable(self.settings) else self.settings for uri in scopes]

    def _read(self):
        if sys.platform == "win32":
            # There, `select` takes no pipe.
            watchdog = threading.Timer(TIMEOUT_SECONDS, self.process.kill)
            watchdog.start()
            data = self._input.read1(1 << 20)
            watchdog.cancel()
        elif select.select([self._input], [], [], TIMEOUT_SECONDS)[0]:
            data = os.read(self._input.fileno(), 1 << 20)
        else:
            raise TimeoutError("the server does not answer")
        if not data:
            raise ConnectionError(f"the server ended with status {self.process.wait()}")
        self._buffer += data


class Document:
    """An open document with the client's copy of its text. Offsets are indices into `text`."""

    def __init__(self, client, uri, text, language="python"):
        self.client, self.uri, self.text, self.version = client, uri, text, 1
        item = {"uri": uri, "languageId": language, "version": 1, "text": text}
        client.notify("textDocument/didOpen", {"textDocument": item})

    def close(self):
        self.client.notify("textDocument/didClose", {"textDocument": {"uri": self.uri}})

    def ask(self, method, **params):
        """A `method` without a slash is one of `textDocument/`."""
        return self.client.result(self.start(method, **params))

    def start(self, method, **params):
        name = method if method.startswith("tvmscript/") else f"textDocument/{method}"
        return self.client.start(name, {"textDocument": {"uri": self.uri}} | params)

    def diagnostics(self):
        return self.ask("diagnostic")["items"]

    def pushed_diagnostics(self):
        """The next that the server publishes for the present version."""

        def is_current(params):
            return params["uri"] == self.uri and params.get("version") == self.version

        return self.client.wait_for("textDocument/publishDiagnostics", is_current)["diagnostics"]

    def change(self, *edits):
        """Sends one batch. Each edit is (begin, end, text), in what the ones before it left."""
        changes = []
        for begin, end, text in edits:
            changes.append({"range": self.range(begin, end), "text": text})
            self.text = self.text[:begin] + text + self.text[end:]
        self.send_changes(changes)

    def send_changes(self, changes):
        self.version += 1
        document = {"uri": self.uri, "version": self.version}
        self.client.notify(
            "textDocument/didChange", {"textDocument": document, "contentChanges": changes}
        )

    def replace(self, old, new):
        """Replaces the first `old`."""
        begin = self.text.index(old)
        self.change((begin, begin + len(old), new))

    def edited(self, edits):
        """The text after a list of `TextEdit`s, or after a `WorkspaceEdit` of this document."""
        if isinstance(edits, dict):
            changes = edits.get("changes")
            edits = changes[self.uri] if changes else edits["documentChanges"][0]["edits"]
        parts, done = [], 0
        for edit in sorted(edits, key=lambda edit: self.offset(edit["range"]["start"])):
            begin = self.offset(edit["range"]["start"])
            assert begin >= done, "edits overlap"
            parts += [self.text[done:begin], edit["newText"]]
            done = self.offset(edit["range"]["end"])
        return "".join(parts) + self.text[done:]

    def position_of(self, fragment):
        """Of the first `fragment`: at its `|` if it has one, else at its start."""
        before = fragment.index("|") if "|" in fragment else 0
        return self.position(self.text.index(fragment.replace("|", "", 1)) + before)

    def position(self, offset):
        before = self.text[:offset]
        start = max(before.rfind("\n"), before.rfind("\r")) + 1
        line = before.count("\n") + before.count("\r") - before.count("\r\n")
        return {"line": line, "character": self._width(before[start:])}

    def range(self, begin=0, end=None):
        end = len(self.text) if end is None else end
        return {"start": self.position(begin), "end": self.position(end)}

    def offset(self, position):
        """Refuses a position that is not in the text, or that splits a character."""
        start = 0
        for _ in range(position["line"]):
            start = LINE_END.search(self.text, start).end()
        offset, width = start, 0
        while width < position["character"]:
            assert self.text[offset] not in "\r\n", f"{position} is past the end of its line"
            width += self._width(self.text[offset])
            offset += 1
        assert width == position["character"], f"{position} splits a character"
        return offset

    def text_in(self, where):
        return self.text[self.offset(where["start"]) : self.offset(where["end"])]

    def _width(self, text):
        unit = {"utf-8": 1, "utf-16": 2, "utf-32": 4}[self.client.encoding]
        return len(text.encode(self.client.encoding + ("-le" if unit > 1 else ""))) // unit
