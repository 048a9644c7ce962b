"""Making a space, playing in it, and erasing it."""

import pytest

from tablee_server.app import server as servers
from tablee_server.app.rate_limits import NEW_SPACES
from tablee_server.errors import Unavailable
from tests.support.api import ApiTable
from tests.support.classes import ApiClass
from tests.support.databases import is_on_disk, rows_of
from tests.support.pages import text_of
from tests.support.regulars import Household, finish
from tests.support.site import Site
from tests.support.tenants import Tenant, new_space, signed_in

NAMED = {"json": {"name": "CM2"}}


def test_without_the_flag_no_space_is_made_and_no_page_has_the_word(site):
    key = site.space.credentials.owner_key
    assert site.api.request("POST", "/spaces", key, **NAMED).refusal == (404, "no_spaces")
    for path in ("/", "/machine", "/archive", "/editions", "/players", "/classes"):
        assert "espace" not in text_of(signed_in(site, key).get(path).text).lower(), path


def test_by_invitation_only_the_operator_makes_one(tmp_path):
    site = Site(tmp_path, admission="invited")
    _, key = new_space(site, token=site.space.credentials.owner_key)
    for token in (None, key):
        answer = site.api.request("POST", "/spaces", token, **NAMED)
        assert answer.refusal == (403, "spaces_invited")
    site.database.close()


def test_a_stranger_makes_only_so_many_a_minute(hosted):
    for _ in range(NEW_SPACES.device):
        new_space(hosted)
    assert hosted.api.request("POST", "/spaces", **NAMED).refusal == (429, "too_many_spaces")
    new_space(hosted, token=hosted.space.credentials.owner_key)


def test_two_families_namesakes_are_two_people(sites):
    ours, theirs = (Household(site.api, new_space(site)[1]) for site in sites)
    ours.play("Léa", "Sam")
    theirs.play("Sam", "Léa")
    assert ours.erase("Léa").status == 200
    assert theirs.wins() == {"Sam": (1, 1), "Léa": (0, 1)}


def test_a_player_joins_by_code_and_finds_the_table_at_home_afterwards(sites):
    opened = Household(sites[0].api, new_space(sites[0])[1]).request("POST", "/tables", game="bank")
    table_id, phone = opened.body["table"], sites[1].browser()
    assert table_id not in phone.get("/").text
    assert phone.get(f"/join?code={opened.body['code']}").location == f"/t/{table_id}"
    assert phone.post(f"/api/v1/tables/{table_id}/seats", json={"name": "Léa"}).status_code == 201
    assert f'href="/t/{table_id}"' in phone.get("/").text
    assert table_id not in signed_in(sites[1], sites[1].space.credentials.owner_key).get("/").text


def test_a_class_device_is_led_back_to_its_table(hosted):
    room = ApiClass(hosted.api, new_space(hosted)[1])
    room.equip(1)
    room.do("start")
    tablet = hosted.browser()
    tablet.set_cookie("tablee_device", room.devices[1])
    assert tablet.get("/").location == f"/t/{room.table(1).id}"


def test_one_teachers_class_closes_no_game_to_another_spaces_guests(hosted):
    ApiClass(hosted.api, new_space(hosted)[1], game="monovide")
    assert hosted.api.request("POST", "/tables", json={"game": "monovide"}).status == 201


def test_a_player_in_a_space_prints_no_answer_of_her_game(hosted):
    home, phone = Household(hosted.api, new_space(hosted)[1]), hosted.browser()
    table = home.lobby("Sam", game="al-masjid")
    phone.get(f"/t/{table.id}")
    phone.post(f"/api/v1/tables/{table.id}/seats", json={"name": "Léa"})
    table.do(home.key, "start")
    browsers = phone, signed_in(hosted, home.key), hosted.browser()
    shops = [text_of(browser.get("/print/al-masjid").text) for browser in browsers]
    assert ["sans leurs réponses" in shop for shop in shops] == [True, False, False]


def test_a_rematch_stays_in_its_space_whoever_asks(hosted):
    home = Household(hosted.api, new_space(hosted)[1])
    opened = home.request("POST", "/tables", game="bank").body
    table = ApiTable(hosted.api, opened["table"], opened["host_token"])
    for name in ("Léa", "Sam"):
        table.do(table.host, "add_seat", name=name)
    again = finish(table).post("/rematch", table.host).body["table"]
    assert again in [one["table"] for one in home.request("GET", "/tables").body["tables"]]


