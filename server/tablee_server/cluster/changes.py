"""The moves that other servers made. Redis tells of them at once, and the log within a second."""

from collections.abc import Callable
from contextlib import suppress
from typing import Final

import gevent
from msgspec import Struct

from tablee_server.app.services import Services
from tablee_server.errors import Refusal
from tablee_server.store.engine import TOMBSTONE

POLL_SECONDS: Final = 1


class Changed(Struct, frozen=True, tag="changed"):
    """Never a view: each server builds its own sockets' from the log."""

    table: str
    version: int


class Changes:
    def __init__(self, services: Services, send: Callable[[Changed], None]) -> None:
        self._services = services
        self._send = send
        self._position = services.log.end()
        #: The versions that our sockets were told of, until the next poll has gone past them.
        self._told: dict[str, int] = {}
        services.tables.listeners.append(self._tell)

    def hear(self, changed: Changed) -> None:
        is_news = changed.version > self._told.get(changed.table, 0)
        if is_news and changed.table in self._services.presence.rooms:
            self._told[changed.table] = changed.version
            with suppress(Refusal):
                self._services.tables.announce(changed.table)

    def keep_polling(self) -> None:
        while True:
            gevent.sleep(POLL_SECONDS)
            with suppress(Refusal):
                self.poll()

    def poll(self) -> None:
        while page := self._services.log.since(self._position):
            self._position = page[-1].id
            for table_id, last in {str(row.originator_id): row for row in page}.items():
                if last.topic == TOMBSTONE:
                    self._services.archive.forget(table_id)
                self.hear(Changed(table_id, last.originator_version))
        self._told.clear()

    def _tell(self, table_id: str) -> None:
        table = self._services.tables.live.get(table_id)
        version = table.version if table else 0
        if version > self._told.get(table_id, 0):
            self._told[table_id] = version
            self._send(Changed(table_id, version))
