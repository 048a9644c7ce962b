"""What one space stores, and its quota."""

from time import monotonic
from typing import Final

from tablee_server.engine.sizes import MB
from tablee_server.errors import Missing, Refusal
from tablee_server.jobs.slices import in_slices
from tablee_server.store.database import Database
from tablee_server.store.ids import FIRST_SPACE, ranges_of, space_of

QUOTA_MB: Final = 500
#: Past its quota by this much, a space can no longer finish the games that it has begun.
LEEWAY: Final = 1.1
#: Between two measures, a server counts what it adds itself.
_MEASURE_SECONDS: Final = 600
_DOCUMENTS: Final = ("editions", "pictures", "classes", "regulars")


class Storage:
    def __init__(self, database: Database, space: str, quota_mb: int = QUOTA_MB) -> None:
        self._database = database
        self.space = space
        #: The first space is the operator's, and has none.
        self.quota = None if space == FIRST_SPACE else quota_mb * MB
        self._bytes, self._measured = 0, float("-inf")

    def tables(self) -> list[str]:
        """Even those too damaged to be listed."""
        with self._database.reading():
            engine = self._database.engine
            found = [one for bounds in ranges_of(self.space) for one in engine.tables(*bounds)]
        return [table_id for table_id in found if space_of(table_id) == self.space]

    def measure(self) -> int:
        """The bytes of its events and documents, without the database's indexes and caches."""
        query = "SELECT sum(length(content)) FROM {} WHERE space = ?"
        total = sum(int(self._database.value(query.format(t), self.space) or 0) for t in _DOCUMENTS)
        for table_id in in_slices(self.tables()):
            with self._database.reading():
                total += self._database.engine.weight(table_id)
        self._bytes, self._measured = total, monotonic()
        return total

    def take(self, size: int, *, by_a_move: bool = False) -> None:
        """Count some more bytes, or refuse them."""
        if self.quota is None or size <= 0:
            return
        if monotonic() - self._measured > _MEASURE_SECONDS:
            self.measure()
        if self._bytes + size > self.quota * (LEEWAY if by_a_move else 1):
            raise Refusal("space_full", most=self.quota // MB)
        # Whoever was let in just before its erasure must not leave anything behind.
        query = "SELECT 1 FROM spaces WHERE id = ? AND erasing = 0"
        if not (by_a_move or self._database.value(query, self.space)):
            raise Missing("unknown_space")
        self._bytes += size

    def note_deletion(self) -> None:
        self._measured = float("-inf")
