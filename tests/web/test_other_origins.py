"""Pages at the origins that the operator names use tokens. Cookies count from none."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
import requests
import socketio

from tablee_server.app.addresses import Addresses
from tests.support.api import Api
from tests.support.classes import ApiClass
from tests.support.cli import tablee
from tests.support.records import owner_of
from tests.support.server import Server

CLUB, LOCAL = "https://club.example.org", "http://[::1]:5173"
ALLOWED = "Access-Control-Allow-Origin"


@pytest.fixture
def open_site(site):
    site.restart(Addresses("127.0.0.1", 8642, allowed_origins=(CLUB, LOCAL)))
    return site


def preflight(site, path, origin):
    asked = {
        "Origin": origin,
        "Access-Control-Request-Method": "DELETE",
        "Access-Control-Request-Headers": "authorization,content-type",
    }
    return site.app.test_client().options(path, headers=asked)


def test_no_origin_is_allowed_by_default(site):
    assert ALLOWED not in preflight(site, "/api/v1/tables", CLUB).headers
    assert ALLOWED not in site.browser().get("/api/v1/games", headers={"Origin": CLUB}).headers


@pytest.mark.parametrize("origin", [CLUB, LOCAL])
def test_a_preflight_passes_the_guards_and_never_allows_cookies(open_site, origin):
    room = ApiClass(open_site.api, open_site.space.credentials.owner_key)
    for path in ("/tables", "/editions", f"/tables/{room.each('table')[0]}/commands"):
        answer = preflight(open_site, f"/api/v1{path}", origin)
        assert (answer.status_code, answer.headers[ALLOWED]) == (204, origin)
        assert "authorization" in answer.headers["Access-Control-Allow-Headers"]
        assert "Access-Control-Allow-Credentials" not in answer.headers


@pytest.mark.parametrize(
    "origin",
    [f"{CLUB}.test", f"{CLUB}:8443", "http://club.example.org", "https://club-example.org", "null"],
)
def test_a_look_alike_is_not_allowed(open_site, origin):
    assert ALLOWED not in preflight(open_site, "/api/v1/tables", origin).headers


def test_a_refusal_can_be_read_and_our_pages_cannot(open_site):
    get = partial(open_site.app.test_client().get, headers={"Origin": CLUB})
    assert get("/api/v1/tables/none").headers[ALLOWED] == CLUB
    assert ALLOWED not in get("/").headers


@pytest.mark.parametrize("origin", [CLUB, "https://stranger.test"])
def test_the_owner_s_cookie_is_neither_read_nor_replaced(open_site, origin):
    browser, elsewhere = owner_of(open_site), {"Origin": origin}
    table = open_site.api.open(start=False)
    assert browser.get("/api/v1/classes", headers=elsewhere).status_code == 403
    assert (
        browser.get(f"/api/v1/tables/{table.id}", headers=elsewhere).json["you"]["role"]
        == "visitor"
    )
    assert (
        browser.post("/api/v1/tables", headers=elsewhere, json={"game": "bank"}).json["error"]
        == "other_site"
    )
    for page in ("/", f"/t/{table.id}"):
        assert "Set-Cookie" not in browser.get(page, headers=elsewhere).headers
    assert browser.get("/api/v1/classes").status_code == 200


def test_an_origin_with_a_path_is_refused():
    assert "no path" in tablee("serve", "--allow-origin", f"{CLUB}/scores").output


@pytest.fixture
def club(tmp_path):
    """Someone else's site."""
    (tmp_path / "index.html").write_text("<title>Club</title>")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as http:
        Thread(target=http.serve_forever).start()
        yield f"http://salon.test:{http.server_port}"
        http.shutdown()


@pytest.fixture
def server(tmp_path, club):
    with Server(tmp_path / "data", "--allow-origin", f"{club}/", "--allow-origin", CLUB) as server:
        yield server


@pytest.mark.slow
def test_socket_io_takes_the_named_origins_alone(server):
    handshake = f"{server.url}/socket.io/?EIO=4&transport=polling"
    assert requests.get(handshake, headers={"Origin": "https://stranger.test"}).status_code == 400
    headers = requests.get(handshake, headers={"Origin": CLUB}).headers
    assert headers[ALLOWED] == CLUB
    assert "Access-Control-Allow-Credentials" not in headers
    table = Api(server.call).open()
    with socketio.SimpleClient() as client:
        auth, headers = (
            {"table": table.id, "token": table.host},
            {"Origin": CLUB, "Accept-Language": "en"},
        )
        client.connect(server.url, headers, auth, transports=["polling"])
        assert client.receive(20)[1]["history"][0]["text"].startswith("The game begins.")


PLAY = """async (server) => {
  const post = (path, body, token) => fetch(`http://${server}/api/v1${path}`, {
    method: "POST",
    body: JSON.stringify(body),
    headers: token && { Authorization: `Bearer ${token}` },
  }).then((answer) => answer.json());
  const first = (auth) => new Promise((done) => {
    const socket = new WebSocket(`ws://${server}/socket.io/?EIO=4&transport=websocket`);
    socket.onmessage = ({ data }) => {
      if (data.startsWith("0")) socket.send("40" + JSON.stringify(auth));
      if (data.startsWith("42")) done(JSON.parse(data.slice(2))[1]);
    };
  });
  const { table, host_token: token } = await post("/tables", { game: "bank" });
  await post(`/tables/${table}/commands`, { id: "1", type: "add_seat", name: "Léa" }, token);
  const [own, anonymous] = [await first({ table, token }), await first({ table })];
  const pages = [await first({ table, token, page: "play" }), await first({ table, page: "play" })];
  const hosting = pages.map((page) => JSON.stringify(page).includes("add_seat"));
  return [own.you.role, own.seats[0].name, anonymous.you.role, hosting];
}"""


@pytest.mark.slow
def test_a_real_browser_plays_by_token_while_it_holds_the_owner_s_cookie(devices, server, club):
    """The two share a host name, so the browser does attach the cookie to the sockets."""
    laptop = devices.laptop()
    laptop.goto(club)
    seen = laptop.evaluate(PLAY, f"salon.test:{server.port}")
    assert seen == ["host", "Léa", "visitor", [True, False]]
