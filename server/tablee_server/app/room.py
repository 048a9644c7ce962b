"""Who is around one table just now. None of this is stored."""

from collections import Counter
from dataclasses import dataclass, field
from time import monotonic
from typing import Final, NamedTuple
from zoneinfo import ZoneInfo

from gevent import Greenlet
from msgspec import Struct

from tablee_projections.roster import Roster
from tablee_server.app.join_requests import JoinRequest
from tablee_server.app.network import is_local
from tablee_server.views.history import HistoryCache
from tablee_server.views.offers import OfferCache
from tablee_templates.regions import RegionCache

MOST_REQUESTS: Final = 24
#: How long a request waits once its device no longer has the table open.
REQUEST_SECONDS: Final = 300
#: Those that one address may take in a lobby. For more, it asks the host.
SEATS_UNASKED: Final = 3


class Watcher(Struct, frozen=True):
    """One open socket."""

    token: str | None
    language: str
    origin: str
    #: The page that it keeps alive: `play`, the same with its `board`, or the TV's `screen`.
    #: None for the view as JSON.
    page: str | None
    zone: ZoneInfo | None = None


class Sender(NamedTuple):
    """Where a request came from, and when its device was last seen."""

    address: str | None
    seen: float


@dataclass
class Room:
    watchers: dict[str, Watcher] = field(default_factory=dict)
    #: The tokens that fetch their page for want of a socket, each with its countdown.
    fetching: dict[str, "Greenlet[[], None]"] = field(default_factory=dict)
    #: When someone with no socket last asked for the view or a page, by `monotonic`.
    polled: float = field(default=float("-inf"), compare=False)
    requests: dict[str, JoinRequest] = field(default_factory=dict)
    senders: dict[str, Sender] = field(default_factory=dict, compare=False)
    #: The address from which the table was opened, and the seats that each has taken since.
    host_address: str | None = None
    seats_taken: Counter[str | None] = field(default_factory=Counter)
    #: The devices that are online at each of the other servers.
    elsewhere: dict[str, frozenset[str]] = field(default_factory=dict)
    #: The address that the host picked for the QR code.
    address: str | None = None
    regions: RegionCache = field(default_factory=RegionCache, compare=False)
    offers: OfferCache = field(default_factory=OfferCache, compare=False)
    history: HistoryCache = field(default_factory=HistoryCache, compare=False)

    def tokens_online(self) -> set[str]:
        return {w.token for w in self.watchers.values() if w.token} | set(self.fetching)

    def add_request(
        self, device: str, request: JoinRequest, address: str | None, online: set[str]
    ) -> None:
        """In a full queue the oldest request of the busiest address goes, if possible one whose
        device is not there to hear the answer.
        """
        if device not in self.requests and len(self.requests) >= MOST_REQUESTS:
            addresses = {one: sender.address for one, sender in self._senders().items()}
            asked = Counter(addresses.values())
            dropped = max(self.requests, key=lambda d: (asked[addresses[d]], d not in online))
            del self.requests[dropped]
        self.requests[device] = request
        self.senders = self._senders() | {device: Sender(address, monotonic())}

    def drop_lapsed(self, online: set[str]) -> bool:
        now, before = monotonic(), len(self.requests)
        self.senders = {
            device: sender._replace(seen=now) if device in online else sender
            for device, sender in self._senders().items()
        }
        for device, sender in self.senders.items():
            if now - sender.seen > REQUEST_SECONDS:
                del self.requests[device]
        return len(self.requests) < before

    def _senders(self) -> dict[str, Sender]:
        """Another server passes a request on without its address."""
        unknown = Sender(None, monotonic())
        return {device: self.senders.get(device, unknown) for device in self.requests}

    def has_seats_for(self, address: str | None) -> bool:
        """A household, or a program, seats everyone from where the table was opened."""
        if self.host_address is None and is_local(address or ""):
            return True
        return address == self.host_address or self.seats_taken[address] < SEATS_UNASKED

    def go_idle(self) -> None:
        """Nobody has looked at its table for a while."""
        self.host_address, self.seats_taken, self.regions = None, Counter(), RegionCache()

    def drop_answered(self, roster: Roster) -> None:
        self.requests = {d: k for d, k in self.requests.items() if not k.is_answered(d, roster)}
