"""Honest players of WAMA, who enter every turn or only their score."""

from tablee_events.wama.places import PLACES
from tablee_server.games.wama.simulator.table import RealTable
from tablee_server.simulation.table import SimulatedTable, Simulator


def play(sim: SimulatedTable, players: int) -> None:
    sim.gather(players)
    sim.host("start", deal="real")
    table = sim.cardboard = RealTable(sim.state.edition, players, sim.random)
    if sim.state.options.follows:
        _follow(sim, table)
    else:
        table.play(lambda *report, **fields: None)
        _score(sim, table)
    winners = sim.table.winners
    sim.measures["turns"] = table.turns
    sim.measures["best score"] = max(sim.state.scores.values())
    sim.outcomes["a tree was finished"] = table.first is not None
    sim.outcomes["the first to finish won"] = table.first in winners
    sim.outcomes |= {f"seat {seat} won": seat in winners for seat in range(players)}


def _follow(sim: SimulatedTable, table: RealTable) -> None:
    """Most tell their secret objective at the start; the others reveal it at the end."""
    for seat, player in enumerate(table.players):
        sim.phone(seat, "lay_descendant", card=player.descendant.number)
        if sim.random.random() < 0.75:
            sim.phone(seat, "tell_secret", card=player.secret.number)
    for slot, card in table.face_up.items():
        sim.phone(0, "turn_up", slot=slot, card=card.number)
    table.play(sim.phone)
    for seat, player in enumerate(table.players):
        if seat not in sim.state.secrets:
            sim.phone(seat, "tell_secret", card=player.secret.number)


def _score(sim: SimulatedTable, table: RealTable) -> None:
    for seat, player in enumerate(table.players):
        cards, score = player.tree.cards, player.score()
        if sim.state.options.cards == "box":
            lines = {"descendant": score.descendant, "secret": score.secret}
            ticked = {name: line.points for name, line in lines.items() if line and line.met}
            points = [card.points for card in cards.values() if card.points]
            sim.phone(seat, "enter_points", cards=points, subtotal=score.cards, **ticked)
        else:
            layout = [cards[place].number if place in cards else None for place in PLACES]
            sim.phone(seat, "enter_tree", cards=layout, secret=player.secret.number)
    sim.host("finish", first=table.first)


SIMULATOR = Simulator(play)
