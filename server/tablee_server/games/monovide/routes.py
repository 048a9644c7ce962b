"""Monovide's report for the teacher, as a page to print, as CSV and as a workbook."""

from typing import Final

from flask import Blueprint, Response

from tablee_printables.spreadsheets.writing import Heading
from tablee_projections.monovide.report import SeatReport, report
from tablee_projections.monovide.state import Monovide
from tablee_server.errors import Missing
from tablee_server.web import identity, locale
from tablee_server.web.downloads import csv_download, workbook_download
from tablee_server.web.identity import space
from tablee_server.web.rendering import public_page

routes = Blueprint("monovide", __name__, url_prefix="/t/<table_id>")

#: Each with its width in a workbook.
_COLUMNS: Final = {
    "player": 24, "asked": 18, "missed": 20, "question": 60,
    "result": 12, "chosen": 28, "answer": 28, "reference": 28,
}  # fmt: skip


def _tallies(table_id: str) -> list[SeatReport]:
    identity.access().require_host(table_id)
    played = identity.access().timeline(table_id).table
    if not isinstance(played.state, Monovide):
        raise Missing("not_found")
    return report(played.state, played.roster.computers)


@routes.get("/report")
def page(table_id: str) -> Response:
    tallies, table = _tallies(table_id), space().tables.now(table_id)
    day = table.moves[-1].time
    return public_page("monovide/report.html", table_id, table, tallies=tallies, day=day)


@routes.get("/report.csv", defaults={"workbook": False})
@routes.get("/report.xlsx", defaults={"workbook": True})
def table(table_id: str, workbook: bool) -> Response:
    tallies, state = _tallies(table_id), space().tables.now(table_id)
    say, names = locale.translator(), state.roster.labels()
    headings = [
        Heading(say(f"monovide.report.{name}"), width, text=name not in ("asked", "missed"))
        for name, width in _COLUMNS.items()
    ]
    rows: list[list[str | int]] = []
    for tally in tallies:
        totals: list[str | int] = [names[tally.seat], len(tally.asked), len(tally.missed)]
        for one in tally.asked:
            result = say("monovide.report.right" if one.correct else "monovide.report.wrong")
            rows.append([*totals, one.question, result, one.chosen, one.answer, one.reference])
        if not tally.asked:
            rows.append([*totals, "", "", "", "", ""])
    name = f"monovide-{say.local(state.moves[-1].time):%Y-%m-%d}"
    if workbook:
        return workbook_download({say("monovide.report.title"): (headings, rows)}, f"{name}.xlsx")
    return csv_download([[one.label for one in headings], *rows], f"{name}.csv", say.language)
