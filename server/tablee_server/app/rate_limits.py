"""Limits on how often something may be done. A whole school may be behind one address."""

from typing import Final, NamedTuple

from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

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
NEW_SPACES: Final = PerMinute(device=60, address=120)


class RateLimit:
    def __init__(self, most: PerMinute, refusal: str) -> None:
        self._device, self._address = map(RateLimitItemPerMinute, most)
        self._refusal = refusal
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def require(self, client: Client) -> None:
        ends, left = self._limiter.get_window_stats(self._address, str(client.address))
        if not (left and self._limiter.test(self._device, f"{ends} {client}")):
            raise TooFast(self._refusal)

    def spend(self, client: Client) -> None:
        """A device's minute is its address's, or else two of its own could fill one of those."""
        self._limiter.hit(self._address, str(client.address))
        ends, _ = self._limiter.get_window_stats(self._address, str(client.address))
        self._limiter.hit(self._device, f"{ends} {client}")

    def take(self, client: Client) -> None:
        self.require(client)
        self.spend(client)
