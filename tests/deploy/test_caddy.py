"""The Caddyfile that we ship, in front of a real server."""

import json
import socket
import ssl
import threading
from contextlib import closing
from http.client import HTTPSConnection
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from types import SimpleNamespace

import pytest
import requests
import socketio

from tablee_server.app.rate_limits import WRONG_CODES
from tablee_server.engine.sizes import LARGEST_RECORD_MB, MB
from tests.support.api import Api
from tests.support.server import Server
from tests.support.services import Caddy

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def caddy(tmp_path_factory):
    caddy = Caddy()
    data = tmp_path_factory.mktemp("proxied") / "data"
    with Server(data, "--public-url", caddy.url) as server:
        caddy.servers = [server]
        with caddy:
            yield caddy


@pytest.fixture(autouse=True)
def every_name_is_loopback(monkeypatch):
    resolve = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *rest: resolve("127.0.0.1", *rest))
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture
def api(caddy):
    def call(method, path, **arguments):
        response = requests.request(method, caddy.url + path, verify=caddy.authority, **arguments)
        return response.status_code, response.content

    return Api(call)


def test_the_owners_link_signs_a_browser_in_over_https(caddy):
    link = f"{caddy.url}/?key={caddy.servers[0].key}"
    answer = requests.get(link, verify=caddy.authority, allow_redirects=False)
    assert "Secure" in answer.headers["Set-Cookie"]
    assert answer.headers["Location"].startswith("/")
    assert "max-age" in answer.headers["Strict-Transport-Security"]


@pytest.mark.parametrize("transport", ["websocket", "polling"])
def test_a_socket_is_pushed_its_view(caddy, api, transport):
    table, session = api.open(), requests.Session()
    session.verify, session.trust_env = str(caddy.authority), False
    with socketio.SimpleClient(http_session=session) as client:
        client.connect(caddy.url, auth={"table": table.id}, transports=[transport])
        assert client.receive(10)[1]["version"] == table.view()["version"]


def test_a_client_is_known_by_its_own_address_whatever_it_claims(caddy):
    trust = ssl.create_default_context(cafile=caddy.authority)

    def guess(source, claimed):
        settings = {"source_address": (source, 0), "context": trust}
        with closing(HTTPSConnection(caddy.host, caddy.port, **settings)) as connection:
            connection.request("GET", "/join?code=ZZZZZ", headers={"X-Forwarded-For": claimed})
            return connection.getresponse().status

    answers = [guess("127.0.0.2", f"192.0.2.{n}") for n in range(WRONG_CODES.device + 1)]
    assert answers == [404] * WRONG_CODES.device + [429]
    assert guess("127.0.0.3", "127.0.0.2") == 404


def test_an_upload_of_the_largest_size_reaches_tablee(caddy, api):
    record = b"{".ljust(LARGEST_RECORD_MB * MB, b"x")
    answer = api.request("POST", "/records", caddy.servers[0].key, data=record)
    assert (answer.status, "message" in answer.body) == (400, True)


class HangsUp(BaseHTTPRequestHandler):
    """A server that is in good health, and answers no other request."""

    def do_GET(self):
        self.send_response(200)
        self.end_headers()

    def do_POST(self):
        pass


def test_an_error_is_logged_without_its_request():
    with ThreadingTCPServer(("127.0.0.1", 0), HangsUp) as failing:
        threading.Thread(target=failing.serve_forever, daemon=True).start()
        caddy = Caddy()
        caddy.servers = [SimpleNamespace(port=failing.server_address[1])]
        with caddy:
            link = f"{caddy.url}/?key=SECRET"
            answer = requests.post(link, headers={"Referer": link}, verify=caddy.authority)
            log = caddy.log.read_text()
        failing.shutdown()
    assert answer.status_code == 502
    assert 502 in [json.loads(line).get("status") for line in log.splitlines()]
    assert "SECRET" not in log
