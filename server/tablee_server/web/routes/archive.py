"""The owner's archive: finding games, importing them and deleting them."""

import logging
from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, Final, NamedTuple

import msgspec
from flask import Blueprint, Response, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct
from msgspec.structs import replace
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from tablee_events.record import read_content
from tablee_projections.archive import GameSearch
from tablee_projections.catalogue import Listing
from tablee_projections.regulars.circle import Circle, Regular
from tablee_projections.table import Status
from tablee_server.engine.fields import decode
from tablee_server.engine.sizes import LARGEST_RECORD_MB, MB
from tablee_server.errors import Missing, Refusal, TooLarge
from tablee_server.jobs.slices import in_slices
from tablee_server.records.importing import admit
from tablee_server.registry import RULEBOOKS
from tablee_server.store.ids import origin_of
from tablee_server.web import locale
from tablee_server.web.api.operations import Created, File, Query, operation
from tablee_server.web.bodies import number_argument
from tablee_server.web.context import table_asked_for
from tablee_server.web.identity import require_owner, space
from tablee_server.web.rendering import page
from tablee_templates.spelling import spelt

GAMES_PER_PAGE: Final = 20

logger = logging.getLogger("tablee")
routes = Blueprint("archive", __name__)
routes.before_request(require_owner)


def _read_search(kind: type[GameSearch]) -> GameSearch:
    """An empty field asks nothing."""
    return decode(kind, {name: text.strip() or None for name, text in request.args.items()})


class ListedSeat(Struct):
    seat: int
    name: str


class ListedTable(Struct):
    table: str
    game: str
    title: str
    status: Status
    imported: bool
    opened: datetime
    updated: datetime
    seats: list[ListedSeat]
    winners: tuple[int, ...]
    abandoned: bool


class ListedTables(Struct):
    total: int
    page: int
    pages: int
    tables: list[ListedTable]
    players: list[Regular]


class ImportedRecord(Struct):
    table: str
    new: bool
    hash: str
    fingerprint: tuple[str, ...]


class Found(NamedTuple):
    search: GameSearch
    total: int
    page: int
    pages: int
    #: Those on this page.
    listings: dict[str, Listing]
    #: Over all pages.
    regulars: list[Regular]


@routes.get("/archive")
def archive() -> Response:
    found = _found(_read_search(GameSearch), number_argument("page"))
    asked = {name: value for name, value in msgspec.to_builtins(found.search).items() if value}
    return page(
        "archive.html", found=found, asked=asked, most=LARGEST_RECORD_MB, origin_of=origin_of
    )


@routes.get("/archive/<deleted_id>/deleting")
def deleting(deleted_id: str) -> Response:
    """What a deletion would erase, and the other games that hold the same names."""
    listings = space().catalogue.listings()
    if deleted_id not in listings:
        raise Missing("unknown_table")
    series = space().directory.series_of(deleted_id)
    others = {other: listings[other] for other in series if other in listings}
    return page(
        "deleting.html",
        table_id=deleted_id,
        listing=listings[deleted_id],
        others=others,
        origin_of=origin_of,
    )


@routes.get("/api/v1/tables")
@operation()
def listed(search: Annotated[GameSearch, Query(_read_search)], page: int | None) -> ListedTables:
    """Find games, the latest first. For the owner."""
    found = _found(search, page)
    tables = [
        ListedTable(
            table=table_id,
            game=listing.game,
            title=listing.title,
            status=listing.status,
            imported=origin_of(table_id) == "imported",
            opened=listing.opened,
            updated=listing.updated,
            seats=[ListedSeat(seat.number, seat.name) for seat in listing.roster.seats],
            winners=listing.winners,
            abandoned=listing.abandoned,
        )
        for table_id, listing in found.listings.items()
    ]
    return ListedTables(found.total, found.page, found.pages, tables, found.regulars)


@routes.post("/api/v1/records")
@operation()
def import_record(record: File) -> Created[ImportedRecord] | ImportedRecord:
    """Import a record file. With 200, the game was already there. For the owner."""
    try:
        content = read_content(record.open(LARGEST_RECORD_MB * MB))
    except RequestEntityTooLarge as error:
        raise TooLarge("record_too_large", most=LARGEST_RECORD_MB) from error
    entries, pictures = space().jobs["work"].run(admit, content, locale.language())
    before = space().catalogue.listings()
    table_id = space().archive.add_record(entries, "imported", pictures)
    last = entries[-1].hash
    answer = ImportedRecord(table_id, table_id not in before, last, spelt(last))
    return Created(answer) if answer.new else answer


@routes.delete("/api/v1/tables/<deleted_id>")
@operation()
def delete(deleted_id: str, also: list[str]) -> None:
    """Delete a table, and `also` others of its run of rematches. For the owner."""
    if not set(also) <= set(space().directory.series_of(deleted_id)):
        raise Refusal("not_in_series")
    space().archive.delete(deleted_id, *also)


@routes.app_errorhandler(Exception)
def unshowable(error: Exception) -> ResponseReturnValue | HTTPException:
    """Screens trust the rules, which an import never asks: a forged pawn may be off the board.

    Such a page gives way to the audit, which says what is wrong.
    """
    table_id = table_asked_for()
    if origin_of(table_id) != "imported":
        raise error
    logger.warning("cannot show %s: %r", request.path, error)
    if request.path.startswith("/t/") and request.blueprint != "audits":
        return redirect(url_for("audits.page", table_id=table_id, senseless=""), 303)
    return current_app.handle_user_exception(Refusal("record_senseless"))


def _listings() -> Iterator[tuple[str, Listing]]:
    for table_id, listing in in_slices(space().catalogue.listings().items()):
        names = space().pupil_names.at(table_id)
        yield table_id, replace(listing, roster=listing.roster.with_names(names))


def _found(search: GameSearch, wanted_page: int | None) -> Found:
    """A page past the last is the last."""
    if search.game:
        RULEBOOKS.asked_for(search.game)
    zone = locale.zone()
    matches = [
        (table_id, listing)
        for table_id, listing in _listings()
        if origin_of(table_id) != "demo" and search.finds(listing, zone)
    ]
    matches.sort(key=lambda match: match[1].updated, reverse=True)
    pages = max(-(-len(matches) // GAMES_PER_PAGE), 1)
    number = min(wanted_page or 1, pages)
    shown = dict(matches[(number - 1) * GAMES_PER_PAGE : number * GAMES_PER_PAGE])
    tables = dict(matches)
    counted = [one for one in space().regulars.everyone().games if one.result.id in tables]
    return Found(search, len(matches), number, pages, shown, Circle(counted).regulars())
