"""Whatever a game is waiting for, each kind of device can show it, and offers a way on."""

import json
import re
from html import unescape

import pytest

from tablee_server.games import GAMES
from tablee_server.simulator import play
from tablee_server.views import live_view
from tablee_server.voices import voice_for
from tablee_server.web.screens import Surroundings
from tablee_templates.environment import render


class EmptyRoom:
    knocks, addresses, online, offline = {}, {}, set(), set()
    shared_devices, free_colours = [], []
    address, code, rematch, alone, has_room, unreachable = "", "", None, False, False, False


def test_the_stand_in_room_has_what_the_real_one_has():
    assert {name for name in vars(EmptyRoom) if name[0] != "_"} <= set(vars(Surroundings))


@pytest.mark.parametrize("game", ["al-masjid", "monovide"])
def test_every_move_offered_to_a_device_has_a_button_on_its_page(game):
    seen = set()

    def check(sitting):
        table = sitting.table
        for device in ("host", "phone-0", "phone-1", "tv") if table.play else ():
            view = live_view(table, table.roster.actor(device))
            offered = frozenset(action["type"] for action in view.actions)
            if (device, view.play.prompt.awaits, offered) in seen:
                continue
            seen.add((device, view.play.prompt.awaits, offered))
            context = {"view": view, "room": EmptyRoom, "table_id": "t", "games": GAMES}
            context |= {"t": voice_for("en", table), "page": "screen" if device == "tv" else "play"}
            sent = re.findall(r'data-send="(.*?)"', render("table/live.html", context))
            missing = offered - {json.loads(unescape(one)).get("type") for one in sent}
            # The host is not shown what others can well do on their own phones.
            assert missing <= ({"answer", "place_support"} if device == "host" else set())

    for seed in range(6):
        play(game, 3 + seed % 4, f"screens/{seed}", check)
    assert len({awaits for _, awaits, _ in seen}) >= 8
