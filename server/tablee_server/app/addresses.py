"""Which address goes into a table's link and QR code."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlsplit

from tablee_server.app.network import Interface, is_local, likeliest_first, list_interfaces, url_of

_EVERYWHERE = ("0.0.0.0", "::", "")


@dataclass(frozen=True)
class Addresses:
    host: str
    port: int
    public_url: str | None = None
    #: Asked each time, since a laptop changes networks while the server runs.
    interfaces: Callable[[], list[Interface]] = list_interfaces
    #: Those of other people's pages that may call the API.
    allowed_origins: tuple[str, ...] = ()

    def choices(self, origin: str | None = None) -> dict[str, str]:
        """The addresses to give to phones, likeliest first, each with its interface's name.

        `origin` is where the asker reached us, which is known to work unless it is local.
        """
        if self.public_url:
            return {self.public_url: ""}
        found = {origin: ""} if origin and not self.only_here(origin) else {}
        if self.host not in _EVERYWHERE:
            return found if found and is_local(self.host) else found | {self.local: ""}
        interfaces = likeliest_first(self.interfaces())
        if not (found or any(one.is_connected for one in interfaces)):
            found[self.local] = ""  # So that the lobby says that there is no network.
        return found | {url_of(one.address, self.port): one.name for one in interfaces}

    def best(self, origin: str | None = None, picked: str | None = None) -> str:
        """The one that the host picked, for as long as this machine has it."""
        choices = self.choices(origin)
        return picked if picked and picked in choices else next(iter(choices))

    @property
    def local(self) -> str:
        """The address for a browser on this machine. Its cookies outlive a change of network."""
        return url_of("localhost" if self.host in _EVERYWHERE else self.host, self.port)

    @staticmethod
    @lru_cache(64)  # Every push asks.
    def only_here(url: str) -> bool:
        return is_local(urlsplit(url).hostname or "localhost")

    def is_this_machine(self, sender: str) -> bool:
        return is_local(sender) or any(one.address == sender for one in self.interfaces())

    def is_ours(self, origin: str | None, host: str | None) -> bool:
        """Whether a request's `Origin` is one of our own pages."""
        ours = self.public_url, f"http://{host}", f"https://{host}"
        return origin is not None and origin in ours
