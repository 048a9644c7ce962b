"""The list of spaces. The first is not in it, since every server has that one."""

from collections.abc import Iterable
from datetime import UTC, date, datetime
from typing import Final

from msgspec import Struct

from tablee_server.errors import Missing
from tablee_server.store.database import Database
from tablee_server.store.directory import GUESTS
from tablee_server.store.erasing import SCRUB_DUE
from tablee_server.store.ids import FIRST_SPACE, new_space_id

_CLASSES: Final = "SELECT id FROM classes WHERE space = :space"
_OWN_ROWS: Final = ("classes", "editions", "edition_links", "pictures", "picture_holds")
_EMPTYING: Final = (
    "DELETE FROM codes WHERE EXISTS"
    f" ({_CLASSES} AND codes.table_id LIKE 'class-' || classes.id || '-%')",
    f"DELETE FROM class_receipts WHERE class_id IN ({_CLASSES})",
    *(f"DELETE FROM {table} WHERE space = :space" for table in _OWN_ROWS),
    # To empty the first space must not let strangers in again.
    "DELETE FROM settings WHERE space = :space"
    f" AND (space != '{FIRST_SPACE}' OR name != '{GUESTS}')",
    "UPDATE regulars SET revision = revision + 1, content = '{}' WHERE space = :space",
    "DELETE FROM regulars WHERE space IN (SELECT id FROM spaces WHERE id = :space)",
    "DELETE FROM spaces WHERE id = :space",
    SCRUB_DUE,
)


class SpaceLabel(Struct, frozen=True):
    space: str
    name: str
    made: date
    used: date


class SpaceList:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, name: str) -> str:
        space = new_space_id()
        statements = [
            "INSERT INTO spaces VALUES (:space, :name, :today, :today, 0)",
            "INSERT INTO regulars VALUES (0, '{}', :space)",
        ]
        self._database.execute_together(statements, space=space, name=name, today=_today())
        return space

    def listed(self) -> list[SpaceLabel]:
        return sorted(self._select("erasing = 0"), key=lambda label: label.name.casefold())

    def count(self) -> int:
        return int(self._database.value("SELECT count(*) FROM spaces WHERE erasing = 0"))

    def find(self, space: str) -> SpaceLabel:
        for label in self._select("erasing = 0 AND id = ?", space):
            return label
        raise Missing("unknown_space")

    def rename(self, space: str, name: str) -> None:
        self._database.execute("UPDATE spaces SET name = ? WHERE id = ?", name, space)

    def note_use(self, spaces: Iterable[str]) -> None:
        if rows := [{"space": space, "today": _today()} for space in spaces]:
            update = "UPDATE spaces SET used = :today WHERE id = :space AND used < :today"
            self._database.execute_many(update, rows)

    def begin_erasing(self, space: str) -> None:
        """From now on it cannot be found, and an erasure that is cut short will be taken up."""
        self._database.execute("UPDATE spaces SET erasing = 1, name = '' WHERE id = ?", space)

    def being_erased(self) -> list[str]:
        return [label.space for label in self._select("erasing = 1")]

    def finish_erasing(self, space: str) -> None:
        """All that is left once its tables have gone."""
        self._database.execute_together(_EMPTYING, space=space)

    def _select(self, where: str, *parameters: object) -> list[SpaceLabel]:
        query = f"SELECT id, name, made, used FROM spaces WHERE {where}"
        return [
            SpaceLabel(space, name, date.fromisoformat(made), date.fromisoformat(used))
            for space, name, made, used in self._database.query(query, *parameters)
        ]


def _today() -> str:
    return datetime.now(UTC).date().isoformat()