def test_the_operator_sees_sizes_and_no_name_but_the_spaces(hosted):
    (used, key), (idle, _) = new_space(hosted, "CM2"), new_space(hosted, "Ailleurs")
    Tenant(hosted, key, "Xyzzy")
    listed = hosted.api.request("GET", "/spaces", hosted.space.credentials.owner_key)
    sizes = {one["space"]: one["bytes"] for one in listed.body["spaces"]}
    assert (list(sizes), sizes[idle] < 10 < 10_000 < sizes[used]) == ([idle, used], True)
    assert b"xyzzy" not in listed.content.lower()
    assert hosted.api.request("GET", "/spaces", key).refusal == (403, "operator_only")


def test_an_erased_space_leaves_no_name_and_no_row(sites, place):
    spared = Tenant(sites[0], new_space(sites[0])[1], "Plugh")
    space_id, key = new_space(sites[0], "Xyzzy")
    doomed = Tenant(sites[1], key, "Xyzzy")
    tables = doomed.tables
    assert is_on_disk(place, "Xyzzy")
    assert sites[0].api.request("DELETE", "/space", key).status == 200
    assert not is_on_disk(place, "Xyzzy")
    assert not is_on_disk(place, "XYZZY")
    left = {name: [r for r in rows if space_id in repr(r)] for name, rows in rows_of(place).items()}
    assert {row[2] for row in left.pop("stored_events")} == {"deleted"}
    assert not any(left.values())
    assert doomed.request("GET", "/tables").refusal == (401, "bad_token")
    assert {ApiTable(sites[1].api, one, None).get().status for one in tables} == {404}
    assert spared.wins()["Plugh"] == (1, 1)


def test_the_first_space_is_emptied_and_keeps_its_key(hosted):
    spared = Tenant(hosted, new_space(hosted)[1], "Plugh")
    first = Tenant(hosted, hosted.space.credentials.owner_key, "Xyzzy")
    assert first.request("DELETE", "/space").status == 200
    assert not is_on_disk(hosted.data, "Xyzzy")
    assert (first.wins(), first.request("GET", "/tables").body["total"]) == ({}, 0)
    assert len(spared.room.view["pupils"]) == 3
    first.paper("Yams", Zoé=3)


@pytest.mark.parametrize("ending", ["get_data", "close"])
def test_a_space_is_not_erased_from_under_its_download(hosted, ending):
    home = Tenant(hosted, new_space(hosted)[1], "Xyzzy")
    download = signed_in(hosted, home.key).get("/api/v1/space/archive")
    assert home.request("DELETE", "/space").refusal == (409, "space_downloading")
    getattr(download, ending)()
    assert home.request("DELETE", "/space").status == 200


def test_emptying_the_first_space_lets_no_stranger_back_in(sites):
    api, key = sites[0].api, sites[0].space.credentials.owner_key
    api.request("POST", "/settings", key, json={"guests_may_open": False})
    assert api.request("DELETE", "/space", key).status == 200
    assert api.request("POST", "/tables", json={"game": "bank"}).refusal == (403, "owner_only")


def test_an_erasure_that_is_cut_short_is_finished_at_the_next_start(hosted, monkeypatch):
    def fail(table_id):
        raise Unavailable("disk_full")

    doomed = Tenant(hosted, new_space(hosted)[1], "Xyzzy")
    monkeypatch.setattr(hosted.server.eraser, "erase", fail)
    assert doomed.request("DELETE", "/space").status == 503
    assert doomed.under_way.get().status == 404
    hosted.restart()
    assert not is_on_disk(hosted.data, "Xyzzy")


@pytest.mark.parametrize(("watched", "kept"), [(False, 1), (True, 2)])
def test_an_idle_space_leaves_the_memory_and_comes_back_whole(hosted, monkeypatch, watched, kept):
    home = Household(hosted.api, new_space(hosted)[1])
    table = home.play("Léa", "Sam")
    wins, presence = home.wins(), hosted.server.at(table.id).presence
    presence.rooms[table.id].go_idle()
    if watched:
        presence.note_fetch(table.id, "a phone")
    monkeypatch.setattr(servers, "IDLE_SECONDS", -1)
    hosted.server.tidy()
    assert len(hosted.server.in_memory()) == kept
    assert home.wins() == wins == {"Léa": (1, 1), "Sam": (0, 1)}
