"""The score pad on paper, and the sheets that the owner keeps for next time."""

from typing import Annotated, Any, Final

from flask import Blueprint, Response, request
from msgspec import Struct

from tablee_printables.press.pdf import write_document
from tablee_projections.scorepad.state import Pad
from tablee_projections.table import Table
from tablee_server.engine.fields import Name, decode
from tablee_server.errors import Missing
from tablee_server.games.scorepad import sheets
from tablee_server.games.scorepad.rules.setup import Options
from tablee_server.web import identity, locale
from tablee_server.web.api.operations import operation, schema_named
from tablee_server.web.downloads import pdf_download
from tablee_server.web.identity import require_owner, space
from tablee_server.web.rendering import page

routes = Blueprint("scorepad", __name__)

#: The columns of a blank sheet, when nobody has sat down yet.
_BLANK_SEATS: Final = (0, 1, 2, 3, 4)


class ToSave(Struct, forbid_unknown_fields=True):
    #: The table whose options are kept.
    table: str


class ToForget(Struct, forbid_unknown_fields=True):
    name: Name


class SavedSheets(Struct):
    sheets: list[Annotated[dict[str, Any], schema_named("scorepad.Options")]]


@routes.get("/t/<table_id>/scorepad.pdf")
def on_paper(table_id: str) -> Response:
    table = _pad_table(table_id)
    pad, options, language = table.state, decode(Options, table.options), locale.language()
    blank = pad is None or "blank" in request.args
    if pad is None or blank:
        seats = table.roster.numbers or _BLANK_SEATS
        pad = Pad(pad.sheet if pad else options.chosen(), options.sides(seats), seats)
    context = {
        "pad": pad.public_view,
        "table_title": table.title,
        "names": table.roster.labels(),
        "winners": () if blank else table.winners,
        "day": "" if blank else locale.translator(table).day(table.moves[-1].time),
    }
    content = space().jobs["work"].run(write_document, "scorepad/sheet.html", language, context)
    return pdf_download(content, f"tablee-{pad.sheet.name}.pdf")


@routes.get("/scorepad/sheets")
def offer_sheets() -> Response:
    """A part of the lobby, which shows them to the owner alone."""
    saved = list(_saved().values()) if identity.caller().owner else None
    return page("scorepad/saved.html", sheets=saved, table=request.args.get("table", ""))


@routes.get("/api/v1/games/scorepad/sheets")
@operation(require_owner)
def list_sheets() -> SavedSheets:
    """List the score pad's saved sheets, each as a table's options. For the owner."""
    return SavedSheets(list(_saved().values()))


@routes.post("/api/v1/games/scorepad/sheets")
@operation(require_owner)
def save_sheet(wanted: ToSave) -> SavedSheets:
    """Keep a table's sheet under its title, in place of any of the same name. For the owner."""
    return _keep(sheets.adding(_saved(), _named_options(_pad_table(wanted.table))))


@routes.delete("/api/v1/games/scorepad/sheets")
@operation(require_owner)
def forget_sheet(wanted: ToForget) -> SavedSheets:
    """Delete a saved sheet. For the owner."""
    name, kept = wanted.name, _saved()
    if kept.pop(name.casefold(), None) is None:
        raise Missing("scorepad_unknown_sheet", name=name)
    return _keep(kept)


def _pad_table(table_id: str) -> Table[Pad]:
    table = space().tables.now(table_id)
    if table.game != "scorepad":
        raise Missing("scorepad_other_game")
    return table


def _named_options(table: Table[Pad]) -> Options:
    return decode(Options, table.options | {"name": table.title})


def _saved() -> sheets.Sheets:
    return sheets.read(space().settings.get(sheets.SETTING))


def _keep(kept: sheets.Sheets) -> SavedSheets:
    space().settings.put(sheets.SETTING, sheets.written(kept))
    return SavedSheets(list(_saved().values()))
