"""Who is online at each table, and who is asking for a place there."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from time import monotonic
from typing import Final

import gevent

from tablee_projections.classes.places import Place, place_of
from tablee_server.app.addresses import Addresses
from tablee_server.app.arrivals import Arrivals
from tablee_server.app.listeners import Listeners
from tablee_server.app.room import Room
from tablee_server.app.tables import Tables
from tablee_server.errors import Refusal
from tablee_server.store.credentials import Credentials
from tablee_templates.regions import RegionCache

#: A browser without a socket fetches more often than this, in seconds.
FETCH_PRESENCE: Final = 10


class Presence:
    def __init__(
        self, tables: Tables, credentials: Credentials, addresses: Addresses, arrivals: Arrivals
    ) -> None:
        self._tables = tables
        self._credentials = credentials
        self._addresses = addresses
        self._arrivals = arrivals
        self.rooms: defaultdict[str, Room] = defaultdict(Room)
        #: Each is called with a table's id when its room changes, though no event happened.
        self.listeners = Listeners()

    def notify(self, table_id: str) -> None:
        self.listeners.tell(table_id)

    def refresh(self) -> None:
        """Every open page is made again, as after someone has lost the owner's rights."""
        for table_id in list(self.rooms):
            self.notify(table_id)

    def address_for(self, table_id: str, origin: str) -> str:
        return self._addresses.best(origin, self.rooms[table_id].address)

    def devices_here(self, table_id: str) -> set[str]:
        """Those that have a table open on this server."""
        tokens = self.rooms[table_id].tokens_online() - self._arrivals.stranded()
        return self._credentials.devices_of(tokens)

    def are_stranded(self, devices: Iterable[str | None]) -> bool:
        """Whether one of them came at an address that this machine has lost."""
        tokens = self._arrivals.stranded()
        return bool(tokens) and not self._credentials.devices_of(tokens).isdisjoint(devices)

    def devices_online(self, table_id: str) -> set[str]:
        return self.devices_here(table_id).union(*self.rooms[table_id].elsewhere.values())

    def is_watched(self, table_id: str) -> bool:
        """By anyone at all, on this server."""
        room = self.rooms.get(table_id)
        return bool(room and (room.watchers or monotonic() - room.polled < FETCH_PRESENCE))

    def note_fetch(self, table_id: str, token: str) -> None:
        """A browser that fetches its page counts as online until it stops."""
        fetching = self.rooms[table_id].fetching

        def leave() -> None:
            del fetching[token]
            self.notify(table_id)

        earlier = fetching.get(token)
        fetching[token] = gevent.spawn_later(FETCH_PRESENCE, leave)
        if earlier is None:
            self.notify(table_id)
        else:
            earlier.kill(block=False)

    def place_requested(self, device: str) -> Place | None:
        return next(map(place_of, self._class_requests(device)), None)

    def drop_other_requests(self, table_id: str, device: str | None) -> None:
        """In a classroom, the last table that a device came to is the only one that it asks for."""
        if device and place_of(table_id):
            for other in set(self._class_requests(device)) - {table_id}:
                del self.rooms[other].requests[device]
                self.notify(other)

    def drop_answered_requests(self, table_id: str) -> None:
        if table_id in self.rooms and self.rooms[table_id].requests:
            with suppress(Refusal):  # The move is saved, and must be answered so.
                self.rooms[table_id].drop_answered(self._tables.now(table_id).roster)

    def forget(self, table_id: str) -> None:
        self.rooms[table_id].requests.clear()
        self.rooms[table_id].regions = RegionCache()
        self.notify(table_id)

    def tidy(self) -> None:
        """Let go of lapsed requests, and of empty rooms."""
        for table_id in [table_id for table_id, room in self.rooms.items() if room.requests]:
            with suppress(Refusal):  # The database is away.
                if self.rooms[table_id].drop_lapsed(self.devices_online(table_id)):
                    self.notify(table_id)
        for table_id in [table_id for table_id, room in self.rooms.items() if room == Room()]:
            del self.rooms[table_id]

    def _class_requests(self, device: str) -> list[str]:
        return [t for t, room in self.rooms.items() if device in room.requests and place_of(t)]
