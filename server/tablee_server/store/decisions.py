"""The owner's decisions about the regulars, as one document."""

from collections.abc import Callable
from typing import Final

import msgspec

from tablee_projections.regulars.decisions import Decisions
from tablee_server.errors import Unavailable
from tablee_server.store.database import Database
from tablee_server.store.erasing import SCRUB_DUE
from tablee_server.store.storage import Storage

#: Another server may win the race to write this many times running.
_ATTEMPTS: Final = 100
_SAVING: Final = (
    "UPDATE regulars SET revision = revision + 1, content = :content"
    " WHERE space = :space AND revision = :revision"
)


class DecisionStore:
    def __init__(self, database: Database, storage: Storage) -> None:
        self._database = database
        self._storage = storage
        self._space = storage.space
        self._revision, self._decisions = -1, Decisions()

    def current(self) -> Decisions:
        """The very same object, for as long as nothing has changed."""
        query = "SELECT revision, content FROM regulars WHERE space = ? AND revision != ?"
        for revision, content in self._database.query(query, self._space, self._revision):
            try:
                self._decisions = msgspec.json.decode(content, type=Decisions)
            except msgspec.DecodeError as error:
                raise Unavailable("not_readable") from error
            self._revision = revision
        return self._decisions

    def stored(self) -> str:
        """The document, readable or not."""
        query = "SELECT content FROM regulars WHERE space = ?"
        return str(self._database.value(query, self._space) or "{}")

    def change(self, change: Callable[[Decisions], Decisions], *, erases: bool = False) -> None:
        """`change` is asked again if someone else saved first. `erases` makes a scrub due."""
        for _ in range(_ATTEMPTS):
            before, revision = self.current(), self._revision
            if (after := change(before)) == before:
                return
            statements = [SCRUB_DUE, _SAVING] if erases else [_SAVING]
            content = msgspec.json.encode(after).decode()
            if not erases:
                self._storage.take(len(content.encode()) - len(msgspec.json.encode(before)))
            if self._database.execute_together(
                statements, content=content, revision=revision, space=self._space
            ):
                return
        raise Unavailable("not_saved")
