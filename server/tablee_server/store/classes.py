"""A space's classes, each as one document, and the receipts of their commands."""

from contextlib import suppress
from functools import lru_cache
from typing import Final

import msgspec
from eventsourcing.persistence import IntegrityError
from msgspec import Struct
from msgspec.structs import replace

from tablee_projections.classes.classroom import Classroom
from tablee_projections.classes.steps import ClassStep
from tablee_server.errors import Missing, Refusal, Unavailable
from tablee_server.store.credentials import Caller
from tablee_server.store.database import Database
from tablee_server.store.erasing import SCRUB_DUE
from tablee_server.store.ids import new_class_id
from tablee_server.store.storage import Storage

#: Two servers cannot both write the receipt of one revision, so they cannot both save it.
_RECEIPT: Final = (
    "INSERT INTO class_receipts SELECT id, revision + 1, :command, :digest, :unfinished"
    " FROM classes WHERE id = :id AND revision = :revision"
)
_CREATE: Final = "INSERT INTO classes VALUES (:id, 0, :content, :space)"
_UPDATE: Final = (
    "UPDATE classes SET revision = revision + 1, content = :content"
    " WHERE id = :id AND revision = :revision"
)
_DELETE: Final = (
    "DELETE FROM codes WHERE table_id LIKE 'class-' || :id || '-%'",
    "DELETE FROM classes WHERE id = :id",
    "DELETE FROM class_receipts WHERE class_id = :id",
    SCRUB_DUE,
)


class Work(Struct, frozen=True):
    """What a class's command has to do at its tables."""

    teacher: Caller
    steps: list[ClassStep]


class ClassStore:
    def __init__(self, database: Database, storage: Storage) -> None:
        self._database = database
        self._storage = storage
        self._space = storage.space

    def new_id(self) -> str:
        return new_class_id(self._space)

    def listed(self) -> list[Classroom]:
        """One that cannot be read says so on its own pages. The list must still show."""
        found = []
        for row in self._database.query("SELECT content FROM classes WHERE space = ?", self._space):
            with suppress(Unavailable):
                found.append(_decoded(row[0]))
        return sorted(found, key=lambda classroom: (classroom.name.casefold(), classroom.id))

    def ids(self) -> list[str]:
        query = "SELECT id FROM classes WHERE space = ? ORDER BY id"
        return [row[0] for row in self._database.query(query, self._space)]

    def stored(self, class_id: str) -> str | None:
        """Its document, readable or not."""
        query = "SELECT content FROM classes WHERE id = ? AND space = ?"
        content: str | None = self._database.value(query, class_id, self._space)
        return content

    def find(self, class_id: str) -> Classroom:
        if (content := self.stored(class_id)) is None:
            raise Missing("unknown_class")
        return _decoded(content)

    def save(
        self,
        classroom: Classroom,
        work: Work | None = None,
        command_id: str | None = None,
        digest: str = "",
        *,
        erases: bool = False,
    ) -> None:
        """Store a class, its command's receipt and the work that is left, all or none.

        It is refused if another process has saved or deleted the class since it was read.
        """
        statements = [
            *([] if classroom.revision else [_CREATE]),
            *([SCRUB_DUE] if erases else []),
            _RECEIPT,
            _UPDATE,
        ]
        content = msgspec.json.encode(replace(classroom, revision=classroom.revision + 1)).decode()
        if not erases:
            query = "SELECT length(content) FROM classes WHERE id = ?"
            self._storage.take(len(content) - (self._database.value(query, classroom.id) or 0))
        try:
            changed = self._database.execute_together(
                statements,
                id=classroom.id,
                revision=classroom.revision,
                content=content,
                space=self._space,
                command=command_id and _key(command_id),
                digest=digest,
                unfinished=msgspec.json.encode(work).decode() if work and work.steps else None,
            )
        except IntegrityError as error:
            raise Refusal("class_changed") from error
        if not changed:
            raise Refusal("class_changed")

    def receipt(self, class_id: str, command_id: str) -> str | None:
        """The digest of the command that was accepted under this id."""
        query = "SELECT digest FROM class_receipts WHERE class_id = ? AND id = ?"
        digest: str | None = self._database.value(query, class_id, _key(command_id))
        return digest

    def unfinished(self, class_id: str) -> dict[int, Work]:
        """By the revision that its command saved, oldest first."""
        query = (
            "SELECT revision, unfinished FROM class_receipts"
            " WHERE class_id = ? AND unfinished IS NOT NULL ORDER BY revision"
        )
        rows = self._database.query(query, class_id)
        return {revision: msgspec.json.decode(work, type=Work) for revision, work in rows}

    def note_finished(self, class_id: str, revision: int) -> None:
        update = "UPDATE class_receipts SET unfinished = NULL WHERE class_id = ? AND revision = ?"
        self._database.execute(update, class_id, revision)

    def delete(self, class_id: str) -> None:
        self._database.execute_together(_DELETE, id=class_id)
        self._storage.note_deletion()


def _key(command_id: str) -> str:
    """An id is any string, and PostgreSQL's text takes no NUL."""
    return command_id.encode().hex()


@lru_cache(maxsize=256)  # Each look at a class's table asks for its pupils' names.
def _decoded(content: str) -> Classroom:
    try:
        return msgspec.json.decode(content, type=Classroom)
    except msgspec.DecodeError as error:
        raise Unavailable("not_readable") from error
