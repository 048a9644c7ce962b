"""The events of all spaces, in the one order in which they were stored."""

import time
from collections.abc import Collection, Sequence
from typing import Final

from eventsourcing.persistence import Notification, StoredEvent

from tablee_events.event import EVENT_TYPES
from tablee_server.errors import Unavailable
from tablee_server.store.batching import Batcher
from tablee_server.store.database import Database
from tablee_server.store.engine import RECEIPT, TOMBSTONE

_PAGE: Final = 2000


class WholeLog:
    def __init__(self, database: Database) -> None:
        self._database = database
        #: When a move was last stored here, or heard of from another server, by `time.monotonic`.
        self.last_move = float("-inf")
        self._reader, writer = database.engine.events
        self._batcher: Batcher[StoredEvent] = Batcher(
            lambda rows: database.write(lambda: writer.insert_events(rows)), _strikes_all
        )

    def store(self, rows: Sequence[StoredEvent]) -> None:
        if rows and rows[-1].topic == RECEIPT:
            self.last_move = time.monotonic()
        self._batcher.store(rows)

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
