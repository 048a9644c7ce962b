"""Turn order, and the state that the games with an edition build on."""

from collections.abc import Sequence
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from tablee_events.board import Rolled, TurnBegan
from tablee_events.editions import HoldsEdition
from tablee_events.event import Event, Prompt
from tablee_events.table import Retired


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


class TurnState(Struct, HoldsEdition, frozen=True, kw_only=True):
    """Each game adds its fields, and narrows `prompt` to its own, which a snapshot needs."""

    turns: Turns
    prompt: Prompt | None = None

    @property
    def turn(self) -> int | None:
        return self.turns.current

    @property
    def playing(self) -> tuple[int, ...]:
        return self.turns.playing

    def after(self, event: Event) -> Self:
        return replace(self, **self._changes(event))

    def _changes(self, event: Event) -> dict[str, Any]:
        """The fields that an event changes. A game's own cases come before these."""
        match event:
            case Prompt():
                return {"prompt": event}
            case TurnBegan() | Retired():
                return {"turns": self.turns.after(event)}
        return {}

    def remembering(self, later: Self) -> Self:
        return self
