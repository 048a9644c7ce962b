import re

import pytest

from tablee_server.app.addresses import Addresses
from tablee_server.app.network import Interface
from tests.support.classes import ApiClass, numbered, shifted
from tests.support.site import Site

CROWDED_LAPTOP = [
    Interface("lo", "127.0.0.1"),
    Interface("docker0", "172.17.0.1"),
    Interface("tun0", "10.8.0.2"),
    Interface("vEthernet (WSL)", "192.168.80.1"),
    Interface("eth1", "169.254.3.4"),
    Interface("wlp2s0", "10.20.30.40"),
]


def test_the_join_form_sent_three_times_and_the_code_scanned_again_make_one_seat(site):
    table, phone = site.api.open(names=(), start=False), site.browser()
    phone.get(f"/t/{table.id}")
    for _ in range(3):
        answer = phone.post(f"/api/v1/tables/{table.id}/seats", json={"name": "Léa"})
        assert (answer.status_code, answer.json) == (201, {"seat": 0})
    assert 'id="join"' not in phone.get(f"/t/{table.id}").text
    assert len(table.view()["seats"]) == 1


def test_joining_after_the_start_waits_for_the_host(api):
    table = api.open()
    asked = table.post("/seats", name="Hugo")
    token = asked.body["token"]
    assert (asked.status, table.view(token)["you"]["role"]) == (202, "visitor")
    assert table.send(token, "pause").status == table.get("/requests", token).status == 403
    (request,) = table.get("/requests", table.host).body["requests"]
    table.post("/commands", table.host, id="yes", **request["approve"])
    assert table.view(token)["you"]["seat"] == 3
    assert table.get("/requests", table.host).body["requests"] == []


def test_a_seat_moves_to_a_new_phone_with_the_hosts_approval_and_the_old_token_dies(api):
    table = api.open()
    new = table.post("/requests", seat=1).body
    assert table.pay(new["token"], "seat:1", "pot", 1).status == 403
    table.do(table.host, "move_seat", seat=1, device=new["device"])
    assert table.pay(new["token"], "seat:1", "pot", 1).status == 200
    assert table.pay(table.tokens[1], "seat:1", "pot", 1).status == 401
    assert len(table.view()["seats"]) == 3


def test_a_request_turned_away_leaves_a_dead_token(api):
    table = api.open()
    asked = table.post("/requests", shared=True).body
    path = f"/tables/{table.id}/requests/{asked['device']}"
    assert api.request("DELETE", path, table.tokens[0]).status == 403
    assert api.request("DELETE", path, table.host).status == 200
    assert table.get("", asked["token"]).status == 401
    assert table.post("/requests", seat=0, shared=True).refusal == (400, "knock_unclear")


def test_the_host_gives_a_shared_device_its_token(api):
    table = api.open()
    tablet = table.post("/requests", table.host, shared=True).body["token"]
    assert table.pay(tablet, "seat:2", "seat:0", 5).status == 200
    assert table.send(tablet, "end").status == 403


def test_among_docker_vpn_and_wifi_the_link_holds_the_wifi_and_the_host_may_pick(site):
    site.restart(Addresses("0.0.0.0", 8642, interfaces=lambda: CROWDED_LAPTOP))
    table = site.api.open()
    assert table.join_url.startswith("http://10.20.30.40:8642/")
    before = site.browser().get(f"/t/{table.id}/qr.svg").text
    picked = table.post("/address", table.host, address="http://10.8.0.2:8642")
    assert picked.body["join_url"].startswith("http://10.8.0.2:8642/")
    assert site.browser().get(f"/t/{table.id}/qr.svg").text != before
    assert table.post("/address", table.host, address="http://localhost:8642").status == 409


def test_with_no_network_the_lobby_says_so(site):
    site.restart(Addresses("0.0.0.0", 8642, interfaces=lambda: CROWDED_LAPTOP[:1]))
    page = site.browser().get(f"/t/{site.api.open(start=False).id}/screen").text
    assert "ne marche que sur cet ordinateur" in page


def test_the_short_code_is_forgiving(site):
    table = site.api.open()
    typed = f"{table.code[:2].lower()} {table.code[2:]}"
    assert site.browser().get(f"/join?code={typed}").location == f"/t/{table.id}"


