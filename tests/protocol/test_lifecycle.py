"""JSON-RPC, the base protocol, and the start and end of a session."""

import json
import socket
import subprocess
import sys

import pytest
from protocol.client import TIMEOUT_SECONDS, Client, ResponseError
from small_scripts import FUNCTION, RIGHT, WRONG

PARSE_ERROR, INVALID_REQUEST, METHOD_NOT_FOUND, INVALID_PARAMS = -32700, -32600, -32601, -32602
NOT_INITIALIZED, CANCELLED = -32002, -32800


def error_of(client, method, params=None):
    with pytest.raises(ResponseError) as caught:
        client.request(method, params)
    return caught.value.code


def assert_works(client):
    assert len(client.open("untitled:works", WRONG).diagnostics()) == 1


def framed(message, header="Content-Length: {}"):
    body = json.dumps({"jsonrpc": "2.0"} | message)
    return f"{header.format(len(body))}\r\n\r\n{body}".encode()


@pytest.mark.parametrize("flags", [[], ["--stdio"], ["--listen", "0"]])
def test_a_whole_session(start, flags):
    client = start(*flags, tcp="--listen" in flags)
    assert_works(client)
    assert client.shut_down() == 0


def test_only_initialize_may_come_first_and_only_once(start):
    client = start(initialize=False)
    assert error_of(client, "shutdown") == NOT_INITIALIZED
    dropped = client.open("untitled:early", WRONG)
    client.initialize()
    assert dropped.diagnostics() == []
    assert error_of(client, "initialize", {"capabilities": {}}) == INVALID_REQUEST


def test_no_request_may_follow_shutdown(start):
    client = start()
    assert client.request("shutdown") is None
    assert error_of(client, "workspace/symbol", {"query": ""}) == INVALID_REQUEST


@pytest.mark.parametrize("initialize", [True, False])
def test_exit_without_shutdown_gives_status_one(start, initialize):
    client = start(initialize=initialize)
    client.notify("exit")
    assert client.process.wait(TIMEOUT_SECONDS) == 1


@pytest.mark.parametrize("flags", [[], ["--listen", "0"]])
def test_the_server_ends_when_the_client_hangs_up(start, flags):
    client = start(*flags, tcp=bool(flags))
    client.open("untitled:a", RIGHT).start("diagnostic")
    client.hang_up()
    assert client.process.wait(TIMEOUT_SECONDS) == 1


def test_the_server_ends_with_the_clients_process(start):
    client = start(initialize=False)
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as editor:
        client.initialize(processId=editor.pid)
        editor.kill()
    assert client.process.wait(TIMEOUT_SECONDS) == 1


def test_a_session_may_come_from_a_file(binary, write):
    item = {"uri": "untitled:a", "languageId": "python", "version": 1, "text": WRONG}
    messages = [
        {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
        {"method": "textDocument/didOpen", "params": {"textDocument": item}},
        {"id": 2, "method": "textDocument/diagnostic", "params": {"textDocument": item}},
        {"id": 3, "method": "shutdown"},
        {"method": "exit"},
    ]
    with write("session", b"".join(map(framed, messages))).open("rb") as session:
        done = subprocess.run([binary, "server"], stdin=session, capture_output=True, check=True)
    assert b"annotation-mismatch" in done.stdout


def test_the_port_is_on_loopback_and_a_probe_does_not_take_it(binary):
    command = [binary, "server", "--listen", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        host, port = server.stderr.readline().split()[-1].split(":")
        assert host == "127.0.0.1"
        second = subprocess.run([*command[:-1], port], capture_output=True, text=True)
        socket.create_connection((host, port)).close()
        with socket.create_connection((host, port)) as connection:
            connection.sendall(framed({"id": 1, "method": "shutdown"}))
            answer = connection.recv(4096)
    assert second.returncode == 2 and "already in use" in second.stderr
    assert str(NOT_INITIALIZED).encode() in answer


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b"", PARSE_ERROR),
        (b'{"jsonrpc": ', PARSE_ERROR),
        (b'{"jsonrpc": "2.0", "method": "\xff"}', PARSE_ERROR),
        (b"[" * 100_000 + b"]" * 100_000, PARSE_ERROR),
        (b"[]", INVALID_REQUEST),
        (b"7", INVALID_REQUEST),
        (b'{"method": "exit"}', INVALID_REQUEST),
        (b'{"jsonrpc": "2.0", "method": 1}', INVALID_REQUEST),
        (b'{"jsonrpc": "2.0", "id": {}, "method": "shutdown"}', INVALID_REQUEST),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_malformed_message_is_refused_and_the_server_goes_on(start, body, code):
    client = start()
    client.send_body(body)
    assert client.response(None)["error"]["code"] == code
    assert_works(client)


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ("Content-Length: many", "Content-Length"),
        ("Content-Length: -1", "Content-Length"),
        ("Length: {}", "Content-Length"),
        ("X: " + "x" * 9000, "limit of 8 KiB"),
        ("Content-Length: {}\r\nContent-Type: application/vscode-jsonrpc; charset=koi8", "UTF-8"),
    ],
    ids=lambda value: value[:24],
)
def test_a_malformed_header_costs_one_message(start, header, cause):
    client = start()
    client.send_bytes(framed({"method": "exit"}, header))
    assert cause in client.response(None)["error"]["message"]
    assert_works(client)


