"""The saved editions: listing, reading, saving, deleting and downloading them."""

import io
from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any

from flask import Blueprint, Response, send_file
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict

from tablee_printables.editions.layout import Grids
from tablee_printables.editions.writing import grids_of
from tablee_server.app.lobby_editions import follow_edition, withdraw_edition
from tablee_server.editor.drafts import DraftReport, EditionDraft, Problem, read_draft
from tablee_server.editor.jobs import export
from tablee_server.editor.misprints import proofread
from tablee_server.engine.fields import Label, Number
from tablee_server.errors import Malformed, Unavailable
from tablee_server.registry import LAYOUTS, RULEBOOKS
from tablee_server.store.editions import Saved
from tablee_server.web import identity, locale
from tablee_server.web.api.operations import Created, GameName, Media, operation
from tablee_server.web.downloads import WORKBOOK
from tablee_server.web.identity import space
from tablee_server.web.routes.editions.bodies import Tables, WithTables, draft_of

routes = Blueprint("saved", __name__)


class NewEdition(Struct, forbid_unknown_fields=True):
    game: GameName
    name: Label
    tables: Tables
    #: Save it even if some of its texts would not print.
    screen_only: bool = False


class RevisedEdition(Struct, forbid_unknown_fields=True):
    name: Label
    tables: Tables
    #: The one that was opened. With none, whatever has been saved since is replaced.
    revision: Number | None = None
    screen_only: bool = False


class SavedEditions(Struct):
    editions: list[Saved]


class EditionTables(Struct):
    """Our own editions have only `game` and `tables`."""

    game: str
    tables: Grids
    id: str | UnsetType = UNSET
    name: str | UnsetType = UNSET
    revision: int | UnsetType = UNSET
    time: datetime | UnsetType = UNSET


EditionFile = Annotated[Response, Media(("application/zip", WORKBOOK))]


class FaultyEdition(Malformed):
    def __init__(self, code: str, problems: list[Problem]) -> None:
        super().__init__(code, count=len(problems))
        self._problems = problems

    @property
    def details(self) -> dict[str, Any]:
        return {"problems": self._problems}


class Source(Struct):
    """A saved edition, or ours, whose id is its game's name."""

    game: str
    saved: Saved | None

    @classmethod
    def called(cls, edition_id: str) -> "Source":
        saved = None if edition_id in LAYOUTS else space().editions.find(edition_id)
        return cls(saved.game if saved else edition_id, saved)

    def edition(self) -> Any:
        return space().editions.content(self.saved) if self.saved else LAYOUTS[self.game].ours()


@routes.get("/editions")
@operation()
def listed() -> SavedEditions:
    """List the saved editions. For the owner."""
    return SavedEditions(space().editions.listed())


@routes.get("/editions/<edition_id>")
@operation()
def one(edition_id: str) -> EditionTables:
    """Give an edition's tables. Ours goes by its game's name. For the owner."""
    source = Source.called(edition_id)
    label: dict[str, Any] = asdict(source.saved) if source.saved else {"game": source.game}
    return EditionTables(**label, tables=grids_of(LAYOUTS[source.game], source.edition()))


@routes.get("/editions/<edition_id>.<any(zip, xlsx):suffix>")
@operation()
def download(edition_id: str, suffix: str) -> EditionFile:
    """Download an edition. For the owner."""
    source = Source.called(edition_id)
    saved = source.saved
    pictures, title = (space().editions.pictures_of(saved), saved.name) if saved else ({}, "")
    game, edition, language = source.game, source.edition(), locale.language()
    content = space().jobs["work"].run(export, game, edition, suffix, language, pictures, title)
    words = "".join(c if c.isalnum() else " " for c in title).split()
    name = "-".join([game, *words])
    return send_file(io.BytesIO(content), as_attachment=True, download_name=f"{name}.{suffix}")


@routes.post("/editions")
@operation()
def create(wanted: WithTables[NewEdition]) -> Created[Saved]:
    """Save a new edition. Tables that are left out are ours. For the owner."""
    return Created(_save(wanted.game, wanted, None))


@routes.put("/editions/<edition_id>")
@operation()
def revise(edition_id: str, wanted: WithTables[RevisedEdition]) -> Saved:
    """Change an edition. Tables that are left out are kept. For the owner."""
    opened = space().editions.find(edition_id)
    return _save(opened.game, wanted, opened, wanted.revision)


@routes.delete("/editions/<edition_id>")
@operation()
def delete(edition_id: str) -> Saved:
    """Delete an edition. For the owner."""
    saved = space().editions.find(edition_id)
    former = RULEBOOKS[saved.game].edition()
    with suppress(Unavailable):  # One that can no longer be read must still go.
        former = space().editions.content(saved)
    space().editions.delete(edition_id)
    withdraw_edition(space(), identity.caller(), edition_id, former)
    return saved


def _save(
    game: str, wanted: NewEdition | RevisedEdition, over: Saved | None, revision: int | None = None
) -> Saved:
    if not wanted.name:
        raise Malformed("edition_unnamed")
    base = space().editions.content(over) if over else None
    report, edition = _read(draft_of(game, wanted.tables), base, wanted.screen_only)
    if problems := report.problems or report.misprints:
        code = "edition_faulty" if report.problems else "edition_unprintable"
        raise FaultyEdition(code, problems)
    over_id = over.id if over else None
    saved = space().editions.save(game, wanted.name, edition, over_id, revision)
    if over:
        follow_edition(space(), identity.caller(), saved, base)
    return saved


def _read(draft: EditionDraft, base: object, screen_only: bool) -> tuple[DraftReport, Any]:
    """An edition too large to proofread in time is saved all the same."""
    try:
        return space().jobs["work"].run(read_draft if screen_only else proofread, draft, base)
    except Unavailable as refusal:
        if screen_only or refusal.code != "work_too_slow":
            raise
        return space().jobs["work"].run(read_draft, draft, base)
