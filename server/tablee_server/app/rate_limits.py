"""Limits on how often something may be done. A whole school may be behind one address."""

import time
from collections import Counter
from collections.abc import Callable, Hashable
from typing import Final, NamedTuple

from tablee_server.errors import TooFast


class Client(NamedTuple):
    address: str | None
    #: Its token. The programs at one address that send none count as one device.
    device: str | None


class PerMinute(NamedTuple):
    """A device runs out long before its address does, and so shuts out nobody but itself."""

    device: int
    address: int


#: This is what keeps a short code safe.
WRONG_CODES: Final = PerMinute(device=20, address=100)
NEW_TABLES: Final = PerMinute(device=500, address=1000)
JOIN_REQUESTS: Final = PerMinute(device=120, address=600)


class RateLimit:
    def __init__(
        self, most: PerMinute, refusal: str, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._most = most
        self._refusal = refusal
        self._clock = clock
        self._since = clock()
        self._spent: Counter[Hashable] = Counter()

    def require(self, client: Client) -> None:
        if self._clock() - self._since >= 60:
            self._since = self._clock()
            self._spent.clear()
        most, spent = self._most, self._spent
        if spent[client] >= most.device or spent[client.address] >= most.address:
            raise TooFast(self._refusal)

    def spend(self, client: Client) -> None:
        self._spent.update((client, client.address))

    def take(self, client: Client) -> None:
        self.require(client)
        self.spend(client)
