"""The moves that other servers made. Redis tells of them at once, and the log within a second."""

from collections.abc import Callable
from contextlib import suppress
from typing import Final

import gevent
from msgspec import Struct

from tablee_server.app.server import Server
from tablee_server.errors import Refusal
from tablee_server.store.engine import TOMBSTONE

POLL_SECONDS: Final = 1


class Changed(Struct, frozen=True, tag="changed"):
    """Never a view: each server builds its own sockets' from the log."""

    table: str
    version: int


class Changes:
    def __init__(self, server: Server, send: Callable[[Changed], None]) -> None:
        self._server = server
        self._send = send
        self._position = server.log.end()
        #: The versions that our sockets were told of, until the next poll has gone past them.
        self._told: dict[str, int] = {}
        server.table_listeners.append(self._tell)

    def hear(self, changed: Changed) -> None:
        is_news = changed.version > self._told.get(changed.table, 0)
        space = self._server.awake_at(changed.table)
        if is_news and space and changed.table in space.presence.rooms:
            self._told[changed.table] = changed.version
            with suppress(Refusal):
                space.tables.announce(changed.table)

    def keep_polling(self) -> None:
        while True:
            gevent.sleep(POLL_SECONDS)
            with suppress(Refusal):
                self.poll()

    def poll(self) -> None:
        while page := self._server.log.since(self._position):
            self._position = page[-1].id
            for table_id, last in {str(row.originator_id): row for row in page}.items():
                if last.topic == TOMBSTONE:
                    self._server.forget(table_id)
                self.hear(Changed(table_id, last.originator_version))
        self._told.clear()

    def _tell(self, table_id: str) -> None:
        table = self._server.live_tables.get(table_id)
        version = table.version if table else 0
        if version > self._told.get(table_id, 0):
            self._told[table_id] = version
            self._send(Changed(table_id, version))
