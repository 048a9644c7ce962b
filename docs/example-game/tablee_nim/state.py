"""The game as its events leave it. Nothing is decided here."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from tablee_nim.events import NimStarted, TakeAwaited, Took
from tablee_server.sdk import Event, Phrase, Viewer, begin, plainly


class NimView(Struct, frozen=True):
    rows: dict[int, int]
    taken: dict[int, int]


class Nim(Struct, frozen=True):
    playing: tuple[int, ...]
    #: The matches left in each row, from 1, and those that each seat has taken.
    rows: dict[int, int]
    scores: dict[int, int]
    turn: int | None = None

    ledger = None

    def after(self, event: Event) -> Self:
        match event:
            case TakeAwaited(seat):
                return replace(self, turn=seat)
            case Took(seat, row, count):
                rows = self.rows | {row: self.rows[row] - count}
                scores = self.scores | {seat: self.scores[seat] + count}
                return replace(self, rows=rows, scores=scores)
        return self

    def remembering(self, later: Self) -> Self:
        return self

    def view(self, viewer: Viewer) -> NimView:
        return NimView(self.rows, self.scores)

    def tell(self, event: Event) -> Phrase | None:
        return plainly(event) if isinstance(event, Took) else None


@begin.register
def _(started: NimStarted) -> Nim:
    return Nim(started.seats, dict(enumerate(started.rows, 1)), dict.fromkeys(started.seats, 0))
