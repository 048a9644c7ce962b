"""An evening of Frustration Rummy. A score sheet hears only how each round ended."""

from functools import partial
from itertools import cycle, islice
from typing import Any, Final

from tablee_projections.rummy.state import Rummy
from tablee_projections.turns import starting_with
from tablee_server.games.rummy.rules.rounds import current
from tablee_server.games.rummy.simulator.cardboard import Cardboard
from tablee_server.games.rummy.simulator.players import Player
from tablee_server.simulation.table import NAMES, SimulatedTable, Simulator

#: After this many turns each, the table agrees that nobody will go out.
PATIENCE: Final = 60
#: The share of rounds in which everyone throws back what they draw until the stock runs out.
SLOW_ROUNDS: Final = 0.02


def play(sim: SimulatedTable, players: int) -> None:
    random = sim.random
    latecomer = players > 2 and random.random() < 0.3
    sim.gather(players - latecomer, go_out=random.random() < 0.25)
    sim.host("start", dealer=random.randrange(players - latecomer))
    sim.measures["turns"] = 0
    while not sim.finished:
        _play_round(sim)
        if not sim.finished:
            _come_and_go(sim, players)
    sheet = sim.state.sheet
    sim.measures["rounds"] = len(sheet)
    sim.outcomes["a round was given up"] = any(
        line.out is None and line.winner is None for line in sheet
    )


def _come_and_go(sim: SimulatedTable, players: int) -> None:
    state: Rummy = sim.state
    if (seat := len(state.steps)) < players:
        sim.host("add_seat", name=NAMES[seat], device=f"phone-{seat}")
        neighbour = sim.random.choice(state.playing)
        sim.host("place", seat=seat, step=min(state.steps.values()), left_of=neighbour)
    elif state.turns.out:
        sim.phone(state.turns.out[0], "enter")
    elif players > 2 and sim.random.random() < 0.1:
        sim.phone(sim.random.choice(state.playing), "retire")


def _play_round(sim: SimulatedTable) -> None:
    state: Rummy = sim.state
    deal, logs = current(state), state.options.log == "full"
    cards = sim.cardboard = Cardboard(sim.random, deal.seats, deal.decks)

    def say(seat: int, command: str, /, **fields: Any) -> None:
        if logs:
            sim.phone(seat, command, **fields)

    players = [
        Player(seat, state.edition.step(state.steps[seat]), cards, sim.random, partial(say, seat))
        for seat in starting_with(deal.dealer, deal.seats)
    ]
    if sim.random.random() < 0.8:
        say(deal.dealer, "turn_up", card=cards.discards[-1])
    slow = sim.random.random() < SLOW_ROUNDS
    for player in islice(cycle(players), 1, 1 + PATIENCE * len(players)):
        sim.measures["turns"] += 1
        if slow and not cards.restocked:
            player.throw_back()
            continue
        on_last_step = state.steps[player.seat] == len(state.board)
        if _take_turn(player, wins_by_laying=on_last_step and not state.options.go_out):
            if not logs:
                out = None if player.hand else player.seat
                sim.phone(player.seat, "score", laid=cards.laid.copy(), out=out)
            return
    if logs:
        sim.host("close_round", laid=cards.laid.copy(), reason="Personne ne peut sortir")
    else:
        sim.phone(deal.dealer, "score", laid=cards.laid.copy())


def _take_turn(player: Player, *, wins_by_laying: bool) -> bool:
    """Whether it ended the round."""
    player.draw()
    if not player.has_laid:
        player.lay_step()
    if player.has_laid and wins_by_laying:
        return True
    if player.has_laid:
        player.shed()
    if player.hand:
        player.discard()
    return not player.hand


# A whole game is some 800 moves, which nobody would watch.
SIMULATOR = Simulator(play, demo_options={"steps": 4})
