"""Links that each give one copy of an edition. Like keys, they are kept as hashes."""

from typing import NamedTuple

from tablee_server.errors import Missing
from tablee_server.store.database import Database
from tablee_server.store.tokens import hashed, new_token


class Linked(NamedTuple):
    space: str
    edition_id: str


def linked(database: Database, token: str) -> Linked:
    """What a link leads to, in whichever space."""
    query = "SELECT space, edition_id FROM edition_links WHERE token_hash = ?"
    for row in database.query(query, hashed(token)):
        return Linked(*row)
    raise Missing("unknown_edition_link")


class EditionLinks:
    def __init__(self, database: Database, space: str) -> None:
        self._database = database
        self._space = space

    def add(self, edition_id: str) -> str:
        token = new_token()
        if not self._database.execute(
            "INSERT INTO edition_links"
            " SELECT ?, id, space FROM editions WHERE id = ? AND space = ?",
            *(hashed(token), edition_id, self._space),
        ):
            raise Missing("unknown_edition")
        return token

    def waiting(self) -> dict[str, int]:
        """How many links nobody has used yet, by edition."""
        query = "SELECT edition_id, count(*) FROM edition_links WHERE space = ? GROUP BY edition_id"
        return {row[0]: row[1] for row in self._database.query(query, self._space)}

    def spend(self, token: str) -> bool:
        """Of those who use one link at once, only one is told yes."""
        statement = "DELETE FROM edition_links WHERE token_hash = ? AND space = ?"
        return bool(self._database.execute(statement, hashed(token), self._space))

    def withdraw(self, edition_id: str) -> None:
        statement = "DELETE FROM edition_links WHERE edition_id = ? AND space = ?"
        self._database.execute(statement, edition_id, self._space)
