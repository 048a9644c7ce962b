"""Who is online and who is asking to join at the other servers. Only Redis carries this."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Final

import gevent
from msgspec import Struct, field

from tablee_server.app.join_requests import JoinRequest
from tablee_server.app.presence import Presence
from tablee_server.app.server import Server
from tablee_server.errors import Refusal

#: Each server says this often who is with it. One that misses two turns is taken for gone.
HEARTBEAT_SECONDS: Final = 5


class Present(Struct, frozen=True, tag="present"):
    server: str
    table: str
    #: Their public names. No token leaves a server.
    devices: frozenset[str]


class Requested(Struct, frozen=True, tag="knocked"):
    table: str
    device: str
    #: None once it is answered or withdrawn.
    request: JoinRequest | None = field(name="knock")


class SharedPresence:
    def __init__(self, server: Server, send: Callable[[Present | Requested], None]) -> None:
        self._server = server
        self._send = send
        self._name = secrets.token_hex(8)
        #: By table, what the others have been told of us, and the requests that they know of.
        self._present: dict[str, frozenset[str]] = {}
        self._requests: dict[str, dict[str, JoinRequest]] = {}
        self._last_heard: dict[tuple[str, str], float] = {}
        server.room_listeners.append(self._tell)

    def hear(self, news: Present | Requested) -> None:
        if isinstance(news, Present):
            if news.server != self._name:
                self._last_heard[news.table, news.server] = time.monotonic()
                self._note_present(news)
            return
        known = self._requests.setdefault(news.table, {})
        for requests in (self._presence(news.table).rooms[news.table].requests, known):
            if news.request:
                requests[news.device] = news.request
            else:
                requests.pop(news.device, None)
        self._presence(news.table).notify(news.table)

    def keep_reporting(self) -> None:
        while True:
            gevent.sleep(HEARTBEAT_SECONDS)
            for table_id, devices in self._present.items():
                self._send(Present(self._name, table_id, devices))
            for (table_id, server), then in list(self._last_heard.items()):
                if time.monotonic() - then > 2 * HEARTBEAT_SECONDS:
                    del self._last_heard[table_id, server]
                    with suppress(Refusal):  # The database is away.
                        self._note_present(Present(server, table_id, frozenset()))

    def _presence(self, table_id: str) -> Presence:
        return (self._server.awake_at(table_id) or self._server.at(table_id)).presence

    def _note_present(self, news: Present) -> None:
        elsewhere = self._presence(news.table).rooms[news.table].elsewhere
        before = elsewhere.pop(news.server, frozenset())
        if news.devices:
            elsewhere[news.server] = news.devices
        if news.devices != before:
            self._presence(news.table).notify(news.table)

    def _tell(self, table_id: str) -> None:
        requests = self._presence(table_id).rooms[table_id].requests
        known = self._requests.pop(table_id, {})
        for device in requests.keys() | known.keys():
            if requests.get(device) != known.get(device):
                self._send(Requested(table_id, device, requests.get(device)))
        if requests:
            self._requests[table_id] = dict(requests)
        with suppress(Refusal):  # The database is away.
            devices = frozenset(self._presence(table_id).devices_here(table_id))
            if devices != self._present.pop(table_id, frozenset()):
                self._send(Present(self._name, table_id, devices))
            if devices:
                self._present[table_id] = devices
