"""A very long game, for the benchmarks."""

from contextlib import suppress

from tablee_server.games.monovide import simulator
from tablee_server.registry import RULEBOOKS
from tablee_server.simulation.table import SimulatedTable

PLAYERS = 4
#: In commands: how often the host steps in.
STEP_IN_EVERY = 40
COMFORTABLE = 60


class _LongEnough(Exception):
    pass


def long_game(events=10_000):
    """A finished game of Monovide with at least this many events, undos and corrections among them.

    Nobody goes bankrupt, since the host keeps bailing out whoever is poorest.
    """
    commands, stepping_in = 0, False

    def watch(sim):
        nonlocal commands, stepping_in
        if stepping_in or sim.table.status != "playing":
            return
        commands, stepping_in = commands + 1, True
        if sim.table.version >= events:
            sim.host("end")
            raise _LongEnough
        poorest = min(sim.state.playing, key=sim.state.ledger.cash)
        if commands % STEP_IN_EVERY == 0 or sim.state.ledger.cash(poorest) < COMFORTABLE / 3:
            ends = {"from": "bank", "to": f"seat:{poorest}"}
            sim.host("correct_money", **ends, amount=COMFORTABLE, reason="prêt")
            if commands % STEP_IN_EVERY == 0:
                sim.host("undo")
        stepping_in = False

    sim = SimulatedTable(RULEBOOKS["monovide"], "long", watch)
    sim.options = {"rounds": None}
    with suppress(_LongEnough):
        simulator.play(sim, PLAYERS)
    assert sim.table.version >= events
    return sim
