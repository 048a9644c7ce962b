"""The teacher's pages. Those of a class keep up to date by fetching themselves."""

from collections.abc import Collection
from datetime import UTC, date, datetime
from typing import Any
from zlib import crc32

from flask import Blueprint, Response, request

from tablee_events.chain import Actor
from tablee_projections.classes.classroom import Classroom
from tablee_projections.classes.groups import groups_at
from tablee_projections.classes.tallies import Tally
from tablee_projections.roster import Roster, Seat, reference_to
from tablee_projections.table import Table
from tablee_projections.view import View, view_of
from tablee_server.app.classes.commands.grouping import MOST_TABLES, fitting, misfit
from tablee_server.app.network_status import network_status
from tablee_server.app.pupil_names import named_in_games
from tablee_server.errors import Missing
from tablee_server.registry import BOXES, LAYOUTS, LESSONS
from tablee_server.web import identity, locale
from tablee_server.web.bodies import number_argument
from tablee_server.web.downloads import qr_picture
from tablee_server.web.identity import space
from tablee_server.web.origins import origin
from tablee_server.web.rendering import page
from tablee_server.web.routes.classes.dashboard import dashboard_of
from tablee_server.web.routes.classes.report_tables import report_values
from tablee_templates.translator import Translator

routes = Blueprint("pages", __name__)


@routes.get("")
def new() -> Response:
    return page(
        "classes/new.html",
        classes=space().class_store.listed(),
        class_games=list(LESSONS),
        most_tables=MOST_TABLES,
    )


@routes.get("/<class_id>", defaults={"codes": False})
@routes.get("/<class_id>/codes", defaults={"codes": True})
def dashboard(class_id: str, codes: bool) -> Response:
    return _class_page(
        "classes/dashboard.html",
        space().classes.find(class_id),
        codes=codes,
        in_coins={
            game: Translator(locale.language(), currency=lesson.currency)
            for game, lesson in LESSONS.items()
            if lesson.currency
        },
        addresses=space().addresses.choices(origin()),
        only_here=space().addresses.only_here,
        network=network_status(space(), identity.access()),
        are_stranded=space().presence.are_stranded,
    )


@routes.get("/<class_id>/qr/<int:number>.svg")
def qr(class_id: str, number: int) -> Response:
    for table in dashboard_of(space().classes.find(class_id)).tables:
        if table.number == number:
            return qr_picture(table.join_url)
    raise Missing("not_found")


@routes.get("/<class_id>/setup")
def setup(class_id: str) -> Response:
    classroom = space().classes.find(class_id)
    editions = space().editions.listed(classroom.game)
    # A deleted edition stays chosen, and refuses to start, until the teacher picks another.
    kept = classroom.edition if classroom.edition in [one.id for one in editions] else None
    rulebook = space().classes.rulebook(classroom.game, kept)
    return _class_page(
        "classes/setup.html",
        classroom,
        edition=rulebook.edition(),
        class_games=list(LESSONS),
        editions=editions if classroom.game in LAYOUTS else None,
        has_box=classroom.game in BOXES,
        named_in_games=named_in_games(classroom, space().catalogue.listings()),
        reference_to=reference_to,
        edition_lost=kept != classroom.edition,
        fitting=fitting(rulebook, len(classroom.pupils)),
        misfits={n: misfit(rulebook, n, len(classroom.at(n))) for n in classroom.numbers},
    )


@routes.get("/<class_id>/report")
def report(class_id: str) -> Response:
    classroom = space().classes.find(class_id)
    found = space().classes.report(classroom, locale.zone())
    return _class_page(
        "classes/report.html",
        classroom,
        **report_values(classroom, found, locale.translator()),
        sheet_tables=sorted({*classroom.numbers, *(group.table for group in classroom.groups)}),
    )


@routes.get("/<class_id>/sheets/new")
def new_sheet(class_id: str) -> Response:
    """Where several groups have sat at the table, it first asks which of them played."""
    classroom = space().classes.find(class_id)
    table, chosen = number_argument("table") or 0, request.args.get("group")
    if not (groups := [one for one in groups_at(classroom, table) if one.game in LESSONS]):
        raise Missing("unknown_class_table", number=table, count=len(classroom.tables))
    # A group is named by what it is, so that a page left open never leads to another.
    named = {f"{crc32(repr(group.key).encode()):x}": group for group in groups}
    group = groups[0] if chosen is None and len(groups) == 1 else named.get(chosen or "")
    if group is None:
        return _class_page("classes/groups.html", classroom, table=table, groups=named)
    here = tuple(pupil for pupil in group.pupils if pupil not in group.absent)
    blank = Tally(table, _today(), pupils=here, game=group.game, edition=group.edition)
    return _sheet_page(classroom, None, blank, group.pupils)


@routes.get("/<class_id>/sheets/<int:number>")
def sheet(class_id: str, number: int) -> Response:
    classroom = space().classes.find(class_id)
    if number not in classroom.sheets:
        raise Missing("unknown_tally", number=number)
    tally = space().classes.sheet(classroom, number)
    return _sheet_page(classroom, number, tally, tally.pupils)


def _sheet_page(
    classroom: Classroom, number: int | None, tally: Tally, listed: Collection[int]
) -> Response:
    return _class_page(
        "classes/sheet.html",
        classroom,
        number=number,
        tally=tally,
        lesson=LESSONS[tally.game],
        listed=listed,
        today=_today(),
    )


def _today() -> date:
    return datetime.now(UTC).astimezone(locale.zone()).date()


def _class_page(template: str, classroom: Classroom, **context: Any) -> Response:
    dashboard, view = dashboard_of(classroom), _lobby(classroom)
    return page(template, classroom=classroom, dashboard=dashboard, view=view, **context)


def _lobby(classroom: Classroom) -> View:
    """Its fullest table before the start, for the game's own look and its own options."""
    pupils = max(map(classroom.at, classroom.numbers), key=len)
    roster = Roster(tuple(Seat(n, pupil.given, "grey", None) for n, pupil in enumerate(pupils)))
    table: Table[Any] = Table(classroom.game, classroom.options, roster=roster)
    return view_of(table, table.viewer(Actor("owner")))
