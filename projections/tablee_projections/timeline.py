"""A table's whole story, indexed so that any moment of it is found without reading the rest."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from operator import attrgetter
from typing import Any, Final, Self

from msgspec import Struct
from msgspec.structs import replace

from tablee_projections.history import HistoryLine, tell
from tablee_projections.moves import Move, strike
from tablee_projections.payments import Payment, payments_of
from tablee_projections.phrase import Phrase
from tablee_projections.table import UNDO_REACH, Table

#: In moves. A seek folds fewer than this many.
CHECKPOINT_EVERY: Final = 25


class Moment(Struct, frozen=True):
    """What is noted of a move, and of how it left the table."""

    #: The seats that its sentences name.
    seats: frozenset[int]
    kinds: frozenset[str]
    scores: dict[int, int]


class Filter(Struct, frozen=True):
    """Which moves a reader wants. None lets any through."""

    seat: int | None = None
    kind: str | None = None

    def passes(self, moment: Moment) -> bool:
        return self.seat in (None, *moment.seats) and self.kind in (None, *moment.kinds)


class Timeline:
    """It only grows. A move is known by its index, from 0, in `moves` and in `moments`."""

    def __init__(self, seats_named: Callable[[Phrase], Iterable[int]]) -> None:
        self._seats_named = seats_named
        self._checkpoints: list[Table[Any]] = []
        self._show: Callable[[Table[Any]], Table[Any]] = lambda table: table
        #: The table after the last move.
        self.table: Table[Any] = Table()
        #: Each knows whether a later one took it back.
        self.moves: list[Move] = []
        self.moments: list[Moment] = []
        self.payments: list[Payment] = []
        self.kinds: set[str] = set()
        #: The move that started the game, and those after which it was another player's turn.
        self.start: int | None = None
        self.turns: list[int] = []

    def add(self, move: Move) -> None:
        index, before = len(self.moves), self.table
        table = before.after_move(move)
        told = tell(move, table.state, table.moves)
        named = (seat for phrase in told.story for seat in self._seats_named(phrase))
        kinds = move.kinds if told.phrases else frozenset()
        moment = Moment(frozenset(named), kinds, table.state.scores if table.state else {})
        payments = list(payments_of(index, move, table.ledger))
        # Nothing below can fail, so a move that cannot be folded leaves the timeline whole.
        if index % CHECKPOINT_EVERY == 0:
            self._checkpoints.append(before)
        if move.undo:
            strike(self.moves, move.undo, move.version)
        if table.play and not before.play:
            self.start = index
        if table.turn not in (None, before.turn):
            self.turns.append(index)
        self.table = table
        self.moves.append(move)
        self.moments.append(moment)
        self.payments += payments
        self.kinds |= kinds

    def shown_by(self, show: Callable[[Table[Any]], Table[Any]]) -> Self:
        """A copy for reading, whose every table has first been through `show`."""
        shown = copy(self)
        shown._show = lambda table: show(self._show(table))
        shown.table = show(self.table)
        return shown

    def index_of(self, version: int) -> int:
        """The move that holds this event; one past the last move for a version yet to come."""
        return bisect_left(self.moves, version, key=attrgetter("end"))

    def table_after(self, index: int) -> Table[Any]:
        """The table as that move left it, which knows nothing of later undos."""
        checkpoint = index // CHECKPOINT_EVERY
        table = self._checkpoints[checkpoint]
        for move in self.moves[checkpoint * CHECKPOINT_EVERY : index + 1]:
            table = table.after_move(replace(move, undone_by=None))
        return self._show(table)

    def table_at(self, version: int) -> Table[Any]:
        """The table at the last command boundary up to this version; at least the first."""
        return self.table_after(max(self.index_of(version + 1) - 1, 0))

    def before(self, index: int) -> Sequence[Move]:
        """The moves that an undo at this index could reach, oldest first."""
        return self.moves[max(index - UNDO_REACH, 0) : index]

    def line(self, index: int) -> HistoryLine:
        """The present game does the telling, since it knows what may be said by now."""
        move, table = self.moves[index], self.table
        return tell(move, table.state, self.before(index), table.old_names.get(move.version))

    def lines(self, indexes: Iterable[int], filters: Filter) -> Iterator[HistoryLine]:
        """Those of these moves that pass the filter and have something to tell."""
        told = (self.line(index) for index in indexes if filters.passes(self.moments[index]))
        return (one for one in told if one.phrases)
