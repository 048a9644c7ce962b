"""What the store needs of SQLite or PostgreSQL, and what the two have in common.

Only this and the two engines know how `eventsourcing` lays out its tables.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Final, Generic, NamedTuple, Protocol, TypeVar

from eventsourcing.persistence import AggregateRecorder, ApplicationRecorder, Notification

from tablee_server.store.schema import TABLES

#: Values for a statement's `?` marks, or for its `:names`.
Parameters = Sequence[object] | Mapping[str, object]
#: A statement, to run once for each set of values.
Statement = tuple[str, Sequence[Parameters]]

ALL_TABLES: Final = ("stored_events", "snapshots", *TABLES)

#: All that is left of a deleted table: one empty row, at version 0.
TOMBSTONE: Final = "deleted"
RECEIPT: Final = "receipt"

#: Whoever read a table just before its deletion must not write any of it back. Each engine puts
#: a trigger on these tables, which looks for a tombstone of the id in this column.
GUARDED: Final = {
    "stored_events": "originator_id",
    "snapshots": "originator_id",
    "catalogue": "table_id",
}

_ERASING: Final = (
    # It comes first and so takes the log's last position, which SQLite would else give out again.
    f"INSERT INTO stored_events VALUES (:id, 0, '{TOMBSTONE}', :nothing)",
    "DELETE FROM stored_events WHERE originator_id = :id AND originator_version > 0",
    # Its receipts: "0" is the character after "/".
    "DELETE FROM stored_events WHERE originator_id BETWEEN :id || '/' AND :id || '0'",
    "DELETE FROM snapshots WHERE originator_id = :id",
)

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
    _position: str
    #: What a transaction must run before it adds to the log.
    _before_adding: Sequence[str] = ()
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

    def receipt(self, stream: str) -> bytes | None:
        rows = self.query("SELECT state FROM stored_events WHERE originator_id = ?", [stream])
        return rows[0][0] if rows else None

    def version(self, stream: str) -> int:
        query = "SELECT max(originator_version) FROM stored_events WHERE originator_id = ?"
        return int(self.query(query, [stream])[0][0] or 0)

    def is_deleted(self, table_id: str) -> bool:
        query = "SELECT 1 FROM stored_events WHERE originator_id = ? AND originator_version = 0"
        return bool(self.query(query, [table_id]))

    def tables(self, lowest: str, highest: str) -> list[str]:
        """The ids between these two, without those of receipts and of deleted tables."""
        query = (
            "SELECT DISTINCT originator_id FROM stored_events WHERE originator_id BETWEEN ? AND ?"
            " AND originator_version > 0 AND originator_id NOT LIKE '%/%'"
        )
        return [row[0] for row in self.query(query, [lowest, highest])]

    def weight(self, table_id: str) -> int:
        """The bytes of its events and its receipts."""
        query = "SELECT sum(length(state)) FROM stored_events WHERE originator_id BETWEEN ? AND ?"
        return int(self.query(query, [table_id, f"{table_id}0"])[0][0] or 0)

    def outline(self, after: int, upto: int, topics: Collection[str]) -> list[Notification]:
        """From a stretch of the whole log: these topics, tombstones and each table's last event."""
        place = self._position
        stretch = f"FROM stored_events WHERE {place} > ? AND {place} <= ?"
        rows = self.query(
            f"SELECT originator_id, originator_version, topic, state, {place} {stretch}"
            f" AND (topic IN (?{', ?' * len(topics)}) OR {place} IN"
            f" (SELECT max({place}) {stretch} AND topic != ? GROUP BY originator_id))"
            f" ORDER BY {place}",
            (after, upto, TOMBSTONE, *topics, after, upto, RECEIPT),
        )
        return [Notification(*row) for row in rows]

    def erase(self, table_id: str, together_with: Sequence[str]) -> None:
        """Leave a tombstone for its events, receipts and snapshots. Statements may use `:id`."""
        values = [{"id": table_id, "nothing": b""}]
        self.transact([(one, values) for one in (*self._before_adding, *_ERASING, *together_with)])

    def keep_only_snapshots_of(self, topics: Sequence[str]) -> None:
        marks = ", ".join("?" * len(topics))
        self.transact([(f"DELETE FROM snapshots WHERE topic NOT IN ({marks})", [topics])])
