"""Arbitrary commands, from every role, at moments of every game. `TABLEE_GAMES` makes it longer."""

import hashlib
import os
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from tablee_server.engine.referee import command_types
from tablee_server.registry import RULEBOOKS
from tablee_server.simulation.runner import play
from tests.support import arbitrary
from tests.support.api import ApiTable
from tests.support.invariants import invariants_of

SEEDS = range(int(os.environ.get("TABLEE_GAMES", 1)))
COMMANDS = 120
OUTSIDERS = ("nobody", "stranger")
DEVICES = ("host", "tablet", "phone-0", "phone-1", "stranger")
#: Written out from the guide, so that a wrong right in the code shows.
HOSTS_ALONE = {
    "add_seat", "appoint_banker", "assign_device", "close_round", "configure", "end", "mark",
    "move_seat", "order_seats", "pause", "resume", "skip", "start", "unlock",
}  # fmt: skip


class _FarEnough(Exception):
    pass


def moment(game, options, rng, commands):
    """The entries of a simulated game so far, with a tablet in the middle of the table."""
    seen = []

    def watch(sim):
        seen.append(sim)
        if len(seen) == commands and not sim.finished:
            raise _FarEnough

    with suppress(_FarEnough):
        play(game, 3, str(rng.random()), watch, options=options)
    seen[0].host("assign_device", device="tablet", role="shared")
    return seen[0].entries


def token_of(device):
    return device.ljust(43, "x")


def check_rights(device, body, before, after):
    assert device not in OUTSIDERS
    if device == "host":
        return
    seat, banker = before.roster.seat_on(device), before.roster.banker
    if before.roster.roles.get(device) == "host":
        return
    assert body["type"] not in HOSTS_ALONE
    if seat is None or seat != banker:
        assert not body["type"].startswith("correct_")
    assert before.roster.roles == after.roster.roles
    if before.roster.roles.get(device) is None and seat != banker:
        assert after.moves[-1].cause.seat in (None, seat)
        if before.game == "bank" and body["type"] != "undo" and before.ledger:
            poorer = (
                s for s in before.state.playing if after.ledger.cash(s) < before.ledger.cash(s)
            )
            assert set(poorer) <= {seat}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", RULEBOOKS)
def test_no_command_breaks_a_table_or_gets_a_right_that_its_sender_lacks(site, game, seed):
    rng, space, statuses = Random(f"{game} {seed}"), site.space, Counter()
    kinds, variants = command_types(RULEBOOKS[game].commands), invariants_of(game).VARIANTS
    hashes = [(hashlib.sha256(token_of(name).encode()).hexdigest(), name) for name in DEVICES]
    site.database.execute_many("INSERT INTO devices VALUES (?, ?, NULL, 0)", hashes)
    for number, commands in enumerate((4, rng.randrange(5, 20), *rng.sample(range(20, 150), 2))):
        table = ApiTable(site.api, f"t{number}", token_of("host"))
        space.log.append(
            table.id, moment(game, variants[(seed + number) % len(variants)], rng, commands)
        )
        offers = table.view(table.host)["actions"]
        for turn in range(COMMANDS):
            device = rng.choice(("nobody", *DEVICES, "host", "phone-0", "phone-1"))
            token = None if device == "nobody" else token_of(device)
            body = arbitrary.command(rng, kinds, offers) | {"id": str(turn)}
            before = space.tables.now(table.id)
            answer = table.post("/commands", token, **body)
            after = space.tables.now(table.id)
            statuses[answer.status] += 1
            assert answer.status in (200, 400, 401, 403, 409), (device, body)
            if answer.status != 200:
                assert after is before
                continue
            check_rights(device, body, before, after)
            page = rng.choice(("/live/screen", "/live/play", "/live/play"))
            cookie = {"Cookie": f"tablee_device={token}"}
            assert site.api.call("GET", f"/t/{table.id}{page}", headers=cookie)[0] == 200, body
            if after.status in ("paused", "finished") and rng.random() < 0.8:
                table.send(table.host, "resume" if after.status == "paused" else "undo")
            offers = table.view(table.host).get("actions", [])
    assert set(statuses) == {200, 400, 401, 403, 409}
