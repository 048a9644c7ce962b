"""The cache of a live page's pieces. `test_game_screens` checks what each game's pieces name."""

from itertools import count

import pytest

from tablee_server.app.room import Watcher
from tablee_server.registry import RULEBOOKS
from tablee_server.web.live_pages import live_values
from tablee_templates.environment import render
from tablee_templates.fragments import Fragments, afresh
from tests.support.fragments import CheckedFragments


@pytest.fixture
def piece():
    """Gives the number of the rendering that a piece comes from."""
    fragments, renderings = Fragments(), map(str, count(1))

    def piece(version, *reads, language="fr"):
        return int(fragments.reuse(version, language)(*reads, caller=renderings.__next__))

    return piece


def test_a_piece_is_rendered_again_only_for_other_values(piece):
    assert [piece(1, "line", cash) for cash in ({"a": 5}, {"a": 6}, {"a": 5})] == [1, 2, 1]
    assert piece(1, "tile", {"a": 5}) == 3
    assert piece(1, "line", {"a": 5}, language="en") == 4


def test_a_piece_is_kept_while_each_version_uses_it_and_then_forgotten(piece):
    assert [piece(1, "menu"), piece(1, "line")] == [1, 2]
    assert [piece(version, "menu") for version in (2, 3, 4)] == [1, 1, 1]
    assert piece(4, "line") == 3


def test_a_piece_that_reads_more_than_it_names_would_be_caught():
    fragments = CheckedFragments()
    fragments.reuse(1)("line", caller=lambda: "Léa has 5")
    with pytest.raises(AssertionError, match="'line' reads something"):
        fragments.reuse(9)("line", caller=lambda: "Léa has 6")


@pytest.mark.parametrize("game", RULEBOOKS)
def test_pages_from_the_cache_are_those_rendered_afresh_as_people_come_and_go(game, site):
    table = site.api.open(game, start=False)
    room = site.services.presence.rooms[table.id]
    host, lea, sam = (Watcher(one, "fr", "", "play") for one in (table.host, *table.tokens[:2]))
    tv, english = Watcher(None, "fr", "", "screen"), Watcher(table.host, "en", "", "play")

    def compare():
        for watcher in (host, lea, sam, tv, english):
            values = live_values(site.services, table.id, watcher)
            cached = render("table/live.html", values)
            assert cached == render("table/live.html", values | {"reused": afresh})

    def do(command, **fields):
        table.do(table.host, command, **fields)
        compare()

    compare()
    room.watchers["sam"] = sam
    compare()
    do("assign_device", device=table.post("/requests", shared=True).body["device"], role="shared")
    do("start")
    del room.watchers["sam"]
    compare()
    do("assign_device", seat=0, role="host")
    if game == "bank":
        do("salary", seat=1)
        do("undo")
    for command in ("pause", "resume", "end"):
        do(command)
