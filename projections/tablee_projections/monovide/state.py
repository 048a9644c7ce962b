"""The state of a game of Monovide."""

from typing import Any, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tablee_events.board import (
    CardAwaited,
    CardDrawn,
    Moved,
    PriceAwaited,
    Priced,
    PurchaseOffered,
    RollAwaited,
    Rolled,
    Transferred,
    TurnBegan,
)
from tablee_events.event import Event, Prompt
from tablee_events.money import Currency, Paid
from tablee_events.monovide import events as e
from tablee_events.monovide.edition import Edition
from tablee_events.monovide.sums import TOWN_RENT, Sums
from tablee_events.table import Retired
from tablee_projections.board import Pile, Track, Turns, starting_with
from tablee_projections.holdings import holdings
from tablee_projections.ledger import Ledger
from tablee_projections.monovide.phrases import tell
from tablee_projections.monovide.view import MonovideView, view_of
from tablee_projections.phrase import Phrase
from tablee_projections.roster import Viewer
from tablee_projections.state import begin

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


class Monovide(Struct, frozen=True):
    options: e.Settings
    sums: Sums
    edition: Edition
    ledger: Ledger
    turns: Turns
    track: Track
    #: The exit cards that each seat holds, oldest first; none stands for one from the box.
    exit_cards: dict[int, tuple[int | None, ...]]
    prompt: Awaited | None = None
    #: By square.
    domus: dict[int, int] = {}
    #: By seat.
    inferi: dict[int, e.Stayed] = {}
    #: Who has offered an exit card to whom.
    exit_offers: dict[int, int] = {}
    fortuna: Pile = Pile()
    questions: Pile = Pile()
    #: The question in play, and the card and the verdict that are still on show.
    question: e.QuestionDrawn | None = None
    drawn: CardDrawn | None = None
    verdict: e.Answered | None = None
    answers: tuple[e.Answered, ...] = ()
    last_round: bool = False
    #: Those who went away, unlike the bankrupt, who are still at the table.
    left: tuple[int, ...] = ()
    bankrupt: tuple[e.Bankrupt, ...] = ()
    #: Those who have rolled in a turn of theirs, and not only to see who starts.
    rolled: tuple[int, ...] = ()

    @property
    def turn(self) -> int | None:
        return self.turns.current

    @property
    def playing(self) -> tuple[int, ...]:
        return self.turns.playing

    @property
    def debt(self) -> e.DebtOpened | None:
        return self.prompt if isinstance(self.prompt, e.DebtOpened) else None

    @property
    def fortuna_left(self) -> list[int]:
        """Ruling 14: an exit card is out of the pile while it is held."""
        held = {card for cards in self.exit_cards.values() for card in cards}
        return [number for number in self.edition.card if number not in held]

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

    @property
    def scores(self) -> dict[int, int]:
        return self.ledger.cash_by_seat

    def after(self, event: Event) -> Self:
        return replace(self, **self._changes(event))

    def _changes(self, event: Event) -> dict[str, Any]:
        match event:
            case e.AnswerAwaited():
                return {"prompt": event, "verdict": None}
            case Prompt():
                return {"prompt": event, "question": None}
            case Paid():
                return {"ledger": self.ledger.after(event)}
            case TurnBegan():
                return {"turns": self.turns.after(event)}
            case Rolled(seat):
                is_first_turn = seat == self.turn and seat not in self.rolled
                rolled = (*self.rolled, seat) if is_first_turn else self.rolled
                turns = self.turns.after(event)
                return {"turns": turns, "rolled": rolled, "drawn": None, "verdict": None}
            case Moved() | Transferred():
                return {"track": self.track.after(event)}
            case Priced():
                return {"edition": self.edition.after(event)}
            case e.FirstChosen(seat):
                return {"turns": replace(self.turns, order=starting_with(seat, self.turns.order))}
            case e.QuestionDrawn(question=number):
                return {"question": event, "questions": self.questions.with_under(number)}
            case e.Answered():
                return {"verdict": event, "answers": (*self.answers, event)}
            case CardDrawn(card=card):
                return {"drawn": event, "fortuna": self.fortuna.with_under(card)}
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
        return {}

    def _passing_card(self, seat: int, to: int | None) -> dict[str, Any]:
        card, *kept = self.exit_cards[seat]
        received = {} if to is None else {to: (*self.exit_cards[to], card)}
        return {
            "exit_cards": self.exit_cards | {seat: tuple(kept)} | received,
            "exit_offers": _with(self.exit_offers, seat, None),
            "fortuna": self.fortuna.with_under(card if to is None else None),
        }

    def remembering(self, later: Self) -> Self:
        # A question that was read out stays asked, so that the server does not draw it again.
        return replace(self, questions=later.questions)

    def view(self, viewer: Viewer) -> MonovideView:
        return view_of(self, viewer)

    def tell(self, event: Event) -> Phrase | None:
        return tell(event, self.edition)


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
        exit_cards=dict.fromkeys(seats, ()),
    )


@holdings.register
def _(state: Monovide, seat: int) -> tuple[int, ...]:
    titles, domus = len(state.track.held_by(seat)), state.domus_of(seat)
    exit_cards, is_free = len(state.exit_cards[seat]), seat not in state.inferi
    return state.ledger.cash(seat), titles, domus, exit_cards, is_free
