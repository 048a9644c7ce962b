"""The tables that are in memory. Those that nobody looks at leave it."""

import time
from collections import OrderedDict
from collections.abc import Callable
from typing import Any, Final

from tablee_projections.table import Table

MOST_TABLES: Final = 500
IDLE_SECONDS: Final = 600


class LiveTables:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        #: The least recently used comes first.
        self._kept: OrderedDict[str, tuple[Table[Any], float]] = OrderedDict()

    def __len__(self) -> int:
        return len(self._kept)

    def get(self, table_id: str) -> Table[Any] | None:
        kept = self._kept.get(table_id)
        return kept[0] if kept else None

    def keep(self, table_id: str, table: Table[Any]) -> Table[Any]:
        self._kept[table_id] = table, self._clock()
        self._kept.move_to_end(table_id)
        if len(self._kept) > MOST_TABLES:
            self._kept.popitem(last=False)
        return table

    def drop(self, table_id: str) -> None:
        self._kept.pop(table_id, None)

    def drop_idle(self) -> list[str]:
        since = self._clock() - IDLE_SECONDS
        idle = [table_id for table_id, (_, used) in self._kept.items() if used < since]
        for table_id in idle:
            self.drop(table_id)
        return idle
