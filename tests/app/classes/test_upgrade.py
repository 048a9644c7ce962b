"""A class that format 1 stored, with its pupils' names in its games, goes on as it was."""

import pytest

from tests.support.classes import ApiClass
from tests.support.databases import SEEN, put_format_1
from tests.support.pages import parts, text_of
from tests.support.site import Site

KEY = SEEN["key"]


@pytest.fixture
def room(place):
    put_format_1(place)
    site = Site(place)
    (stored,) = site.api.request("GET", "/classes", KEY).body["classes"]
    yield ApiClass.existing(site.api, KEY, stored["class"])
    site.database.close()


def names(room, number):
    return [seat["name"] for seat in room.table(number).view(KEY)["seats"]]


def warned(room):
    """The pupils whose removal says that their name will stay in a game."""
    page = room.get("/setup")[1].decode()
    sheets = parts(page, r'<dialog id="sheet-(\d+)"(.*?)</dialog>')
    return [int(pupil) for pupil, sheet in sheets if "Son nom reste" in text_of(sheet)]


def test_its_old_game_keeps_its_names_and_its_new_one_stores_references(room):
    assert names(room, 1) == ["Élève 1", "Élève 2", "Élève 3", "Élève 4"]
    room.do("start", id="once", table=2)
    room.do("rename_pupil", pupil=0, given="Zoé")
    room.do("start", id="once", table=2)
    assert warned(room) == [0, 1, 2, 3]
    for pupil in (1, 5):
        room.do("remove", pupil=pupil)
    assert names(room, 1) == ["Zoé", "Élève 2", "Élève 3", "Élève 4"]
    assert names(room, 2) == ["Élève 5", "#6", "Élève 7", "Élève 8"]


def test_the_upgraded_database_takes_regulars_and_counts_no_pupil_among_them(place):
    put_format_1(place)
    site = Site(place)
    paper = {"title": "Yams", "date": "2026-01-02", "players": [{"name": "Mamie", "won": True}]}
    assert site.api.request("POST", "/results", KEY, json=paper).status == 201
    site.restart()
    players = site.api.request("GET", "/players", KEY).body["players"]
    wins = {one["name"]: one["wins"] for one in players}
    site.database.close()
    assert (wins["Mamie"], [name for name in wins if "Élève" in name]) == (1, [])
