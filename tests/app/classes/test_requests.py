"""A tablet that scans several codes asks for the last table alone."""

import pytest

from tests.support.classes import numbered


@pytest.fixture
def room(make):
    return make(numbered(4), tables=2)


def ask(tablet, room, number):
    path = f"/api/v1/tables/{room.table(number).id}/requests"
    return tablet.post(path, json={"shared": True}).json["device"]


@pytest.fixture
def tablet(site):
    tablet = site.browser()
    tablet.get("/")
    return tablet


def test_the_last_request_is_the_only_one(room, tablet):
    other = room.ask(2)["device"]
    ask(tablet, room, 2)
    device = ask(tablet, room, 1)
    assert room.each("requests") == [[device], [other]]


def test_a_button_drawn_before_the_second_scan_lets_nobody_in_at_the_first_table(room, tablet):
    ask(tablet, room, 2)
    device = ask(tablet, room, 1)
    late = room.send("admit", devices=[{"table": 2, "device": device}])
    assert late.refusal == (409, "class_request_moved")
    room.do("admit", devices=[{"table": 1, "device": device}])
    assert (room.each("devices"), room.each("requests")) == ([[device], []], [[], []])


def test_a_tablet_that_comes_back_to_its_own_table_asks_for_no_other(room, tablet):
    device = ask(tablet, room, 1)
    room.do("admit", devices=[{"table": 1, "device": device}])
    ask(tablet, room, 2)
    tablet.get(f"/join?code={room.each('code')[0]}", follow_redirects=True)
    assert (room.each("devices"), room.each("requests")) == ([[device], []], [[], []])
