"""Deleting a table so that its names leave the disk, not only the queries."""

import time
from contextlib import suppress
from typing import Final

from eventsourcing.persistence import IntegrityError

from tablee_server.errors import Unavailable
from tablee_server.store.database import Database
from tablee_server.store.settings import Settings
from tablee_server.store.whole_log import WholeLog

#: A database up to this size is rewritten in a few hundredths of a second.
QUICK_BYTES: Final = 5_000_000
LULL_SECONDS: Final = 60
#: Goes with whatever erases a name, so that a scrub which fails or waits is not forgotten.
SCRUB_DUE: Final = "INSERT INTO settings VALUES ('scrub_due', 'yes', '') ON CONFLICT DO NOTHING"

_ERASING: Final = (
    "DELETE FROM catalogue WHERE table_id = :id",
    "DELETE FROM codes WHERE table_id = :id",
    "DELETE FROM rematches WHERE :id IN (table_id, next_id)",
    "DELETE FROM table_editions WHERE table_id = :id",
    "DELETE FROM pictures WHERE (hash, space) IN"
    " (SELECT hash, space FROM picture_holds WHERE holder = :id"
    " EXCEPT SELECT hash, space FROM picture_holds WHERE holder != :id)",
    "DELETE FROM picture_holds WHERE holder = :id",
    SCRUB_DUE,
)


class Eraser:
    def __init__(self, database: Database, log: WholeLog) -> None:
        self._database = database
        self._log = log
        self.catch_up()

    def erase(self, table_id: str) -> None:
        """Leave nothing of a table but a nameless tombstone. Its bytes remain until `scrub`."""
        with suppress(IntegrityError):  # Another server has just done it.
            self._database.write(lambda: self._database.engine.erase(table_id, _ERASING))

    def scrub(self) -> None:
        """If one is due. No move can be saved meanwhile, so a long one waits for a lull in play."""
        if not self._is_due():
            return
        with self._database.reading():
            is_long = self._database.engine.size() > QUICK_BYTES
        try:
            if is_long and not self.in_a_lull():
                self._database.write(self._database.engine.flush)
            else:
                self._scrub()
        except Unavailable as failure:
            raise Unavailable("not_scrubbed") from failure.__cause__

    def use_a_lull(self) -> None:
        if self.in_a_lull():
            self.catch_up()

    def catch_up(self) -> None:
        with suppress(Unavailable):  # It stays due, and games can be played meanwhile.
            if self._is_due():
                self._scrub()

    def _is_due(self) -> bool:
        return bool(Settings(self._database).get("scrub_due"))

    def in_a_lull(self) -> bool:
        return time.monotonic() - self._log.last_move > LULL_SECONDS

    def _scrub(self) -> None:
        engine = self._database.engine

        def scrub() -> None:  # One piece of work, so that no erasure comes between its steps.
            engine.scrub()
            engine.transact([("DELETE FROM settings WHERE name = 'scrub_due'", [()])])

        self._database.write(scrub)
