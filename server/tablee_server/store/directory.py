"""What a space knows of its tables that is not part of any game."""

import secrets
from collections.abc import Callable
from typing import Final

from tablee_server.store.database import Database
from tablee_server.store.settings import Settings

#: No vowel, so that no code spells a word; nothing that reads as a digit.
CODE_LETTERS: Final = "BCDFGHJKMNPRSTVWXZ"
CODE_LENGTH: Final = 5
#: The setting that says whether guests may open tables.
GUESTS: Final = "guests"


def coded(database: Database, typed: str) -> str | None:
    """The table or the class's place that has this code, in whichever space."""
    code = "".join(filter(str.isalnum, typed)).upper()
    found: str | None = database.value("SELECT table_id FROM codes WHERE code = ?", code)
    return found


def _run_from(table_id: str, step: Callable[[str], str | None]) -> list[str]:
    """It ends even in a ring, which two servers could close at once from forged files."""
    run: dict[str, None] = {}
    found: str | None = table_id
    while found and found not in run:
        run[found] = None
        found = step(found)
    return list(run)


class Directory:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self._settings = settings
        #: What holds until the owner chooses.
        self.welcomes_guests = True

    def code_of(self, table_id: str) -> str:
        """The table's short code, made the first time that it is asked for."""
        query = "SELECT code FROM codes WHERE table_id = ?"
        while (code := self._database.value(query, table_id)) is None:
            drawn = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
            statement = "INSERT INTO codes VALUES (?, ?) ON CONFLICT DO NOTHING"
            self._database.execute(statement, drawn, table_id)
        return str(code)

    def rematch_of(self, table_id: str) -> str | None:
        query = "SELECT next_id FROM rematches WHERE table_id = ?"
        found: str | None = self._database.value(query, table_id)
        return found

    def series_of(self, table_id: str) -> list[str]:
        """The other games of the same people: those that led to it, and its rematches."""
        earlier = "SELECT table_id FROM rematches WHERE next_id = ?"
        before = _run_from(table_id, lambda one: self._database.value(earlier, one))
        return [*reversed(before[1:]), *_run_from(table_id, self.rematch_of)[1:]]

    def last_of_series(self, table_id: str) -> str:
        return _run_from(table_id, self.rematch_of)[-1]

    def note_rematch(self, table_id: str, next_id: str) -> str:
        """Gives the rematch that stands, which is the first that any server noted."""
        statement = "INSERT INTO rematches VALUES (?, ?) ON CONFLICT DO NOTHING"
        self._database.execute(statement, table_id, next_id)
        return self.rematch_of(table_id) or next_id

    def extend_series(self, table_id: str, next_id: str) -> None:
        """Only with a table that is in none, so that no series forks or runs in a ring."""
        if self.rematch_of(table_id) is None:
            statement = (
                "INSERT INTO rematches SELECT :id, :next WHERE NOT EXISTS"
                " (SELECT 1 FROM rematches WHERE :next IN (table_id, next_id))"
                " ON CONFLICT DO NOTHING"
            )
            self._database.execute_together([statement], id=table_id, next=next_id)

    @property
    def guests_may_open(self) -> bool:
        chosen = self._settings.get(GUESTS)
        return chosen == "yes" if chosen else self.welcomes_guests

    def let_guests_open(self, allowed: bool) -> None:
        self._settings.put(GUESTS, "yes" if allowed else "no")
