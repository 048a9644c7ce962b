"""Who is offered a seat and shown a tally, and who must learn nothing."""

import html
import json
import re
from uuid import uuid4

import pytest

from tests.support.regulars import Household, offered_in, tally_in


class Phone:
    def __init__(self, site):
        self.browser = site.browser()
        self.browser.get("/")

    def post(self, path, **body):
        answer = self.browser.post(f"/api/v1/tables{path}", json=body)
        assert answer.status_code < 300, answer.json
        return answer.json

    def do(self, table, command, **fields):
        self.post(f"/{table}/commands", id=uuid4().hex, type=command, **fields)

    def lobby(self, *names, **fields):
        table = self.post("", **{"game": "bank"} | fields)["table"]
        if names:
            self.do(table, "add_seats", people=[{"name": name} for name in names])
        return table

    def finish(self, table):
        self.do(table, "start")
        self.do(table, "end", winners=[0])
        return table

    def page(self, table):
        return self.browser.get(f"/t/{table}").text


@pytest.fixture
def home(site):
    home = Household(site.api, site.space.credentials.owner_key)
    home.play("Léa", "Sam")
    home.paper("La banque", Léa=2, Inès=1)
    return home


@pytest.fixture
def owner(site, home):
    owner = Phone(site)
    owner.browser.get(f"/?key={home.key}")
    return owner


def test_a_guest_knows_only_the_games_at_which_they_had_a_place(site, owner):
    guest, stranger = Phone(site), Phone(site)
    owner.finish(owner.lobby("Léa", "Sam", title="Hôtel"))
    guest.finish(guest.lobby("Hugo", "Léa", title="Cité"))
    page = guest.page(guest.lobby())
    assert (offered_in(page), "Cité" in page, "Hôtel" in page) == (["Hugo", "Léa"], True, False)
    assert tally_in(guest.page(guest.lobby("Léa", "Sam"))) == []
    assert tally_in(guest.page(guest.lobby("Léa", "Hugo", title="cite"))) == [
        ("Hugo", 1, 1),
        ("Léa", 0, 1),
    ]
    assert offered_in(stranger.page(stranger.lobby())) == []
    assert tally_in(stranger.page(stranger.finish(stranger.lobby("Léa", "Sam")))) == [
        ("Léa", 1, 1),
        ("Sam", 0, 1),
    ]
    assert "Hugo" not in stranger.browser.get("/").text
    assert set(offered_in(owner.page(owner.lobby()))) == {"Léa", "Sam", "Inès", "Hugo"}


def test_a_merge_tells_a_guest_no_other_name(site, home):
    guest = Phone(site)
    guest.finish(guest.lobby("Nénette", "Hugo"))
    home.merge("Nénette", into="Inès")
    assert offered_in(guest.page(guest.lobby())) == ["Nénette", "Hugo"]


def test_the_tally_is_for_those_at_the_table_and_not_for_a_visitor_or_the_tv(site, owner):
    table, lea, visitor = owner.lobby("Sam", "Léa"), Phone(site), Phone(site)
    assert lea.post(f"/{table}/seats", seat=1) == {"seat": 1}
    for expected in ([("Léa", 2, 2), ("Sam", 0, 1)], [("Léa", 2, 3), ("Sam", 1, 2)]):
        assert tally_in(owner.page(table)) == tally_in(lea.page(table)) == expected
        assert tally_in(visitor.page(table)) == tally_in(owner.page(f"{table}/screen")) == []
        assert "Inès" not in lea.page(table) + visitor.page(table)
        if expected[1] == ("Sam", 0, 1):
            owner.finish(table)


def test_a_name_that_a_guest_types_shows_its_tally_only_once_the_host_has_started(site, owner):
    table, guest = owner.lobby("Sam"), Phone(site)
    guest.post(f"/{table}/seats", name="Léa")
    assert tally_in(guest.page(table)) == [("Sam", 0, 1)]
    assert ("Léa", 2, 2) in tally_in(owner.page(table))
    assert ("Léa", 2, 3) in tally_in(guest.page(owner.finish(table)))
    guest.post(f"/{(later := owner.lobby())}/seats", name="lea")
    assert tally_in(guest.page(later)) == [("lea", 2, 3)]


def test_a_guest_learns_nothing_by_changing_name_after_the_end(site, owner):
    table, guest = owner.lobby("Sam"), Phone(site)
    guest.post(f"/{table}/seats", name="Hugo")
    guest.do(owner.finish(table), "restyle", name="Léa")
    assert tally_in(guest.page(table)) == [("Sam", 1, 2)]


def test_only_a_seat_with_no_phone_is_had_without_asking_and_only_in_the_lobby(home):
    table = home.lobby("Léa", "Sam")
    assert [table.post("/seats", seat=0).status for _ in range(2)] == [201, 202]
    assert table.post("/seats", seat=7).refusal == (409, "unknown_seat")
    asker = table.post("/requests", seat=0).body["token"]
    assert table.send(asker, "claim_seat", seat=0).refusal == (409, "seat_has_device")
    table.do(home.key, "start")
    assert table.post("/seats", seat=1).status == 202


def test_a_group_that_does_not_fit_is_not_seated_at_all(home):
    table = home.lobby(game="rummy")
    people = [{"name": f"Léa {number}"} for number in range(13)]
    assert table.send(home.key, "add_seats", people=people).refusal == (409, "table_full")
    assert table.view()["seats"] == []


def test_the_home_page_offers_its_host_each_group_again_until_it_is_playing(site, owner):
    guest = Phone(site)
    theirs = guest.finish(guest.lobby("Hugo", "Zoé"))
    assert f"{theirs}/rematch" in guest.browser.get("/").text
    assert f"{theirs}/rematch" not in owner.browser.get("/").text
    again = guest.post(f"/{theirs}/rematch")["table"]
    assert "/rematch" not in guest.browser.get("/").text
    guest.do(again, "start")
    guest.do(again, "end", abandon=True)
    assert f"{again}/rematch" in guest.browser.get("/").text


def test_the_hosts_phone_goes_to_whoever_last_played_on_it(site):
    host = Phone(site)
    first = host.lobby(player="Hugo")
    host.do(first, "add_seat", name="Zoé")
    host.finish(first)
    table = host.lobby()
    group = re.search(r"""class="group gold" data-send=(["'])(.*?)\1""", host.page(table))[2]
    host.do(table, "add_seats", people=json.loads(html.unescape(group))["people"])
    view = host.browser.get(f"/api/v1/tables/{table}").json
    assert ([seat["name"] for seat in view["seats"]], view["you"]["seat"]) == (["Hugo", "Zoé"], 0)


def test_a_title_that_came_with_a_sheet_is_not_offered_without_it(owner):
    owner.finish(owner.lobby("Léa", "Sam", game="scorepad", options={"sheet": "skyjo"}))
    owner.finish(owner.lobby("Léa", "Sam", game="scorepad", title="Uno"))
    page = owner.page(owner.lobby(game="scorepad"))
    titles = re.search(r'<div id="titles".*?</div>', page, re.DOTALL)[0]
    assert re.findall("<bdi>(.*?)</bdi>", titles) == ["Uno"]
