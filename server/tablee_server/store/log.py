"""One space's event log: an `eventsourcing` stream per table."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

import msgspec
from eventsourcing.persistence import IntegrityError, StoredEvent
from msgspec import Struct

from tablee_events.chain import Entry, UnreadableLine, read_entry
from tablee_server.errors import Missing
from tablee_server.store.database import Database
from tablee_server.store.engine import RECEIPT
from tablee_server.store.ids import space_of
from tablee_server.store.storage import Storage
from tablee_server.store.whole_log import WholeLog

#: How many of a table's lines are fetched at a time.
_LINES: Final = 200


class Receipt(Struct, frozen=True):
    """The answer that an accepted command got, kept for whenever it is sent again."""

    device: str | None
    id: str
    digest: str
    version: int


class Line(NamedTuple):
    """An event that has been checked elsewhere, as it is stored."""

    version: int
    type: str
    content: bytes


class Conflict(Exception):
    """Someone else wrote to this table first."""


class Log:
    def __init__(self, database: Database, whole: WholeLog, storage: Storage) -> None:
        self._database = database
        self._whole = whole
        self._storage = storage
        self.space = storage.space
        self.shared = database.engine.shared
        self._reader = database.engine.events.reader

    def append(
        self, table_id: str, entries: Sequence[Entry], receipt: Receipt | None = None
    ) -> None:
        """Store a command's events and its receipt, all or none.

        A receipt is a stream of its own, so the recorder makes it unique and finds it by key.
        """
        rows = [StoredEvent(table_id, e.version, e.event.type, e.line) for e in entries]
        if receipt:
            stream = _receipt_stream(table_id, receipt.device, receipt.id)
            rows.append(StoredEvent(stream, 1, RECEIPT, msgspec.json.encode(receipt)))
        goes_on = receipt is not None and bool(entries) and entries[0].version > 1
        self._store(table_id, rows, by_a_move=goes_on)

    def append_lines(self, table_id: str, lines: Sequence[Line]) -> None:
        self._store(table_id, [StoredEvent(table_id, *line) for line in lines], by_a_move=False)

    def _store(self, table_id: str, rows: Sequence[StoredEvent], *, by_a_move: bool) -> None:
        self.require(table_id)
        self._storage.take(sum(len(row.state) for row in rows), by_a_move=by_a_move)
        try:
            self._whole.store(rows)
        except IntegrityError as error:
            raise Conflict from error

    def receipt(self, table_id: str, device: str | None, command_id: str) -> Receipt | None:
        with self._database.reading():
            stored = self._database.engine.receipt(_receipt_stream(table_id, device, command_id))
        return msgspec.json.decode(stored, type=Receipt) if stored else None

    def version(self, table_id: str) -> int:
        """That of a table's last event; 0 if there is no such table, or no longer."""
        if not self.holds(table_id):
            return 0
        with self._database.reading():
            return self._database.engine.version(table_id)

    def was_deleted(self, table_id: str) -> bool:
        """Then its id can never be used again."""
        with self._database.reading():
            return self.holds(table_id) and self._database.engine.is_deleted(table_id)

    def read(self, table_id: str, *, after: int = 0, upto: int | None = None) -> list[Entry]:
        return list(self.entries(table_id, after=after, upto=upto))

    def entries(self, table_id: str, *, after: int = 0, upto: int | None = None) -> Iterator[Entry]:
        for version, line in enumerate(self.lines(table_id, after=after, upto=upto), after + 1):
            if (entry := read_entry(line)).version != version:
                raise UnreadableLine("an event is missing")
            yield entry

    def lines(self, table_id: str, *, after: int = 0, upto: int | None = None) -> Iterator[bytes]:
        """A table's lines as they are stored, sound or not. They are fetched as they are taken."""
        self.require(table_id)
        while True:
            with self._database.reading():
                rows = self._reader.select_events(table_id, gt=after, lte=upto, limit=_LINES)
            yield from (row.state for row in rows)
            if len(rows) < _LINES:
                return
            after = rows[-1].originator_version

    def holds(self, table_id: str) -> bool:
        """Whether a table of this id would be this space's. To it, no other exists."""
        return space_of(table_id) == self.space

    def require(self, table_id: str) -> None:
        if not self.holds(table_id):
            raise Missing("unknown_table")


def _receipt_stream(table_id: str, device: str | None, command_id: str) -> str:
    return f"{table_id}/{device}/{command_id.encode().hex()}"
