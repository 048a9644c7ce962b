"""The event log: one `eventsourcing` stream per table."""

import time
from collections.abc import Collection, Iterator, Sequence
from typing import Final

import msgspec
from eventsourcing.persistence import IntegrityError, Notification, StoredEvent
from msgspec import Struct

from tablee_events.chain import Entry, UnreadableLine, read_entry
from tablee_events.event import EVENT_TYPES
from tablee_server.errors import Unavailable
from tablee_server.store.batching import Batcher
from tablee_server.store.database import Database
from tablee_server.store.engine import RECEIPT, TOMBSTONE

#: How much is fetched at a time, of the whole log and of one table's lines.
_PAGE: Final = 2000
_LINES: Final = 200


class Receipt(Struct, frozen=True):
    """The answer that an accepted command got, kept for whenever it is sent again."""

    device: str | None
    id: str
    digest: str
    version: int


class Conflict(Exception):
    """Someone else wrote to this table first."""


class Log:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.shared = database.engine.shared
        #: When a move was last stored here, or heard of from another server, by `time.monotonic`.
        self.last_move = float("-inf")
        self._reader, writer = database.engine.events
        self._batcher: Batcher[StoredEvent] = Batcher(
            lambda rows: database.write(lambda: writer.insert_events(rows)), _strikes_all
        )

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
            self.last_move = time.monotonic()
        try:
            self._batcher.store(rows)
        except IntegrityError as error:
            raise Conflict from error

    def receipt(self, table_id: str, device: str | None, command_id: str) -> Receipt | None:
        with self._database.reading():
            stored = self._database.engine.receipt(_receipt_stream(table_id, device, command_id))
        return msgspec.json.decode(stored, type=Receipt) if stored else None

    def version(self, table_id: str) -> int:
        """That of a table's last event; 0 if there is no such table, or no longer."""
        with self._database.reading():
            return self._database.engine.version(table_id)

    def read(self, table_id: str, *, after: int = 0, upto: int | None = None) -> list[Entry]:
        return list(self.entries(table_id, after=after, upto=upto))

    def entries(self, table_id: str, *, after: int = 0, upto: int | None = None) -> Iterator[Entry]:
        for version, line in enumerate(self.lines(table_id, after=after, upto=upto), after + 1):
            if (entry := read_entry(line)).version != version:
                raise UnreadableLine("an event is missing")
            yield entry

    def lines(self, table_id: str, *, after: int = 0, upto: int | None = None) -> Iterator[bytes]:
        """A table's lines as they are stored, sound or not. They are fetched as they are taken."""
        while True:
            with self._database.reading():
                rows = self._reader.select_events(table_id, gt=after, lte=upto, limit=_LINES)
            yield from (row.state for row in rows)
            if len(rows) < _LINES:
                return
            after = rows[-1].originator_version

    def outline(self, position: int, topics: Collection[str]) -> tuple[list[Notification], int]:
        """That of the log's next stretch, and the position reached: the same at the log's end."""
        upto = min(position + _PAGE, self.end())
        if upto <= position:
            return [], position
        with self._database.reading():
            return self._database.engine.outline(position, upto, topics), upto

    def since(self, position: int) -> Sequence[Notification]:
        """A page of all tables' events and tombstones, after a position in the whole log."""
        with self._database.reading():
            topics = [*EVENT_TYPES, TOMBSTONE]
            page = self._reader.select_notifications(position + 1, _PAGE, topics=topics)
        if any(row.topic != TOMBSTONE for row in page):
            self.last_move = time.monotonic()
        return page

    def end(self) -> int:
        """The last position in the whole log."""
        with self._database.reading():
            return self._reader.max_notification_id() or 0


def _strikes_all(error: Exception) -> bool:
    """A conflict or a damaged page is one table's misfortune; a full disk is everyone's."""
    return isinstance(error, Unavailable) and error.code != "not_saved"


def _receipt_stream(table_id: str, device: str | None, command_id: str) -> str:
    return f"{table_id}/{device}/{command_id.encode().hex()}"