def test_a_code_lapses_after_its_game_unless_it_is_a_classs_or_someone_is_there(site, monkeypatch):
    finished, paused, phone = site.api.open(), site.api.open(), site.browser()
    finished.do(finished.host, "end")
    paused.do(paused.host, "pause")
    room = ApiClass(site.api, site.space.credentials.owner_key, numbered(4))
    room.do("start")
    room.do("end")
    codes = [paused.code, *room.each("code"), finished.code]

    def statuses(**later):
        monkeypatch.setattr("tablee_server.web.limits.codes.datetime", shifted(**later))
        return [phone.get(f"/join?code={code}").status_code for code in codes]

    assert statuses(hours=23) == [303, 303, 303]
    assert statuses(hours=25) == statuses(days=6, hours=23) == [303, 303, 404]
    assert statuses(days=7, hours=1) == [404, 303, 404]
    site.space.presence.note_fetch(paused.id, paused.host)
    assert statuses(days=300) == [303, 303, 404]
    assert phone.get(f"/t/{finished.id}").status_code == 200


@pytest.fixture
def owner(site):
    browser = site.browser()
    assert browser.get(f"/?key={site.space.credentials.owner_key}").location == "/"
    return browser


def listed(browser):
    return re.findall(r'href="/t/(\w+)"', browser.get("/").text)


def test_only_the_key_makes_an_owner_who_lists_and_hosts_every_table(site, owner):
    first, second = site.api.open(), site.api.open()
    stranger = site.browser()
    assert stranger.get("/?key=guess").status_code == 401
    assert listed(stranger) == []
    assert listed(owner) == [second.id, first.id]
    pause = owner.post(f"/api/v1/tables/{first.id}/commands", json={"id": "p", "type": "pause"})
    assert pause.status_code == 200
    assert listed(owner) == [first.id, second.id]


def test_the_owner_may_forbid_others_to_open_tables(site, owner):
    forbid, wanted = {"guests_may_open": False}, {"game": "bank"}
    assert site.api.request("POST", "/settings", site.api.open().host, json=forbid).status == 403
    owner.post("/api/v1/settings", json=forbid)
    assert site.api.request("POST", "/tables", json=wanted).refusal == (403, "owner_only")
    assert owner.post("/api/v1/tables", json=wanted).status_code == 201


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "http://localhost:9", "null", ""])
def test_another_site_cannot_act_with_a_browsers_cookie(site, owner, origin):
    table = site.api.open()
    for route, body in (("commands", {"id": "x", "type": "end"}), ("requests", {"seat": 0})):
        answer = owner.post(
            f"/api/v1/tables/{table.id}/{route}", json=body, headers={"Origin": origin}
        )
        assert (answer.status_code, answer.json["error"]) == (403, "other_site")
    cookie = owner.get_cookie("tablee_device")
    assert (cookie.http_only, cookie.same_site) == (True, "Lax")


def test_a_finished_games_link_shows_its_result_and_stores_nothing(site):
    table = site.api.open()
    version = table.do(table.host, "end", winners=[1])
    page = site.browser().get(f"/t/{table.id}").text
    assert all(part in page for part in ("Sam gagne", "/replay", "/audit", 'id="fingerprint"'))
    assert ('data-to="requests"' in page, table.view()["version"]) == (False, version)


def test_two_servers_on_one_machine_each_keep_their_owner_and_their_players(site, tmp_path_factory):
    other, jar = Site(tmp_path_factory.mktemp("other")), {}

    def browser_at(server):
        browser = server.browser()
        browser._cookies = jar  # One browser: its cookies go to every port.
        return browser

    seated = site.api.open(start=False)
    browser_at(site).get("/")
    browser_at(site).post(f"/api/v1/tables/{seated.id}/seats", json={"name": "Hugo"})
    for server in (other, site, other):
        browser_at(server).get(f"/?key={server.space.credentials.owner_key}")
    assert [browser_at(server).get("/archive").status_code for server in (site, other)] == [200] * 2
    assert browser_at(site).get(f"/api/v1/tables/{seated.id}").json["you"]["seat"] == 3
    other.database.close()
