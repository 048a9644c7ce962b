"""What the store needs of SQLite or PostgreSQL."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from eventsourcing.persistence import AggregateRecorder, ApplicationRecorder

#: Values for a statement's `?` marks, or for its `:names`.
Parameters = Sequence[object] | Mapping[str, object]
#: A statement, to run once for each set of values.
Statement = tuple[str, Sequence[Parameters]]

R = TypeVar("R")


class Recorders(NamedTuple, Generic[R]):
    """Each has a connection of its own, so that no read waits for a write."""

    reader: R
    writer: R


class Engine(Protocol):
    """Every failure is one of `eventsourcing`'s `PersistenceError`s, or a `sqlite3.Error`."""

    #: Other servers may be writing to it, so what this one remembers of it can be out of date.
    shared: bool
    #: The column that gives each row of `stored_events` its place in the whole log.
    position: str
    events: Recorders[ApplicationRecorder]
    snapshots: Recorders[AggregateRecorder]

    def query(self, statement: str, parameters: Parameters) -> list[Any]: ...

    def transact(self, steps: Sequence[Statement]) -> int:
        """Gives the number of rows that the last step changed."""

    def size(self) -> int:
        """The bytes that a scrub goes through."""

    def flush(self) -> None:
        """The quick part of a scrub."""

    def scrub(self) -> None:
        """Get rid of the bytes that deleted rows have left behind."""

    def trouble(self, error: Exception) -> str | None:
        """The refusal that names this failure's cause, if it is one that a host can mend."""

    def close(self) -> None: ...
