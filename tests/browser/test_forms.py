"""Every form of every game sends what was entered, though another device moves meanwhile.

The games are simulated in memory and rendered by the real templates. The browser runs the real
scripts on those pages, and the test plays the part of its socket.
"""

import json
import re
from itertools import count, pairwise
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tablee_events.table import SeatRestyled
from tablee_server.registry import RULEBOOKS
from tests.support import thorough
from tests.support.api import Api
from tests.support.browser import settled, wait_until
from tests.support.showroom import Showroom
from tests.support.simulated import varied_games

SCRIPT = Path(__file__).with_name("forms.js").read_text("utf-8")


def moments(game):
    """Before and after a move, once for each thing that a game may be waiting for."""
    tables, found = [], {}
    list(varied_games(game, lambda sim: tables.append((str(sim.options), sim.table))))
    for (options, table), (_, following) in pairwise(tables):
        if following.version > table.version:
            awaits = getattr(getattr(table.state, "prompt", None), "awaits", None)
            # Some forms only come once there is something to correct, even in a short game.
            late = len(table.moves) > 30 or following.status == "finished"
            found.setdefault((options, table.status, awaits, late), (table, following))
    return found.values()


def renamed(table):
    """A new name shows in every form that lists the players, unless the form is left alone."""
    if not table.roster.seats:
        return table
    seat = table.roster.seats[0]
    return table.after(SeatRestyled(seat.number, "Zoé", seat.colour))


class Device:
    def __init__(self, page):
        self.page, self.sent, self._sockets, self._versions = page, [], [], count(1000)
        page.route_web_socket(re.compile("socket.io"), self._open)
        page.route("**/preview", lambda route: route.fulfill(json={"lines": ["…"]}))
        page.route(re.compile("/(commands|seats)$"), self._accept)
        page.route("**/live/play", lambda route: route.abort())
        page.route("**/sheets/*", self._sheet)
        page.reload()
        wait_until(page, lambda: self._sockets)
        page.evaluate(SCRIPT)

    def _open(self, socket):
        socket.send('0{"pingInterval":1000000}')
        self._sockets.append(socket)

    def _accept(self, route):
        self.sent.append(route.request.post_data_json)
        route.fulfill(json={"version": 0})

    def _sheet(self, route):
        route.fulfill(body=self._shown.sheet(route.request.url.rpartition("/")[2]))

    def push(self, shown):
        self._shown, html, version = shown, shown.live(), next(self._versions)
        self._sockets[-1].send("42" + json.dumps(["page", {"version": version, "pieces": [html]}]))
        expect(self.page.locator("#live")).to_have_attribute("data-version", str(version))

    def fill_and_send(self, name, sheet, before, after):
        """What was entered and what was sent; nothing if the move took the form away."""
        self.page.evaluate("forms.putAway()")
        self.push(before)
        entered = self.page.evaluate("(form) => forms.fill(form)", [name, sheet])
        wording = self.page.evaluate("forms.wording()")
        self.push(after)
        reworded = self.page.evaluate("forms.wording()")
        if not self.page.evaluate("forms.send()"):
            return None
        assert reworded == wording, name
        wait_until(self.page, lambda: self.sent)
        settled(self.page)
        return entered, {key: value for key, value in self.sent.pop().items() if key != "id"}


@pytest.mark.slow
@pytest.mark.parametrize("game", thorough.GAMES)
def test_what_a_form_sends_is_what_was_entered(game, devices, server, site):
    table = Api(server.call).open(game, start=False)
    device = Device(devices.holding(table.host, server.link(table)))
    showroom, tried = Showroom(site), {}
    for now, moved in moments(game):
        for viewer in ("host", f"phone-{now.turn or 0}"):
            before = showroom.show(now, viewer)
            listed = device.page.evaluate("(html) => forms.listed(html)", before.with_sheets())
            for name in listed.keys() - tried.keys():
                # A move may answer the very prompt of a form, which a change of name never does.
                for after in (moved, now):
                    shown = showroom.show(renamed(after), viewer)
                    tried[name] = tried.get(name) or device.fill_and_send(
                        name, listed[name], before, shown
                    )
    assert {name: one for name, one in tried.items() if not one or one[0] != one[1]} == {}
    corrections = {kind.__struct_config__.tag for kind in RULEBOOKS[game].commands}
    sent = {fields.get("type") for _, fields in tried.values()}
    assert {name for name in corrections if name.startswith("correct")} <= sent
