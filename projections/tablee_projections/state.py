"""What a table needs from the state of any game."""

from functools import singledispatch
from typing import Protocol, Self

from msgspec import Struct

from tablee_events.event import Event, Started
from tablee_projections.ledger import Ledger
from tablee_projections.phrase import Phrase
from tablee_projections.roster import Viewer


class GameState(Protocol):
    @property
    def turn(self) -> int | None:
        """The seat whose turn it is, in a game that has turns."""

    @property
    def playing(self) -> tuple[int, ...]:
        """The seats still in the game, in turn order."""

    @property
    def ledger(self) -> Ledger | None:
        """The accounts, in a game that has money."""

    @property
    def scores(self) -> dict[int, int]:
        """Each seat's public standing as one figure: its cash, or what the game counts."""

    def after(self, event: Event) -> Self:
        """The state once this event has happened."""

    def remembering(self, later: Self) -> Self:
        """This state, restored by an undo, with whatever `later` had revealed for good.

        Later undos fold the surviving events again without it, so `after` must never need it.
        """

    def view(self, viewer: Viewer) -> Struct:
        """What the game adds to this viewer's view."""

    def tell(self, event: Event) -> Phrase | None:
        """The public sentence for one of the game's events, if it deserves one."""


@singledispatch
def begin(started: Started) -> GameState:
    """A game's first state. Each game registers its own."""
    raise TypeError(f"no game begins with {started.type}")
