import json

import gevent
import pytest
from engineio.payload import Payload

from tablee_server.app.rate_limits import NEW_TABLES, Client
from tablee_server.web.application import LARGEST_BODY
from tablee_server.web.bodies import MOST_LEVELS
from tablee_server.web.realtime import sockets

pytestmark = pytest.mark.usefixtures("caps")


@pytest.mark.parametrize(
    ("levels", "error"),
    [(MOST_LEVELS, "field_unknown"), (MOST_LEVELS + 1, "too_deep"), (30_000, "too_deep")],
)
def test_nesting_is_limited(api, levels, error):
    table, nest = api.open(), "[" * (levels - 1) + "]" * (levels - 1)
    body = f'{{"id": "a", "type": "pause", "x": {nest}}}'
    answer = api.request("POST", f"/tables/{table.id}/commands", table.host, data=body)
    assert answer.refusal == (400, error)


@pytest.mark.parametrize(("size", "status"), [(LARGEST_BODY, 201), (LARGEST_BODY + 1, 413)])
def test_a_body_is_limited(api, size, status):
    body = json.dumps({"game": "bank"}).ljust(size)
    assert api.request("POST", "/tables", data=body).status == status


def test_one_address_opens_only_so_many_tables_a_minute_unless_it_is_the_owner(site):
    def opening(token=None, address="127.0.0.1"):
        sender = {"environ_base": {"REMOTE_ADDR": address}}
        return site.api.request("POST", "/tables", token, json={"game": "bank"}, **sender)

    for _ in range(NEW_TABLES.device - 1):
        site.space.openings.spend(Client("127.0.0.1", None))
    assert opening().status == 201
    assert opening().refusal == (429, "too_many_tables")
    assert opening(address="127.0.0.2").status == 201
    assert opening(site.space.credentials.owner_key).status == 201


def test_a_full_server_refuses_new_sockets_and_keeps_those_that_it_has(site, monkeypatch):
    monkeypatch.setattr(sockets, "MOST_SOCKETS", 2)
    browser, address = site.browser(), "/socket.io/?EIO=4&transport=polling"
    first, second, third = (browser.get(address) for _ in range(3))
    assert (second.status_code, third.status_code) == (200, 429)
    assert third.json["error"] == "too_many_sockets"
    assert browser.post(f"{address}&sid={json.loads(first.text[1:])['sid']}", data="3").text == "OK"
    assert browser.get("/api/v1/health").status_code == 200


def test_a_poll_brings_no_more_packets_than_engine_ios_own_client_takes(site):
    table, browser = site.api.open(), site.browser()
    address = "/socket.io/?EIO=4&transport=polling"
    address += "&sid=" + json.loads(browser.get(address).text[1:])["sid"]
    browser.post(address, data="40" + json.dumps({"table": table.id}))
    for _ in range(25):
        version = table.do(table.host, "salary", seat=0)
        gevent.idle()
    first, second = (Payload(encoded_payload=browser.get(address).text).packets for _ in range(2))
    assert (len(first), json.loads(second[-1].data[1:])[1]["version"]) == (16, version)
