"""A page that is kept up by pushes is the page that would be rendered afresh."""

import json
from itertools import count
from unittest.mock import patch

import gevent
import pytest
from jinja2 import UndefinedError

from tablee_projections.moves import with_hindsight
from tablee_server.app.room import Watcher
from tablee_server.conformance.rules import Inspector, check_random_moves
from tablee_server.registry import RULEBOOKS
from tablee_server.simulation.runner import play
from tablee_server.store.ids import FIRST_SPACE, new_table_id
from tablee_server.views.offers import OfferCache
from tablee_server.web.live.pages import LivePages
from tablee_server.web.realtime.pushes import Pusher
from tablee_templates.regions import RegionCache, Regions
from tablee_templates.translator import Translator
from tests.support.api import Api
from tests.support.invariants import invariants_of
from tests.support.sockets import PageSocket, assemble
from tests.support.stored import enrol

DEVICES = ("host", "tablet", "phone-0", "phone-1", "phone-2", "stranger")


class Audience:
    """Every kind of viewer of one table. What the server sends them goes nowhere else."""

    def __init__(self, site, monkeypatch):
        self.space, self.table_id = site.space, new_table_id(FIRST_SPACE)
        tokens, self._numbers, self._held = enrol(site.data, DEVICES), count(), {}
        self._versions = {}
        self.viewers = [
            *(Watcher(token, "fr", "http://salon.test", "play") for token in tokens.values()),
            Watcher(tokens["phone-0"], "en", "http://salon.test", "board"),
            Watcher(None, "fr", "http://salon.test", "screen"),
        ]
        self.sockets = self.space.presence.rooms[self.table_id].watchers
        monkeypatch.setattr(Pusher, "_emit", self._hear)

    def _hear(self, socket_id, event, content):
        update = json.loads(content)
        self._held[socket_id] = assemble(update["pieces"], self._held.get(socket_id, []))
        self._versions[socket_id] = update["version"]

    def connect(self, watcher):
        self.sockets[str(next(self._numbers))] = watcher

    def reconnect_one(self):
        self.connect(self.sockets.pop(next(iter(self.sockets))))

    def check(self, entries):
        space = self.space
        space.log.append(self.table_id, entries)
        space.tables.forget(self.table_id)
        space.directory.code_of(self.table_id)
        space.tables.announce(self.table_id)
        version = entries[-1].version
        for _ in range(100):
            if any(self._versions.get(one) != version for one in self.sockets):
                gevent.sleep(0.001)
        room = space.presence.rooms[self.table_id]
        for socket_id, watcher in self.sockets.items():
            with patch.multiple(room, regions=RegionCache(), offers=OfferCache()):
                caller = space.credentials.identify(watcher.token)
                fresh = LivePages(space, self.table_id).page(watcher, caller).pieces()
            assert "".join(self._held[socket_id]) == "".join(fresh), watcher
            assert "<@" not in "".join(fresh)


def story(game, options):
    """An honest game, and the same one played on at random from its middle, with undos."""

    def share(sim):
        if len(sim.table.roster.seats) == 3 and not sim.table.roster.shared:
            sim.host("assign_device", device="tablet", role="shared")

    for random in (False, True):
        sim = play(game, 4, "regions", share, options=options)
        if random:
            check_random_moves(sim, Inspector(1))
        yield sim.entries


def follow(site, monkeypatch, game, options, most):
    audience = Audience(site, monkeypatch)
    for entries in story(game, options):
        audience.table_id = new_table_id(FIRST_SPACE)
        audience.sockets = site.space.presence.rooms[audience.table_id].watchers
        for watcher in audience.viewers:
            audience.connect(watcher)
        ends = [move.end for move in with_hindsight(entries)]
        ends = sorted({*ends[:most], *ends[-most:]})
        for number, (start, end) in enumerate(zip([0, *ends], ends, strict=False)):
            if number % 5 == 4:
                audience.reconnect_one()
            audience.check(entries[start:end])


@pytest.mark.parametrize("game", RULEBOOKS)
def test_pushes_keep_each_viewers_page_as_a_fresh_one(site, monkeypatch, game):
    follow(site, monkeypatch, game, invariants_of(game).VARIANTS[0], most=12)


@pytest.mark.slow
@pytest.mark.thorough
@pytest.mark.parametrize("game", RULEBOOKS)
def test_they_do_so_for_longer_and_with_other_options(site, monkeypatch, game):
    follow(site, monkeypatch, game, invariants_of(game).VARIANTS[-1], most=60)


def test_a_socket_gets_the_whole_page_first_and_then_what_changed(server):
    table = Api(server.call).open()
    with PageSocket(server, table.id, table.tokens[2]) as socket:
        version = table.pay(table.tokens[0], "seat:0", "seat:1", 5).body["version"]
        page = socket.wait_for(version)
    first, *_, last = ([p for p in one["pieces"] if isinstance(p, str)] for one in socket.updates)
    assert "".join(first) == socket.pages[0]
    assert 'id="paying"' in page
    assert 'id="paying"' not in "".join(last)
    assert "1\u00a0495" in "".join(last)


def test_a_region_cannot_read_what_it_was_not_given():
    regions = Regions(RegionCache(), {"t": Translator("fr")}, "fr")
    assert "<ol" in regions.cached("parts/moves.recent", {"history": ()})[0]
    with pytest.raises(UndefinedError, match="history"):
        regions.cached("parts/moves.recent", {})


def test_a_sheet_is_only_for_whoever_has_it(site):
    table = site.api.open()

    def status(token, sheet):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return site.browser().get(f"/t/{table.id}/sheets/{sheet}", headers=headers).status_code

    sheets = ("people", "edit-0", "edit-1", "checklist", "correct", "ending", "other")
    assert [status(table.host, sheet) for sheet in sheets] == [200] * 6 + [404]
    assert [status(table.tokens[0], sheet) for sheet in sheets] == [200] * 2 + [404] * 5
    assert [status(None, sheet) for sheet in sheets] == [200] + [404] * 6


def test_a_region_is_kept_while_it_is_used_and_forgotten_when_it_is_not():
    cache = RegionCache()
    regions = Regions(cache, {"t": Translator("fr")}, "fr")
    kept = regions.cached("parts/ui.keys", {})
    dropped = regions.cached("parts/ui.keys", {"unused": 1})
    for version in range(1, 10):
        cache.turn_to(version)
        assert regions.cached("parts/ui.keys", {}) is kept
    assert regions.cached("parts/ui.keys", {"unused": 1}) is not dropped


def test_a_name_that_looks_like_a_slot_stays_text(site):
    table = site.api.open(names=("<@0>", "<@play>"))
    watcher = Watcher(table.host, "fr", "http://salon.test", "play")
    caller = site.space.credentials.identify(table.host)
    page = "".join(LivePages(site.space, table.id).page(watcher, caller).pieces())
    assert ("&lt;@0&gt;" in page, "&lt;@play&gt;" in page, "<@" in page) == (True, True, False)
