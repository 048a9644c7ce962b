"""A stream seen as moves: the events of one command stand or fall together."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from tablee_events.chain import Cause, Entry
from tablee_events.event import Event, Kind, Prompt, TableEvent
from tablee_events.table import Undone


class Move(Struct, frozen=True):
    #: The version of its first event.
    version: int
    time: datetime
    cause: Cause
    events: tuple[Event, ...]
    #: The hash of its last event.
    hash: str
    #: The bytes that it takes in a record.
    size: int
    #: The version of the undo that took it back.
    undone_by: int | None = None

    @property
    def end(self) -> int:
        return self.version + len(self.events) - 1

    @property
    def stands(self) -> bool:
        """Whether it changed the game itself, and has not been taken back."""
        return self.undone_by is None and not all(isinstance(e, TableEvent) for e in self.events)

    @property
    def undo(self) -> Undone | None:
        first = self.events[0]
        return first if isinstance(first, Undone) else None

    @property
    def is_only_undo(self) -> bool:
        """What follows such an undo, like a new question, goes with the move before it."""
        return self.cause.command.get("type") == "undo"

    @property
    def kinds(self) -> frozenset[Kind]:
        """What it leaves the game waiting for is no part of its kind."""
        first, *rest = self.events
        found = frozenset([first.kind, *(e.kind for e in rest if not isinstance(e, Prompt))])
        return found - {"other"} or found

    @property
    def reveals(self) -> bool:
        return bool(self.cause.chance) or any(event.reveals for event in self.events)


def moves_of(entries: Iterable[Entry]) -> Iterator[Move]:
    """Group entries, which begin at a command boundary, by the command that caused them."""
    run: list[Entry] = []
    for entry in entries:
        if entry.cause and run:
            yield _move(run)
            run = []
        run.append(entry)
    if run:
        yield _move(run)


def _move(run: Sequence[Entry]) -> Move:
    first = run[0]
    if first.cause is None:
        raise ValueError(f"no command caused event {first.version}")
    events = tuple(entry.event for entry in run)
    size = sum(len(entry.line) + 1 for entry in run)
    return Move(first.version, first.time, first.cause, events, run[-1].hash, size)


def strike(moves: list[Move], undo: Undone, version: int) -> None:
    """Mark, in place, the moves that the undo at `version` takes back."""
    for index in reversed(range(len(moves))):
        if moves[index].version <= undo.to:
            break
        if moves[index].stands:
            moves[index] = replace(moves[index], undone_by=version)


def with_hindsight(entries: Iterable[Entry]) -> list[Move]:
    """All the moves of these entries, each knowing whether a later one took it back."""
    moves: list[Move] = []
    for move in moves_of(entries):
        if move.undo:
            strike(moves, move.undo, move.version)
        moves.append(move)
    return moves
