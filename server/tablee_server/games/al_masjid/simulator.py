"""Real dice, piles and deeds, and a family that judges. The choices are those of `policy`."""

from typing import Final

from tablee_events.al_masjid import events as e
from tablee_events.board import CardAwaited, PriceAwaited
from tablee_projections.al_masjid.state import AlMasjid
from tablee_server.games.al_masjid.demo import demo_edition
from tablee_server.games.al_masjid.policy import choose
from tablee_server.simulation.cardboard import RealPile, read_figures, throw
from tablee_server.simulation.table import SimulatedTable, Simulator

MOST_COMMANDS: Final = 20_000
KNOWS_THE_ANSWER: Final = 0.75
#: What a visit turns out to cost, where the edition does not say.
VISIT: Final = 50


def play(sim: SimulatedTable, players: int) -> None:
    family = _Family(sim, real=sim.random.random() < 0.5)
    way = "real" if family.real else "server"
    sim.gather(players, dice=way, cards=way, real_deal=family.real)
    sim.host("start")
    for _ in range(MOST_COMMANDS):
        if sim.finished:
            break
        family.act(sim.state)
    sim.measures["turns"] = sim.count("turn.began")
    sim.outcomes["games with a mosque built"] = bool(sim.state.ranks)
    sim.outcomes["games that needed ruling 18"] = sim.count("al-masjid.unlocked") > 0


class _Family:
    def __init__(self, sim: SimulatedTable, *, real: bool) -> None:
        self.sim, self.random, self.real = sim, sim.random, real
        edition = sim.rulebook.edition()
        self.deeds = RealPile(self.random, (deed.number for deed in edition.deeds))
        self.piles = {name: RealPile(self.random, cards) for name, cards in edition.decks.items()}

    def act(self, state: AlMasjid) -> None:
        sim, computers = self.sim, self.sim.table.roster.computers
        match state.prompt:
            case e.DealAwaited(count=count):
                sim.host("deal", deeds=[self.deeds.take() for _ in range(count)])
            case PriceAwaited(seat, square):
                # As on our board, places grow dearer along the way.
                price = 60 + 10 * (28 * square // len(state.edition.squares))
                figures = state.edition.figures(square)
                price = price if square in state.edition.deed_at else VISIT
                sim.read_for(
                    seat, "quote", **read_figures(self.random, figures, price, price // 10)
                )
            case CardAwaited(seat, deck) if self.real and seat not in computers:
                sim.phone(seat, "draw", card=self.piles[deck].turn_over())
            case e.VerdictAwaited(seat) if seat not in computers:
                people = [one for one in state.turns.playing if one not in computers]
                judge = state.turns.following(seat, people)
                sim.phone(judge, "judge", correct=self.random.random() < KNOWS_THE_ANSWER)
            case _:
                self._choose(state)

    def _choose(self, state: AlMasjid) -> None:
        if state.long_locked and (ways := self.sim.offers("host", "unlock")):
            buyer = state.turns.current or 0
            nearest = min(ways, key=lambda way: len(state.missing(buyer, way["colour"])))
            return self.sim.send("host", nearest)
        seat, move = self.sim.next_move(choose)
        if move["type"] == "roll" and self.real and not seat.level:
            move |= {"dice": throw(self.random)}
        return self.sim.send(str(seat.device), move)


SIMULATOR = Simulator(play, demo_edition=demo_edition, cannot_play={"cards": "box"})
