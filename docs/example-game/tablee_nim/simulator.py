"""Honest players, for the demo and the conformance suite."""

from tablee_server.sdk import SimulatedTable, Simulator


def play(sim: SimulatedTable, players: int) -> None:
    sim.gather(players, short=sim.random.random() < 0.5)
    sim.host("start")
    while not sim.finished:
        phone = f"phone-{sim.state.turn}"
        sim.send(phone, sim.random.choice(sim.offers(phone, "take")))


SIMULATOR = Simulator(play)
