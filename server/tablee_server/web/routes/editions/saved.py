"""The saved editions: listing, reading, saving, deleting and downloading them."""

import io
from contextlib import suppress
from typing import Any

from flask import Blueprint, Response, send_file
from msgspec import Struct
from msgspec.structs import asdict

from tablee_printables.editions.writing import grids_of
from tablee_server.editor.drafts import DraftReport, EditionDraft, read_draft
from tablee_server.editor.jobs import export
from tablee_server.editor.misprints import proofread
from tablee_server.engine.fields import Label, Number
from tablee_server.errors import Malformed, Unavailable
from tablee_server.registry import LAYOUTS, RULEBOOKS
from tablee_server.store.editions import Saved
from tablee_server.web import identity
from tablee_server.web.bodies import reply
from tablee_server.web.context import services
from tablee_server.web.errors import explain
from tablee_server.web.routes.editions.bodies import draft_of, sent_with_tables
from tablee_server.web.routes.editions.lobby import follow, withdraw

routes = Blueprint("saved", __name__)


class New(Struct, forbid_unknown_fields=True):
    game: str
    name: Label
    #: Save it even if some of its texts would not print.
    screen_only: bool = False


class Revised(Struct, forbid_unknown_fields=True):
    name: Label
    #: The one that was opened. With none, whatever has been saved since is replaced.
    revision: Number | None = None
    screen_only: bool = False


class Source(Struct):
    """A saved edition, or ours, whose id is its game's name."""

    game: str
    saved: Saved | None

    @classmethod
    def called(cls, edition_id: str) -> "Source":
        saved = None if edition_id in LAYOUTS else services().editions.find(edition_id)
        return cls(saved.game if saved else edition_id, saved)

    def edition(self) -> Any:
        return services().editions.content(self.saved) if self.saved else LAYOUTS[self.game].ours()


@routes.get("/editions")
def listed() -> Response:
    return reply({"editions": services().editions.listed()})


@routes.get("/editions/<edition_id>")
def one(edition_id: str) -> Response:
    source = Source.called(edition_id)
    label = asdict(source.saved) if source.saved else {"game": source.game}
    return reply(label | {"tables": grids_of(LAYOUTS[source.game], source.edition())})


@routes.get("/editions/<edition_id>.<any(zip, xlsx):suffix>")
def download(edition_id: str, suffix: str) -> Response:
    source = Source.called(edition_id)
    saved = source.saved
    pictures, title = (services().editions.pictures_of(saved), saved.name) if saved else ({}, "")
    game, edition, language = source.game, source.edition(), identity.language()
    content = services().jobs["work"].run(export, game, edition, suffix, language, pictures, title)
    words = "".join(c if c.isalnum() else " " for c in title).split()
    name = "-".join([game, *words])
    return send_file(io.BytesIO(content), as_attachment=True, download_name=f"{name}.{suffix}")


@routes.post("/editions")
def create() -> Response:
    wanted, tables = sent_with_tables(New)
    return _save(wanted.game, wanted, tables, None)


@routes.put("/editions/<edition_id>")
def revise(edition_id: str) -> Response:
    wanted, tables = sent_with_tables(Revised)
    opened = services().editions.find(edition_id)
    return _save(opened.game, wanted, tables, opened, wanted.revision)


@routes.delete("/editions/<edition_id>")
def delete(edition_id: str) -> Response:
    saved = services().editions.find(edition_id)
    former = RULEBOOKS[saved.game].edition()
    with suppress(Unavailable):  # One that can no longer be read must still go.
        former = services().editions.content(saved)
    services().editions.delete(edition_id)
    withdraw(edition_id, former)
    return reply(saved)


def _save(
    game: str, wanted: New | Revised, tables: bytes, over: Saved | None, revision: int | None = None
) -> Response:
    if not wanted.name:
        raise Malformed("edition_unnamed")
    base = services().editions.content(over) if over else None
    report, edition = _read(draft_of(game, tables), base, wanted.screen_only)
    if problems := report.problems or report.misprints:
        code = "edition_faulty" if report.problems else "edition_unprintable"
        failure, status = explain(Malformed(code, count=len(problems)))
        return reply({**failure, "problems": problems}, status)
    over_id = over.id if over else None
    saved = services().editions.save(game, wanted.name, edition, over_id, revision)
    if over:
        follow(saved, base)
    return reply(saved, 200 if over else 201)


def _read(draft: EditionDraft, base: object, screen_only: bool) -> tuple[DraftReport, Any]:
    """An edition too large to proofread in time is saved all the same."""
    try:
        return services().jobs["work"].run(read_draft if screen_only else proofread, draft, base)
    except Unavailable as refusal:
        if screen_only or refusal.code != "work_too_slow":
            raise
        return services().jobs["work"].run(read_draft, draft, base)
