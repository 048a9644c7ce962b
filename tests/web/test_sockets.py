"""The official Socket.IO client against the real server."""

import json
from queue import Queue

import pytest
import socketio

from tests.support.api import Api
from tests.support.server import Server


class Client:
    def __init__(self, server, table, token=None, transports="websocket", **settings):
        self.views, self.answers = Queue(), Queue()
        self.io = socketio.Client(reconnection=False, json=json, **settings)
        self.io.on("view", self.views.put)
        self.io.connect(server.url, auth={"table": table.id, "token": token}, transports=transports)

    def view_at(self, version):
        for _ in range(50):
            if (view := self.views.get(timeout=20))["version"] >= version:
                return view
        raise AssertionError(f"no view of version {version}")


@pytest.fixture
def connect():
    clients = []

    def connect(*arguments, **settings):
        clients.append(Client(*arguments, **settings))
        return clients[-1]

    yield connect
    for client in clients:
        client.io.disconnect()


def payment(name, source, target, amount):
    return {"id": name, "type": "pay", "from": source, "to": target, "amount": amount}


def test_each_client_gets_its_own_view_at_once_and_after_every_change(server, connect):
    table = Api(server.call).open()
    lea, screen = connect(server, table, table.tokens[0]), connect(server, table, None, "polling")
    assert lea.view_at(0) == table.view(table.tokens[0])
    version = lea.io.call("command", payment("a", "seat:0", "pot", 5))["version"]
    assert screen.view_at(version) == table.view()
    assert lea.view_at(version) == table.view(table.tokens[0])
    assert screen.io.call("command", payment("a", "seat:0", "pot", 5))["error"] == "bad_token"
    assert lea.io.call("command", "pay")["error"] == "not_an_object"
    assert lea.io.call("command", {"id": "\ud800"})["error"] == "not_json"
    not_a_number = payment("n", "seat:0", "pot", float("nan"))
    assert lea.io.call("command", not_a_number)["error"] == "amount_not_whole"
    too_much = payment("b", "seat:0", "pot", 9999)
    assert (
        lea.io.call("command", too_much)
        == table.post("/commands", table.tokens[0], **too_much).body
    )


def test_three_commands_sent_without_waiting_are_applied_in_order(server, connect):
    table = Api(server.call).open(starting_cash=0)
    host = connect(server, table, table.host)
    chain = ["bank", "seat:0", "seat:1", "seat:2"]
    for step in range(3):
        host.io.emit(
            "command", payment(str(step), *chain[step : step + 2], 7), callback=host.answers.put
        )
    assert all("version" in host.answers.get(timeout=20) for _ in range(3))
    assert table.balances["seat:2"] == 7


def test_reconnecting_beside_the_old_socket_or_after_a_restart_gives_the_same_seat(server, connect):
    table = Api(server.call).open()
    old, new = (connect(server, table, table.tokens[1]) for _ in range(2))
    old.io.disconnect()
    assert new.view_at(table.do(table.host, "pause"))["you"]["seat"] == 1
    server.kill()
    server.start()
    assert connect(server, table, table.tokens[1]).view_at(0)["you"]["seat"] == 1


def test_an_open_socket_loses_its_rights_with_its_token(server, connect):
    table = Api(server.call).open()
    lea = connect(server, table, table.tokens[0])
    assert lea.view_at(table.do(table.host, "move_seat", seat=0))["you"]["role"] == "visitor"
    assert lea.io.call("command", payment("a", "seat:0", "pot", 5))["error"] == "bad_token"
    with pytest.raises(socketio.exceptions.ConnectionError):
        connect(server, table, table.tokens[0])


def test_behind_an_https_proxy_the_socket_connects_and_the_link_is_public(tmp_path, connect):
    with Server(tmp_path / "data", "--public-url", "https://Jeux.example:443/") as server:
        table = Api(server.call).open()
        assert table.join_url == f"https://jeux.example/t/{table.id}"
        proxied = connect(server, table, websocket_extra_options={"origin": "https://jeux.example"})
        assert proxied.view_at(0)["game"] == "bank"
        with pytest.raises(socketio.exceptions.ConnectionError):
            connect(server, table, websocket_extra_options={"origin": "https://elsewhere.example"})
