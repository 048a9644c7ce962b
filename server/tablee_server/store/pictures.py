"""Uploaded pictures, by hash. Each stays for as long as an edition or a table holds it."""

from collections.abc import Collection, Iterable
from datetime import UTC, datetime, timedelta
from typing import Final

from tablee_events.pictures import picture_id
from tablee_server.jobs.slices import in_slices
from tablee_server.store.database import Database
from tablee_server.store.storage import Storage

#: A picture that nothing holds may be in an edition that is not saved yet.
SPARE_DAYS: Final = 30
_DROP_SPARE: Final = (
    "DELETE FROM pictures WHERE space = :space"
    " AND hash NOT IN (SELECT hash FROM picture_holds WHERE space = :space)"
)


class Pictures:
    def __init__(self, database: Database, storage: Storage) -> None:
        self._database = database
        self._storage = storage
        self._space = storage.space

    def add(self, contents: Iterable[bytes]) -> list[str]:
        """Store these bytes just as they are, and give their hashes."""
        rows = [(picture_id(content), self._space, _day(), content) for content in contents]
        self._storage.take(sum(len(row[-1]) for row in rows if not self.weight([row[0]])))
        self._database.execute_many(
            "INSERT INTO pictures VALUES (?, ?, ?, ?)"
            " ON CONFLICT (hash, space) DO UPDATE SET added = excluded.added",
            rows,
        )
        return [code for code, *_ in rows]

    def get(self, code: str) -> bytes | None:
        query = "SELECT content FROM pictures WHERE hash = ? AND space = ?"
        content: bytes | None = self._database.value(query, code, self._space)
        return content

    def gather(self, codes: Iterable[str]) -> dict[str, bytes]:
        """Those of these pictures that are here."""
        return {code: content for code in in_slices(sorted(codes)) if (content := self.get(code))}

    def weight(self, codes: Iterable[str]) -> int:
        query = "SELECT length(content) FROM pictures WHERE hash = ? AND space = ?"
        return sum(self._database.value(query, code, self._space) or 0 for code in codes)

    def known(self) -> set[str]:
        query = "SELECT hash FROM pictures WHERE space = ?"
        return {row[0] for row in self._database.query(query, self._space)}

    def held(self) -> list[str]:
        query = "SELECT DISTINCT hash FROM picture_holds WHERE space = ? ORDER BY hash"
        return [row[0] for row in self._database.query(query, self._space)]

    def hold(self, holder: str, codes: Iterable[str]) -> None:
        """Keep these for a table or an edition. Call it before storing what names them."""
        if rows := [(holder, code, self._space) for code in codes]:
            statement = "INSERT INTO picture_holds VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
            self._database.execute_many(statement, rows)

    def release(self, holder: str, *, but: Collection[str] = ()) -> set[str]:
        """Gives those that it has let go of."""
        query = "SELECT hash FROM picture_holds WHERE holder = ? AND space = ?"
        held = {row[0] for row in self._database.query(query, holder, self._space)}
        self._database.execute_many(
            "DELETE FROM picture_holds WHERE holder = ? AND hash = ?",
            [(holder, code) for code in held.difference(but)],
        )
        sweep = f"{_DROP_SPARE} AND added < :day"
        self._database.execute_together([sweep], space=self._space, day=_day(ago=SPARE_DAYS))
        return held.difference(but)

    def drop_spare(self, codes: Iterable[str]) -> None:
        """Those of these that nothing holds go at once."""
        rows = [{"space": self._space, "hash": code} for code in codes]
        self._database.execute_many(f"{_DROP_SPARE} AND hash = :hash", rows)
        self._storage.note_deletion()


def picture_anywhere(database: Database, code: str) -> bytes | None:
    """Players need it and belong to no space. Nobody can ask who has not been shown its hash."""
    query = "SELECT content FROM pictures WHERE hash = ? LIMIT 1"
    content: bytes | None = database.value(query, code)
    return content


def _day(ago: int = 0) -> str:
    return (datetime.now(UTC) - timedelta(days=ago)).date().isoformat()
