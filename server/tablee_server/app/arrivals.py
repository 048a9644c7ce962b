"""The devices that have reached a laptop over its network, and those that it has left behind."""

from collections.abc import Callable
from typing import Final

import gevent
from cachetools import LRUCache

from tablee_server.app.addresses import Addresses

LOOK_SECONDS: Final = 2
MOST_DEVICES: Final = 1000


class Arrivals:
    def __init__(self, addresses: Addresses) -> None:
        self._addresses = addresses
        #: The address at which each browser came, by its token. A cookie holds for one address.
        self._origins: LRUCache[str | None, str] = LRUCache(MOST_DEVICES)
        self._current = list(addresses.choices())
        self._lost: set[str] = set()
        #: Each is called when the first device arrives, and when the addresses change.
        self.listeners: list[Callable[[], None]] = []

    @property
    def has_any(self) -> bool:
        """Whether another device has reached us at an address that we still have."""
        return any(origin not in self._lost for origin in self._origins.values())

    def stranded(self) -> set[str]:
        """The tokens of the browsers whose address is ours no longer."""
        origins = self._origins.items() if self._lost else ()
        return {token for token, origin in origins if token and origin in self._lost}

    def note(self, sender: str, origin: str, token: str | None) -> None:
        if self._origins.get(token) == origin or self._addresses.is_this_machine(sender):
            return
        is_first = not self.has_any
        self._origins[token] = origin
        if is_first:
            self._announce()

    def look(self) -> None:
        before, self._current = self._current, list(self._addresses.choices())
        if self._current != before:
            self._lost = self._lost.union(before).difference(self._current)
            self._announce()

    def keep_looking(self) -> None:
        while True:
            gevent.sleep(LOOK_SECONDS)
            self.look()

    def _announce(self) -> None:
        for listener in self.listeners:
            listener()
