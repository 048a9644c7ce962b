"""One guest cannot use up what all share: guesses, requests, seats."""

import time
from contextlib import suppress
from types import SimpleNamespace

import pytest

from tablee_server.app import room
from tablee_server.app.addresses import Addresses
from tablee_server.app.rate_limits import JOIN_REQUESTS, NEW_TABLES, WRONG_CODES, Client, RateLimit
from tablee_server.app.room import MOST_REQUESTS, REQUEST_SECONDS, SEATS_UNASKED
from tablee_server.errors import TooFast
from tests.support.classes import ApiClass, numbered
from tests.support.records import owner_of
from tests.support.site import sql

pytestmark = pytest.mark.usefixtures("caps")


def phone(site, address="192.168.1.9", **headers):
    browser = site.browser()
    browser.environ_base |= {"REMOTE_ADDR": address, **headers}
    browser.get("/")
    return browser


def guess(browser, times):
    return [browser.get("/join?code=AAAAA").status_code for _ in range(times)]


def gets_in(browser, table):
    return browser.get(f"/join?code={table.code}").status_code == 303


def from_(address):
    return {"environ_base": {"REMOTE_ADDR": address}}


def ask(table, address, path="requests", **body):
    return table.api.request("POST", f"/tables/{table.id}/{path}", json=body, **from_(address))


def waiting(table):
    return [one["device"] for one in table.get("/requests", table.host).body["requests"]]


@pytest.fixture
def clock(monkeypatch):
    clock = [1]
    monkeypatch.setattr("limits.storage.memory.time", SimpleNamespace(time=lambda: clock[0]))
    return clock


def test_a_device_cannot_fill_its_addresss_minute_with_two_of_its_own(clock):
    limit, greedy = RateLimit(NEW_TABLES, "too_many"), Client("school", "greedy")
    limit.take(Client("school", "early"))
    clock[0] += 30
    limit.take(greedy)
    for _ in range(2):  # Both fall within the address's second minute.
        clock[0] += 35
        with suppress(TooFast):
            for _ in range(NEW_TABLES.address):
                limit.take(greedy)
    for _ in range(NEW_TABLES.address - NEW_TABLES.device):
        limit.take(Client("school", "other"))
    with pytest.raises(TooFast):
        limit.take(Client("school", "late"))


def test_wrong_codes_shut_out_their_device_then_their_address_and_never_the_owner(site, clock):
    table = site.api.open()
    pupil = phone(site)
    assert guess(pupil, WRONG_CODES.device + 1) == [404] * WRONG_CODES.device + [429]
    assert (gets_in(pupil, table), gets_in(phone(site), table)) == (False, True)
    for number in range(WRONG_CODES.address - WRONG_CODES.device - 1):
        site.server.guesses.spend(Client("192.168.1.9", str(number)))
    assert guess(phone(site), 2) == [404, 429]
    owner = owner_of(site)
    owner.environ_base["REMOTE_ADDR"] = "192.168.1.9"
    others = (phone(site), phone(site, "192.168.1.10"), owner)
    assert [gets_in(browser, table) for browser in others] == [False, True, True]
    clock[0] += 61
    assert gets_in(pupil, table)


@pytest.mark.parametrize(
    ("public_url", "peer", "told_apart"),
    [
        ("http://localhost", "127.0.0.1", True),
        ("http://localhost", "8.8.8.8", False),
        (None, "127.0.0.1", False),
    ],
)
def test_only_our_own_proxy_may_say_where_a_client_is(site, public_url, peer, told_apart):
    site.restart(Addresses("127.0.0.1", 8642, public_url))
    table = site.api.open()
    for _ in range(WRONG_CODES.address // WRONG_CODES.device):
        guess(phone(site, peer, HTTP_X_FORWARDED_FOR="10.0.0.2, 10.0.0.1"), WRONG_CODES.device)
    assert not gets_in(phone(site, peer, HTTP_X_FORWARDED_FOR="10.0.0.1"), table)
    assert gets_in(phone(site, peer, HTTP_X_FORWARDED_FOR="10.0.0.2"), table) == told_apart


def test_the_ipv6_addresses_of_one_network_count_as_one(site):
    site.restart(Addresses("127.0.0.1", 8642, "http://localhost"))
    table = site.api.open()

    def behind_the_proxy(address):
        return phone(site, "127.0.0.1", HTTP_X_FORWARDED_FOR=address)

    for n in range(WRONG_CODES.address // WRONG_CODES.device):
        guess(behind_the_proxy(f"2a00:0:0:1::{n}"), WRONG_CODES.device)
    assert not gets_in(behind_the_proxy("2a00:0:0:1::ffff"), table)
    assert gets_in(behind_the_proxy("2a00:0:0:2::1"), table)


def test_a_flood_of_requests_displaces_its_own_and_no_real_players(site):
    table = site.api.open()
    elsewhere = ask(table, "10.0.0.7", seat=0).body["device"]
    beside = ask(table, "10.0.0.1", seat=1).body
    site.space.presence.note_fetch(table.id, beside["token"])
    flood = [ask(table, "10.0.0.1", seat=2).body["device"] for _ in range(2 * MOST_REQUESTS)]
    assert waiting(table) == [elsewhere, beside["device"], *flood[2 - MOST_REQUESTS :]]


def test_a_request_lapses_once_its_device_has_been_gone_for_a_while(site, monkeypatch):
    table, now = site.api.open(), time.monotonic()
    gone, there = (ask(table, "10.0.0.1", seat=seat).body for seat in (0, 1))
    site.space.presence.note_fetch(table.id, there["token"])
    for seconds, left in ((REQUEST_SECONDS - 5, [gone, there]), (REQUEST_SECONDS + 5, [there])):
        monkeypatch.setattr(room, "monotonic", lambda seconds=seconds: now + seconds)
        site.server.tidy()
        assert waiting(table) == [one["device"] for one in left]


def test_one_address_takes_a_few_seats_and_asks_for_more_unless_it_opened_the_table(site):
    table = site.api.open(names=(), start=False)
    taken = [ask(table, "10.0.0.1", "seats", name="Bob").status for _ in range(SEATS_UNASKED + 9)]
    assert taken == [201] * SEATS_UNASKED + [202] * 9
    assert ask(table, "10.0.0.2", "seats", name="Léa").status == 201
    assert {ask(table, "127.0.0.1", "seats", name="Sam").status for _ in range(5)} == {201}
    first = table.get("/requests", table.host).body["requests"][0]["approve"]
    table.do(table.host, first.pop("type"), **first)
    assert len(table.view()["seats"]) == SEATS_UNASKED + 7


def test_a_refused_request_stores_no_device(site):
    full, table = site.api.open("al-masjid", names="ABCDEF", start=False), site.api.open()
    ApiClass(site.api, site.space.credentials.owner_key, numbered(4))
    for _ in range(JOIN_REQUESTS.device - 1):
        site.space.join_requests.spend(Client("10.0.0.1", None))
    assert ask(table, "10.0.0.1", seat=0).status == 202
    before = sql(site, "SELECT count(*) FROM devices")
    assert [
        ask(table, "10.0.0.1", seat=0).refusal,
        ask(table, "10.0.0.2", seat=9).refusal,
        ask(full, "10.0.0.2", "seats", name="G").refusal,
        site.api.request("POST", "/tables", json={"game": "monovide"}).refusal,
    ] == [
        (429, "too_many_knocks"),
        (409, "unknown_seat"),
        (409, "table_full"),
        (403, "edition_used_by_class"),
    ]
    assert sql(site, "SELECT count(*) FROM devices") == before
