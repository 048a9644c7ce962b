"""The state of a game of Monovide."""

from typing import Any, Self, TypeVar

from msgspec.structs import asdict, replace

from tablee_events.board import (
    CardAwaited,
    Moved,
    PriceAwaited,
    PurchaseOffered,
    RollAwaited,
    Rolled,
)
from tablee_events.event import Event, Prompt
from tablee_events.money import Currency
from tablee_events.monovide import events as e
from tablee_events.monovide.edition import Edition
from tablee_events.monovide.sums import TOWN_RENT, Sums
from tablee_events.table import Retired
from tablee_projections.board import BoardState, Pile, Track
from tablee_projections.holdings import holdings
from tablee_projections.ledger import Ledger
from tablee_projections.monovide.phrases import tell
from tablee_projections.monovide.reading import open_question, verdict_on
from tablee_projections.monovide.view import MonovideView, Player
from tablee_projections.phrase import Phrase
from tablee_projections.roster import Viewer
from tablee_projections.state import begin
from tablee_projections.turns import Turns, starting_with

Awaited = (
    e.OpeningAwaited
    | RollAwaited
    | PriceAwaited
    | e.QuestionAwaited
    | e.AnswerAwaited
    | PurchaseOffered
    | CardAwaited
    | e.PlaceAwaited
    | e.DebtOpened
    | e.WayOutAwaited
)
V = TypeVar("V")


