"""The tables that are in memory. Those that nobody looks at leave it."""

import time
from collections.abc import Callable
from typing import Any, Final

from cachetools import TTLCache

from tablee_projections.table import Table

MOST_TABLES: Final = 500
IDLE_SECONDS: Final = 600


class LiveTables(TTLCache[str, Table[Any]]):
    """Storing a table again starts its idle time afresh."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__(MOST_TABLES, IDLE_SECONDS, clock)
        self._left: set[str] = set()

    def expire(self, time: float | None = None) -> list[tuple[str, Table[Any]]]:
        if expired := super().expire(time):
            self._left.update(dict(expired))
        return expired

    def drop_idle(self) -> set[str]:
        """Gives all that have left since the last call and not come back."""
        self.expire()
        left, self._left = self._left, set()
        return left.difference(self)
