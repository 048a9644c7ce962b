"""Players of 7 familles who hold real cards, and remember most of what they see."""

from typing import Final

from tablee_events.familles import events as e
from tablee_projections.familles.state import Familles
from tablee_server.simulation.table import SimulatedTable, Simulator

#: How often a player asks with what they have heard in mind, and not at random.
RECALL: Final = 0.85
#: After this many events, someone who lacked a card may well have drawn it.
STALE: Final = 250
LONGEST_GAME: Final = 5000


class Cardboard:
    def __init__(self, sim: SimulatedTable) -> None:
        state: Familles = sim.state
        self.pile = [card for family in state.unlaid for card in state.cards_of(family)]
        sim.random.shuffle(self.pile)
        size = state.options.hand
        self.hands = {seat: {self.pile.pop() for _ in range(size)} for seat in state.playing}
        self._followed = len(sim.entries)

    def follow(self, sim: SimulatedTable) -> None:
        """Move the cards as the screens have said to."""
        for entry in sim.entries[self._followed :]:
            match entry.event:
                case e.Given(seat, to, card):
                    self.hands[seat].remove(card)
                    self.hands[to].add(card)
                case e.Drew(seat) | e.Refilled(seat):
                    self.hands[seat].add(self.pile.pop())
                case e.Laid(seat, family):
                    for card in sim.state.cards_of(family):
                        self.hands[seat].remove(card)
                case e.HandReturned(seat):
                    self.pile += sorted(self.hands[seat])
                    self.hands[seat].clear()
                    sim.random.shuffle(self.pile)
        self._followed = len(sim.entries)


class Players:
    """Honest players. `choose`, `admits` and `announces` are all that they ever say."""

    def __init__(self, sim: SimulatedTable) -> None:
        self.sim, self.random = sim, sim.random
        self.cardboard = sim.cardboard = Cardboard(sim)
        self.hands = self.cardboard.hands
        #: The version at which each seat last said that it lacks each card.
        self._lacked: dict[tuple[int, int], int] = {}
        #: Each seat and family in which it has asked.
        self._collecting: set[tuple[int, int]] = set()

    @property
    def state(self) -> Familles:
        state: Familles = self.sim.state
        return state

    def play(self, moves: int = LONGEST_GAME) -> None:
        for _ in range(moves):
            self.cardboard.follow(self.sim)
            if self.sim.finished:
                return
            if not self._lays():
                self._speak()

    def _lays(self) -> bool:
        for family in self.state.unlaid:
            cards = set(self.state.cards_of(family))
            for seat, hand in self.hands.items():
                if cards <= hand:
                    self.sim.phone(seat, "lay", family=family)
                    return True
        return False

    def _speak(self) -> None:
        phone, ask = self.sim.phone, self.state.last_ask
        match self.state.prompt:
            case e.AskAwaited(seat):
                target, card = self.choose(seat)
                phone(seat, "ask", target=target, card=card)
                self._collecting.add((seat, self.state.edition.family_of[card].number))
                for asked in (seat, target):
                    self._lacked[asked, card] = self.sim.table.version
            case e.ReplyAwaited(seat) if ask:
                phone(seat, "answer", has=self.admits(seat, ask.card))
            case e.LuckAwaited(seat) if ask:
                phone(seat, "draw", lucky=self.announces(seat, ask.card))

    def choose(self, seat: int) -> tuple[int, int]:
        hand, family_of = self.hands[seat], self.state.edition.family_of
        wanted = sorted({c.number for held in hand for c in family_of[held].cards} - hand)
        asks = [(other, card) for other in self.state.holders if other != seat for card in wanted]
        places = self.state.seen.places

        def promise(ask: tuple[int, int]) -> tuple[bool, ...]:
            other, card = ask
            lacked = self.sim.table.version - self._lacked.get(ask, -STALE) < STALE
            collects = (other, family_of[card].number) in self._collecting
            return places.get(card) == other, card not in places, not lacked, collects

        self.random.shuffle(asks)
        return max(asks, key=promise) if self.random.random() < RECALL else asks[0]

    def admits(self, seat: int, card: int) -> bool:
        return card in self.hands[seat]

    def announces(self, seat: int, card: int) -> bool:
        return self.cardboard.pile[-1] == card


def play(sim: SimulatedTable, players: int) -> None:
    sim.gather(players)
    sim.host("start")
    if sim.state.logs_all:
        Players(sim).play()
        sim.measures["asks"] = sim.count(e.Asked.type)
    else:
        _keep_scores(sim, players)
    best, second = sorted(sim.state.scores.values(), reverse=True)[:2]
    sim.outcomes["settled by the tie-break"] = best == second


def _keep_scores(sim: SimulatedTable, players: int) -> None:
    """The game is played with its cards at a table apart, and only its families are reported."""
    aloud = SimulatedTable(sim.rulebook, str(sim.random.random()))
    aloud.options = sim.table.options | {"log": "full"}
    play(aloud, players)
    for laid in aloud.state.laid:
        sim.phone(laid.seat, "lay", family=laid.family)


SIMULATOR = Simulator(play)
