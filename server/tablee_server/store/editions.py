"""A space's editions, and which one each table was given."""

import secrets
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, Final

import msgspec
from gevent.lock import RLock
from msgspec import Struct

from tablee_events.editions import shared
from tablee_events.pictures import pictures_in
from tablee_server.engine.sizes import HEAVIEST_PICTURES_MB, MB
from tablee_server.errors import Missing, Refusal, Unavailable
from tablee_server.registry import RULEBOOKS
from tablee_server.store.database import Database
from tablee_server.store.pictures import Pictures
from tablee_server.store.storage import Storage

_DECODED: Final = 16
_DELETE: Final = (
    "DELETE FROM edition_links WHERE edition_id = :id AND space = :space",
    "DELETE FROM editions WHERE id = :id AND space = :space",
)


class Saved(Struct, frozen=True):
    """An edition's label. Its content is read apart, and only when needed."""

    id: str
    game: str
    name: str
    #: Goes up with each save.
    revision: int
    time: datetime


class Editions:
    def __init__(self, database: Database, pictures: Pictures, storage: Storage) -> None:
        self._database = database
        self._storage = storage
        self._space = storage.space
        self._pictures = pictures
        self._writing = RLock()
        self.content = lru_cache(_DECODED)(self._content)
        self.pictures_of = lru_cache(1)(self._pictures_of)

    def listed(self, game: str | None = None) -> list[Saved]:
        found = self._select("game = coalesce(?, game)", game)
        return sorted(found, key=lambda saved: saved.name.casefold())

    def find(self, edition_id: str, game: str | None = None) -> Saved:
        for saved in self._select("id = ? AND game = coalesce(?, game)", edition_id, game):
            return saved
        raise Missing("unknown_edition")

    def save(
        self,
        game: str,
        name: str,
        edition: object,
        over: str | None = None,
        seen: int | None = None,
    ) -> Saved:
        """A new edition, or the next revision of one, unless it is no longer the one `seen`."""
        with self._writing:
            edition_id = over or secrets.token_hex(8)
            revision = self.find(over).revision if over else 0
            if seen not in (None, revision):
                raise Refusal("edition_changed")
            others = (other for other in self.listed(game) if other.id != edition_id)
            if any(other.name.casefold() == name.casefold() for other in others):
                raise Refusal("edition_name_taken", name=name)
            pictures = pictures_in(edition)
            if self._pictures.weight(pictures) > HEAVIEST_PICTURES_MB * MB:
                raise Refusal("pictures_too_heavy", most=HEAVIEST_PICTURES_MB)
            content = msgspec.json.encode(edition)
            query = "SELECT length(content) FROM editions WHERE id = ?"
            self._storage.take(len(content) - (self._database.value(query, edition_id) or 0))
            self._pictures.hold(edition_id, pictures)
            if not self._database.execute(
                "INSERT INTO editions VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET"
                " name = excluded.name, revision = excluded.revision, time = excluded.time,"
                " content = excluded.content WHERE editions.revision + 1 = excluded.revision",
                *(edition_id, game, name, revision + 1, datetime.now(UTC).isoformat()),
                *(content, self._space),
            ):
                raise Refusal("edition_changed")  # By another server, just now.
            self._pictures.release(edition_id, but=pictures)
            return self.find(edition_id)

    def add(self, saved: Saved, content: bytes, pictures: Iterable[str]) -> None:
        """One that was saved elsewhere, and has been checked."""
        with self._writing:
            self._storage.take(len(content))
            self._pictures.hold(saved.id, pictures)
            self._database.execute(
                "INSERT INTO editions VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                *(saved.id, saved.game, saved.name, saved.revision, saved.time.isoformat()),
                *(content, self._space),
            )

    def stored(self, edition_id: str) -> bytes | None:
        """Its document, readable or not."""
        query = "SELECT content FROM editions WHERE id = ? AND space = ?"
        content: bytes | None = self._database.value(query, edition_id, self._space)
        return content

    def is_same(self, saved: Saved, content: bytes) -> bool:
        """Whichever version of Tablée saved it."""
        try:
            return msgspec.json.encode(self.content(saved)) == content
        except Unavailable:
            return False

    def amend(self, edition_id: str, change: Callable[[Any], object]) -> None:
        with self._writing:
            saved = self.find(edition_id)
            if (changed := change(self.content(saved))) != self.content(saved):
                self.save(saved.game, saved.name, changed, saved.id)

    def delete(self, edition_id: str) -> None:
        with self._writing:
            self._database.execute_together(_DELETE, id=edition_id, space=self._space)
            self._pictures.drop_spare(self._pictures.release(edition_id))

    def give(self, table_id: str, saved: Saved | None) -> None:
        """With none, the table goes back to our edition."""
        if saved is None:
            self._database.execute("DELETE FROM table_editions WHERE table_id = ?", table_id)
        else:
            self._database.execute(
                "INSERT INTO table_editions VALUES (?, ?)"
                " ON CONFLICT (table_id) DO UPDATE SET edition_id = excluded.edition_id",
                *(table_id, saved.id),
            )

    def give_unless_given(self, table_id: str, edition_id: str) -> None:
        statement = "INSERT INTO table_editions VALUES (?, ?) ON CONFLICT DO NOTHING"
        self._database.execute(statement, table_id, edition_id)

    def id_given(self, table_id: str) -> str | None:
        """Even that of an edition deleted since its game began."""
        query = "SELECT edition_id FROM table_editions WHERE table_id = ?"
        found: str | None = self._database.value(query, table_id)
        return found

    def given(self, table_id: str) -> Saved | None:
        where = "id = (SELECT edition_id FROM table_editions WHERE table_id = ?)"
        return next(iter(self._select(where, table_id)), None)

    def was_given(self, table_id: str) -> bool:
        """It has one of the owner's editions, even one deleted since its game began."""
        return self.id_given(table_id) is not None

    def tables_with(self, edition_id: str) -> list[str]:
        query = "SELECT table_id FROM table_editions WHERE edition_id = ?"
        return [row[0] for row in self._database.query(query, edition_id)]

    def _select(self, where: str, *parameters: object) -> list[Saved]:
        query = f"SELECT id, game, name, revision, time FROM editions WHERE space = ? AND {where}"
        return [
            Saved(row[0], row[1], row[2], row[3], datetime.fromisoformat(row[4]))
            for row in self._database.query(query, self._space, *parameters)
        ]

    def _content(self, saved: Saved) -> Any:
        if (stored := self.stored(saved.id)) is None:
            raise Missing("unknown_edition")
        try:
            return shared(msgspec.json.decode(stored, type=type(RULEBOOKS[saved.game].edition())))
        except msgspec.DecodeError as error:
            raise Unavailable("not_readable") from error

    def _pictures_of(self, saved: Saved) -> dict[str, bytes]:
        return self._pictures.gather(pictures_in(self.content(saved)))