class Monovide(BoardState, frozen=True, kw_only=True):
    options: e.Settings
    sums: Sums
    edition: Edition
    #: The exit cards that each seat holds, oldest first; none stands for one from the box.
    exit_cards: dict[int, tuple[int | None, ...]]
    prompt: Awaited | None = None
    #: By square.
    domus: dict[int, int] = {}
    #: By seat.
    inferi: dict[int, e.Stayed] = {}
    #: Who has offered an exit card to whom.
    exit_offers: dict[int, int] = {}
    questions: Pile = Pile()
    #: The question in play, and the verdict that is still on show.
    question: e.QuestionDrawn | None = None
    verdict: e.Answered | None = None
    answers: tuple[e.Answered, ...] = ()
    last_round: bool = False
    #: Those who went away, unlike the bankrupt, who are still at the table.
    left: tuple[int, ...] = ()
    bankrupt: tuple[e.Bankrupt, ...] = ()
    #: Those who have rolled in a turn of theirs, and not only to see who starts.
    rolled: tuple[int, ...] = ()

    @property
    def debt(self) -> e.DebtOpened | None:
        return self.prompt if isinstance(self.prompt, e.DebtOpened) else None

    def in_pile(self, deck: str) -> list[int]:
        """Ruling 14: an exit card is out of the pile while it is held."""
        held = {card for cards in self.exit_cards.values() for card in cards}
        return [number for number in super().in_pile(deck) if number not in held]

    @property
    def questions_in_play(self) -> list[int]:
        return self.options.questions_in(self.edition)

    def price(self, square: int) -> int:
        """Ruling 18: a title's price is known by the time anyone may own it."""
        return self.edition.title_at[square].price or 0

    def usual_rent(self, square: int, price: int) -> int:
        """Ruling 18: a land's price, and for a town the rulebook's rent."""
        return TOWN_RENT if self.edition.title_at[square].kind == "town" else price

    def towns(self, seat: int) -> int:
        return sum(self.edition.title_at[s].kind == "town" for s in self.track.held_by(seat))

    def domus_of(self, seat: int) -> int:
        return sum(self.domus.get(square, 0) for square in self.track.held_by(seat))

    def rent(self, square: int) -> int:
        """Ruling 3: a town's rent goes with the number of towns. The domus tax comes on top."""
        title, owner = self.edition.title_at[square], self.track.owners[square]
        return (title.rent or 0) * (self.towns(owner) if title.kind == "town" else 1)

    def domus_tax(self, square: int) -> int:
        return self.domus.get(square, 0) * self.sums.domus_tax

    def domus_resale(self, square: int) -> int:
        return self.domus.get(square, 0) * self.sums.domus_resale

    def worth(self, seat: int) -> int:
        """Cash, and all that selling everything would bring."""
        held = self.track.held_by(seat)
        estate = sum(self.price(s) + self.domus_resale(s) for s in held)
        return self.ledger.cash(seat) + estate

    def _changes(self, event: Event) -> dict[str, Any]:
        match event:
            case e.AnswerAwaited():
                return {"prompt": event, "verdict": None}
            case Prompt():
                return {"prompt": event, "question": None}
            case Rolled(seat):
                is_first_turn = seat == self.turn and seat not in self.rolled
                rolled = (*self.rolled, seat) if is_first_turn else self.rolled
                return super()._changes(event) | {"rolled": rolled, "verdict": None}
            case e.FirstChosen(seat):
                return {"turns": replace(self.turns, order=starting_with(seat, self.turns.order))}
            case e.QuestionDrawn(question=number):
                return {"question": event, "questions": self.questions.with_under(number)}
            case e.Answered():
                return {"verdict": event, "answers": (*self.answers, event)}
            case e.DomusBuilt(_, square):
                return {"domus": _with(self.domus, square, self.domus.get(square, 0) + 1)}
            case e.DomusSold(_, square, count):
                return {"domus": _with(self.domus, square, self.domus[square] - count or None)}
            case e.DomusCorrected(square, count):
                return {"domus": _with(self.domus, square, count or None)}
            case e.Descended(seat, square):
                track = self.track.after(Moved(seat, square))
                return {"track": track, "inferi": _with(self.inferi, seat, e.Stayed(seat, 0, 0))}
            case e.Stayed(seat):
                return {"inferi": _with(self.inferi, seat, event)}
            case e.Ascended(seat):
                return {"inferi": _with(self.inferi, seat, None)}
            case e.ExitCardKept(seat, card):
                return {"exit_cards": self.exit_cards | {seat: (*self.exit_cards[seat], card)}}
            case e.ExitCardOffered(seat, buyer):
                return {"exit_offers": _with(self.exit_offers, seat, buyer)}
            case e.ExitCardPassed(seat, to):
                return self._passing_card(seat, to)
            case e.Bankrupt(seat) | Retired(seat):
                return {
                    "turns": self.turns.after(Retired(seat)),
                    "left": (*self.left, seat) if isinstance(event, Retired) else self.left,
                    "bankrupt": self.bankrupt + (() if isinstance(event, Retired) else (event,)),
                    "inferi": _with(self.inferi, seat, None),
                    "exit_offers": {s: b for s, b in self.exit_offers.items() if b != seat},
                }
            case e.LastRound():
                return {"last_round": True}
        return super()._changes(event)

    def _passing_card(self, seat: int, to: int | None) -> dict[str, Any]:
        card, *kept = self.exit_cards[seat]
        received = {} if to is None else {to: (*self.exit_cards[to], card)}
        return {
            "exit_cards": self.exit_cards | {seat: tuple(kept)} | received,
            "exit_offers": _with(self.exit_offers, seat, None),
            "piles": self._piles_with("fortuna", card if to is None else None),
        }

    def remembering(self, later: Self) -> Self:
        # A question that was read out stays asked, so that the server does not draw it again.
        return replace(self, questions=later.questions)

    def view(self, viewer: Viewer) -> MonovideView:
        edition, asked = self.edition, self.prompt
        return MonovideView(
            **asdict(super().view(viewer)),
            domus=self.domus,
            rents={
                square: self.rent(square) + self.domus_tax(square) for square in self.track.owners
            },
            players=[self._player_view(seat) for seat in self.playing],
            bankrupt=self.bankrupt,
            last_round=self.last_round,
            question=open_question(edition, self.question, asked, viewer)
            if self.question and isinstance(asked, e.AnswerAwaited)
            else None,
            verdict=verdict_on(edition, self.verdict) if self.verdict else None,
            card=edition.card[self.drawn.card] if self.drawn and self.drawn.card else None,
            titles=edition.title_at,
            decks={"fortuna": list(edition.card), "questions": list(edition.question)},
            sums=self.sums,
        )

    def _player_view(self, seat: int) -> Player:
        stay = self.inferi.get(seat)
        cards, buyer = len(self.exit_cards[seat]), self.exit_offers.get(seat)
        return Player(seat, self.worth(seat), cards, buyer, stay.locus if stay else None)

    def tell(self, event: Event) -> Phrase | None:
        return tell(event, self.edition) or super().tell(event)


def _with(values: dict[int, V], key: int, value: V | None) -> dict[int, V]:
    """A copy with this key set, or taken out if its value is none."""
    rest = {other: kept for other, kept in values.items() if other != key}
    return rest if value is None else rest | {key: value}


@begin.register
def _(started: e.MonovideStarted) -> Monovide:
    seats = started.seats
    return Monovide(
        options=started.options,
        sums=started.sums,
        edition=started.edition,
        ledger=Ledger.opened(Currency("roman"), started.sums.treasury, seats, pot=False),
        turns=Turns(seats),
        track=Track(dict.fromkeys(seats, 0)),
        piles=dict.fromkeys(started.edition.decks, Pile()),
        exit_cards=dict.fromkeys(seats, ()),
    )


@holdings.register
def _(state: Monovide, seat: int) -> tuple[int, ...]:
    titles, domus = len(state.track.held_by(seat)), state.domus_of(seat)
    exit_cards, is_free = len(state.exit_cards[seat]), seat not in state.inferi
    return state.ledger.cash(seat), titles, domus, exit_cards, is_free
