"""The timelines of the tables that people are looking back at: a cache that catches up."""

from functools import partial
from typing import Final

from cachetools import LRUCache

from tablee_projections.moves import moves_of
from tablee_projections.timeline import Timeline
from tablee_server.app.tables import Tables
from tablee_server.errors import Missing, Unavailable
from tablee_server.jobs.slices import in_slices
from tablee_server.records.timeline import new_timeline
from tablee_server.store.log import Log

IN_MEMORY: Final = 12
MOST_EVENTS: Final = 150_000


def _weight(timeline: Timeline) -> int:
    """So that only so many short ones fit, and the longest one does."""
    return min(max(timeline.table.version, MOST_EVENTS // IN_MEMORY), MOST_EVENTS)


def timeline_cache() -> LRUCache[str, Timeline]:
    """One for all spaces."""
    return LRUCache(MOST_EVENTS, _weight)


class Timelines:
    def __init__(self, log: Log, tables: Tables, kept: LRUCache[str, Timeline]) -> None:
        self._log = log
        self._tables = tables
        self._kept = kept

    def of(self, table_id: str) -> Timeline:
        """Reads only the events that are new since the last call."""
        # Readers who arrive together share the work.
        with self._tables.lock(f"timeline/{table_id}"):
            version = self._tables.stored(table_id).version
            timeline = self._kept[table_id] = self._kept.get(table_id) or new_timeline()
            self._advance(table_id, timeline, version)
            if table_id in self._kept:  # It has grown, so it is weighed again.
                self._kept[table_id] = timeline
        return timeline.shown_by(partial(self._tables.named, table_id))

    def forget(self, table_id: str) -> None:
        self._kept.pop(table_id, None)

    def _advance(self, table_id: str, timeline: Timeline, version: int) -> None:
        entries = self._log.entries(table_id, after=timeline.table.version, upto=version)
        try:
            for move in in_slices(moves_of(entries)):
                timeline.add(move)
        except (LookupError, TypeError, ValueError) as error:
            raise Unavailable("table_damaged") from error
        if timeline.table.version < version:  # It was deleted meanwhile.
            raise Missing("unknown_table")
