"""Uploaded pictures, by hash. Each stays for as long as an edition or a table holds it."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Final

from tablee_events.pictures import picture_id
from tablee_server.jobs.slices import in_slices
from tablee_server.store.database import Database

#: A picture that nothing holds may be in an edition that is not saved yet.
SPARE_DAYS: Final = 30


class Pictures:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, contents: Iterable[bytes]) -> list[str]:
        """Store these bytes just as they are, and give their hashes."""
        rows = [(picture_id(content), _day(), content) for content in contents]
        self._database.execute_many(
            "INSERT INTO pictures VALUES (?, ?, ?)"
            " ON CONFLICT (hash) DO UPDATE SET added = excluded.added",
            rows,
        )
        return [code for code, *_ in rows]

    def get(self, code: str) -> bytes | None:
        query = "SELECT content FROM pictures WHERE hash = ?"
        content: bytes | None = self._database.value(query, code)
        return content

    def gather(self, codes: Iterable[str]) -> dict[str, bytes]:
        """Those of these pictures that are here."""
        return {code: content for code in in_slices(sorted(codes)) if (content := self.get(code))}

    def weight(self, codes: Iterable[str]) -> int:
        query = "SELECT length(content) FROM pictures WHERE hash = ?"
        return sum(self._database.value(query, code) or 0 for code in codes)

    def known(self) -> set[str]:
        return {row[0] for row in self._database.query("SELECT hash FROM pictures")}

    def hold(self, holder: str, codes: Iterable[str]) -> None:
        """Keep these for a table or an edition. Call it before storing what names them."""
        if rows := [(holder, code) for code in codes]:
            statement = "INSERT INTO picture_holds VALUES (?, ?) ON CONFLICT DO NOTHING"
            self._database.execute_many(statement, rows)

    def release(self, holder: str, *, but: Iterable[str] = ()) -> None:
        query = "SELECT hash FROM picture_holds WHERE holder = ?"
        held = {row[0] for row in self._database.query(query, holder)}
        self._database.execute_many(
            "DELETE FROM picture_holds WHERE holder = ? AND hash = ?",
            [(holder, code) for code in held.difference(but)],
        )
        self._database.execute(
            "DELETE FROM pictures WHERE added < ? AND hash NOT IN (SELECT hash FROM picture_holds)",
            _day(ago=SPARE_DAYS),
        )


def _day(ago: int = 0) -> str:
    return (datetime.now(UTC) - timedelta(days=ago)).date().isoformat()