def test_a_message_past_the_limit_is_refused_before_it_has_come(start):
    client = start()
    client.send_bytes(b"Content-Length: %d\r\n\r\n" % (129 << 20))
    assert "limit of 128 MiB" in client.response(None)["error"]["message"]
    for _ in range(129):
        client.send_bytes(b" " * (1 << 20))
    assert_works(client)


def test_a_message_may_come_in_pieces_with_any_legal_header(start):
    client = start()
    header = "Content-Type: application/vscode-jsonrpc; charset=utf8\r\ncontent-length: {}"
    for byte in framed({"id": "text", "method": "shutdown"}, header):
        client.send_bytes(bytes([byte]))
    assert client.result("text") is None


def test_unknown_methods_and_stray_answers(start):
    client = start()
    for method in ["textDocument/unknown", "$/unknown", "textDocument/didOpen"]:
        assert error_of(client, method) == METHOD_NOT_FOUND
    for method in ["unknown", "$/setTrace", "$/cancelRequest", "shutdown"]:
        client.notify(method, {"value": "off", "id": 999})
    client.send({"id": 999, "result": None})
    assert_works(client)


@pytest.mark.parametrize("position", [None, 3, {"line": -1, "character": 0}, {"line": 0}])
def test_a_malformed_position_is_refused(start, position):
    client = start()
    identifier = {"uri": client.open("untitled:a", RIGHT).uri}
    params = {"textDocument": identifier, "position": position}
    assert error_of(client, "textDocument/hover", params) == INVALID_PARAMS
    assert error_of(client, "textDocument/hover", []) == INVALID_PARAMS


def test_a_malformed_notification_is_logged(start):
    client = start()
    client.notify("textDocument/didOpen", {"textDocument": {"uri": "untitled:a"}})
    assert "didOpen was ignored" in client.wait_for("window/logMessage")["message"]
    assert_works(client)


def test_each_cancelled_request_gets_one_answer(start):
    client = start()
    document = client.open("untitled:a", WRONG + FUNCTION * 300)
    request = {
        "method": "textDocument/diagnostic",
        "params": {"textDocument": {"uri": document.uri}},
    }
    cancel = {"method": "$/cancelRequest", "params": {"id": "gone"}}
    # Written at once, they are all read before a worker's answer is looked at.
    client.send_bytes(framed(request | {"id": "gone"}) + framed(cancel) * 2)
    assert len(document.diagnostics()) == 1
    client.settle()
    assert client.response("gone")["error"]["code"] == CANCELLED


def test_a_request_sees_the_edits_before_it_and_none_after(start):
    document = start().open("untitled:a", RIGHT)
    requests = []
    for size in range(4, 24):
        document.replace(f"y: R.Tensor((2, {size - 1})", f"y: R.Tensor((2, {size})")
        requests.append((size, document.start("diagnostic")))
    for size, request in requests:
        assert f"as {size}," in document.client.result(request)["items"][0]["message"]


@pytest.mark.posix
def test_the_server_needs_no_working_folder(binary, tmp_path):
    folder = tmp_path / "gone"
    folder.mkdir()
    with Client([binary, "server"], folder) as client:
        folder.rmdir()
        assert_works(client)
