"""Named values, of one space or of the whole server."""

from typing import Final

from tablee_server.store.database import Database

_WHOLE_SERVER: Final = ""


class Settings:
    def __init__(self, database: Database, space: str = _WHOLE_SERVER) -> None:
        self._database = database
        self._space = space

    def get(self, name: str) -> str | None:
        query = "SELECT value FROM settings WHERE space = ? AND name = ?"
        value: str | None = self._database.value(query, self._space, name)
        return value

    def put(self, name: str, value: str) -> None:
        self._database.execute(
            "INSERT INTO settings VALUES (?, ?, ?)"
            " ON CONFLICT (space, name) DO UPDATE SET value = excluded.value",
            *(name, value, self._space),
        )

    def settle(self, name: str, proposal: str) -> str:
        """The value on file, which is the first that was ever proposed."""
        if self.get(name) is None:
            statement = "INSERT INTO settings VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
            self._database.execute(statement, name, proposal, self._space)
        return str(self.get(name))
