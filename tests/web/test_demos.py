import gevent
import pytest

from tablee_server.registry import RULEBOOKS
from tablee_server.simulation.runner import demo
from tests.support.pages import parts
from tests.support.records import owner_of

PLAYABLE = [game for game in RULEBOOKS if game not in ("bank", "scorepad")]


def test_an_empty_server_offers_a_demo_of_each_game(site):
    assert parts(owner_of(site).get("/").text, r'href="/demo/(.*?)"') == PLAYABLE


@pytest.mark.parametrize("game", PLAYABLE)
def test_a_demo_is_a_whole_game_of_a_length_that_can_be_watched(game):
    entries = demo(game)
    assert entries[-1].event.type == "game.ended"
    assert 30 < sum(entry.cause is not None for entry in entries) < 700


def test_a_demo_holds_up_no_game_is_stored_once_and_is_none_of_the_owners_games(site):
    owner = owner_of(site)
    before = [owner.get(url).text for url in ("/", "/archive")]
    asking = gevent.spawn(owner.get, "/demo/monovide")
    gevent.sleep(0)
    assert site.api.request("GET", "/health").status == 200
    assert not asking.ready()
    location = asking.get().location
    assert 'id="replay"' in owner.get(location).text
    assert [owner.get(url).text for url in ("/", "/archive")] == before
    site.restart()
    assert site.browser().get("/demo/monovide").location == location


def test_guests_who_may_open_no_table_get_no_demo(site):
    visited = site.browser().get("/demo/familles").location
    site.space.directory.let_guests_open(False)
    assert site.browser().get(visited).status_code == 403
    assert site.browser().get("/demo/monovide").status_code == 403
    assert "/demo/" not in site.browser().get("/").text
    assert "/demo/" in owner_of(site).get("/").text


def test_there_is_no_demo_of_an_unknown_game(site):
    page = site.browser().get("/demo/chess")
    assert (page.status_code, "chess" in page.text) == (400, True)
