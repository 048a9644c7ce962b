"""A class that knows two answers in three, buys what it wins, and builds with what is left."""

from typing import Any, Final

from tablee_events.board import CardAwaited, PriceAwaited, PurchaseOffered, RollAwaited
from tablee_events.monovide import events as e
from tablee_projections.monovide.state import Monovide
from tablee_server.games.monovide.demo import demo_edition
from tablee_server.simulation.cardboard import RealPile, read_figures, throw
from tablee_server.simulation.table import SimulatedTable, Simulator

#: Far beyond any real sitting. The summary counts the games that reach it.
ROUND_LIMIT: Final = 300
MOST_COMMANDS: Final = 50_000
KNOWS_THE_ANSWER: Final = 2 / 3
#: What a player keeps in hand rather than build with.
RESERVE: Final = 6


def play(sim: SimulatedTable, players: int) -> None:
    pupils = _Pupils(sim, real=sim.random.random() < 0.5)
    way = "real" if pupils.real else "server"
    answers = sim.random.choice(("spoken", "choices"))
    sim.gather(players, dice=way, cards=way, answers=answers, rounds=ROUND_LIMIT)
    sim.host("start", first="dice" if pupils.real else None)
    for _ in range(MOST_COMMANDS):
        if sim.finished:
            break
        pupils.act(sim.state)
    sim.measures["turns"] = sim.count("turn.began")
    sim.measures["questions"] = len(sim.state.answers)
    sim.outcomes["games ended by bankruptcy"] = len(sim.state.playing) == 1
    limited = f"games that needed the limit of {ROUND_LIMIT} rounds"
    sim.outcomes[limited] = len(sim.state.playing) > 1


class _Pupils:
    def __init__(self, sim: SimulatedTable, *, real: bool) -> None:
        self.sim, self.random, self.real = sim, sim.random, real
        edition = sim.rulebook.edition()
        self.fortuna = RealPile(self.random, edition.card)
        self.questions = RealPile(self.random, edition.question)
        #: The real exit cards that are in players' hands.
        self.kept: set[int] = set()

    def act(self, state: Monovide) -> None:
        phone = self.sim.phone
        match state.prompt:
            case e.OpeningAwaited(seat):
                phone(seat, "roll", dice=throw(self.random, 1))
            case RollAwaited(seat):
                if not self._build(state, seat):
                    phone(seat, "roll", dice=throw(self.random) if self.real else None)
            case PriceAwaited(seat, square):
                # As on our board, titles grow dearer along the way.
                price = 2 + 7 * square // len(state.edition.squares)
                figures = state.edition.figures(square)
                phone(seat, "quote", **read_figures(self.random, figures, price, price + 1))
            case e.QuestionAwaited(seat):
                phone(seat, "draw_question", card=self.questions.turn_over())
            case e.AnswerAwaited(seat):
                self._answer(state, seat)
            case PurchaseOffered(seat):
                phone(seat, "buy" if self.random.random() < 0.95 else "decline")
            case CardAwaited(seat):
                phone(seat, "draw", card=self._take_fortuna(state) if self.real else None)
            case e.PlaceAwaited(seat):
                self._send(seat, self.random.choice(self._offers(seat, "take_place")))
            case e.WayOutAwaited(seat):
                self._leave_inferi(state, seat)
            case e.DebtOpened(seat):
                ways = self._offers(seat, "sell_domus") or self._offers(seat, "resell", "cede")
                self.random.shuffle(ways)
                self._send(seat, min(ways, key=lambda way: state.rent(way["square"])))

    def _offers(self, seat: int, *types: str) -> list[dict[str, Any]]:
        return self.sim.offers(f"phone-{seat}", *types)

    def _send(self, seat: int, offer: dict[str, Any]) -> None:
        self.sim.send(f"phone-{seat}", offer)

    def _build(self, state: Monovide, seat: int) -> bool:
        sites = self._offers(seat, "build") if state.ledger.cash(seat) > RESERVE else []
        if sites:
            self._send(seat, self.random.choice(sites))
        return bool(sites)

    def _answer(self, state: Monovide, seat: int) -> None:
        knows = self.random.random() < KNOWS_THE_ANSWER
        if state.question and (choices := state.question.choices):
            right = len(state.edition.question[state.question.question].right)
            meant = 0 if knows else self.random.randrange(right, len(choices))
            self.sim.phone(seat, "answer", choice=choices.index(meant))
        else:
            self.sim.host("judge", correct=knows)

    def _take_fortuna(self, state: Monovide) -> int:
        for card in sorted(self.kept - {c for cards in state.exit_cards.values() for c in cards}):
            self.kept.remove(card)
            self.fortuna.put_under(card)
        card = self.fortuna.take()
        if state.edition.card[card].effect == "exit_card":
            self.kept.add(card)
        else:
            self.fortuna.put_under(card)
        return card

    def _leave_inferi(self, state: Monovide, seat: int) -> None:
        """A way out is worth money only while there is land left to buy."""
        eager = len(state.track.owners) < len(state.edition.titles)
        cash, phone = state.ledger.cash(seat), self.sim.phone
        sellers = [other for other in state.playing if state.exit_cards[other]]
        if seat in sellers:
            phone(seat, "use_exit_card")
        elif eager and sellers and cash >= state.sums.exit_card + RESERVE:
            phone(sellers[0], "offer_exit_card", to=seat)
            phone(seat, "buy_exit_card", seller=sellers[0])
        else:
            phone(seat, "pay_fine" if eager and cash >= state.sums.fine + RESERVE else "ask")


# A long demo would ask its few questions over and over.
SIMULATOR = Simulator(play, {"rounds": 8}, demo_edition, trial_options={"rounds": None})
