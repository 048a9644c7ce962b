"""The pieces that board games are made of: turn order, a track, a pile of cards."""

from collections.abc import Iterable, Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from tablee_events.board import (
    Moved,
    PurchaseDeclined,
    Rolled,
    Transferred,
    TurnBegan,
    TurnSkipped,
)
from tablee_events.event import Event
from tablee_events.money import Paid
from tablee_events.table import Retired
from tablee_projections.ledger import tell_payment
from tablee_projections.phrase import Phrase, plainly


def starting_with(first: int, seats: tuple[int, ...]) -> tuple[int, ...]:
    place = seats.index(first)
    return seats[place:] + seats[:place]


class Turns(Struct, frozen=True):
    #: Everyone who began the game, from the first to play.
    order: tuple[int, ...]
    out: tuple[int, ...] = ()
    current: int | None = None
    round: int = 0
    #: The rolls of the current turn.
    rolls: tuple[tuple[int, ...], ...] = ()
    last_roll: Rolled | None = None

    @property
    def playing(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.order if seat not in self.out)

    def following(self, seat: int, among: Sequence[int]) -> int:
        """The first of `among` to sit after this seat, going round the table."""
        return next(s for s in (*starting_with(seat, self.order)[1:], seat) if s in among)

    def next_turn(self, among: Sequence[int]) -> TurnBegan:
        if self.current is None:
            return TurnBegan(among[0], 1)
        seat = self.following(self.current, among)
        wraps = self.order.index(seat) <= self.order.index(self.current)
        return TurnBegan(seat, self.round + wraps)

    def after(self, event: Event) -> Self:
        match event:
            case TurnBegan(seat, number):
                return replace(self, current=seat, round=number, rolls=())
            case Rolled(dice=dice):
                return replace(self, rolls=(*self.rolls, dice), last_roll=event)
            case Retired(seat):
                return replace(self, out=(*self.out, seat))
        return self


class Track(Struct, frozen=True):
    #: Each seat's square, and each owned square's seat.
    pawns: dict[int, int]
    owners: dict[int, int] = {}

    def held_by(self, seat: int) -> list[int]:
        return sorted(square for square, owner in self.owners.items() if owner == seat)

    def pawns_by_seat(self) -> list[int | None]:
        return [self.pawns.get(seat) for seat in range(max(self.pawns) + 1)]

    def after(self, event: Event) -> Self:
        match event:
            case Moved(seat, square):
                return replace(self, pawns=self.pawns | {seat: square})
            case Transferred(square, owner):
                owners = {s: o for s, o in (self.owners | {square: owner}).items() if o is not None}
                return replace(self, owners=owners)
        return self


class Pile(Struct, frozen=True):
    """What the table knows of a pile: the cards that went under it, in that order."""

    under: tuple[int, ...] = ()

    def could_be_on_top(self, cards: Iterable[int]) -> list[int]:
        """Which of the cards in the pile may come next: any never seen, else the oldest."""
        inside = list(cards)
        unseen = [card for card in inside if card not in self.under]
        return unseen or [card for card in self.under if card in inside][:1]

    def with_under(self, card: int | None) -> Self:
        if card is None:
            return self
        return replace(self, under=(*(other for other in self.under if other != card), card))


def tell_board(event: Event, places: Sequence[str]) -> Phrase | None:
    """Tell an event that the board games share. `places` names each square."""
    match event:
        case Paid():
            return tell_payment(event)
        case Rolled() | TurnSkipped():
            return plainly(event)
        case Moved(square=square) | PurchaseDeclined(square=square):
            return plainly(event, place=places[square])
        case Transferred(square, owner):
            return plainly(event, "back" if owner is None else "", place=places[square])
    return None
