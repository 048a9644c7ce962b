"""What a laptop's pages say of its network."""

from typing import Literal

from tablee_server.app.access import Access
from tablee_server.app.space import Space

#: Whether any other device has reached the laptop at its present address.
NetworkStatus = Literal["untried", "reached"]


def network_status(space: Space, access: Access) -> NetworkStatus | None:
    """For the operator of a laptop. Nobody else can do anything about its network."""
    if space.hosted or not access.is_operator:
        return None
    return "reached" if space.arrivals.has_any else "untried"
