"""What a class prints and downloads. No worker keeps these, since they hold pupils' names."""

from typing import Any

from flask import Blueprint, Response

from tablee_printables.press.pdf import write_document
from tablee_printables.qr import qr_svg
from tablee_projections.classes.classroom import Classroom
from tablee_server.engine.fields import decode
from tablee_server.errors import Missing
from tablee_server.web import locale
from tablee_server.web.bodies import number_argument
from tablee_server.web.downloads import csv_download, pdf_download, workbook_download
from tablee_server.web.identity import space
from tablee_server.web.routes.classes.dashboard import dashboard_of
from tablee_server.web.routes.classes.report_tables import csv_rows, report_values, workbook_tabs

routes = Blueprint("papers", __name__)


@routes.get("/<class_id>/codes.pdf")
def codes(class_id: str) -> Response:
    classroom = space().classes.find(class_id)
    dashboard = dashboard_of(classroom)
    cards = [(table.number, table.code, qr_svg(table.join_url)) for table in dashboard.tables]
    return _pdf("codes", classroom, cards=cards, address=dashboard.address.removeprefix("http://"))


@routes.get("/<class_id>/tally.pdf")
def tally(class_id: str) -> Response:
    """For one table; or for those with no device; or, if all have one, for all."""
    classroom, wanted = space().classes.find(class_id), number_argument("table")
    if wanted is None:
        numbers = [table.number for table in dashboard_of(classroom).tables if not table.devices]
    elif wanted in classroom.numbers:
        numbers = [wanted]
    else:
        raise Missing("unknown_class_table", number=wanted, count=len(classroom.tables))
    rulebook = space().classes.rulebook(classroom.game, classroom.edition)
    return _pdf(
        "tally",
        classroom,
        numbers=numbers or list(classroom.numbers),
        edition=rulebook.edition(),
        chosen=decode(rulebook.options, classroom.options),
    )


@routes.get("/<class_id>/report.pdf")
def report_pdf(class_id: str) -> Response:
    classroom = space().classes.find(class_id)
    report = space().classes.report(classroom, locale.zone())
    return _pdf("report", classroom, **report_values(classroom, report, locale.translator()))


@routes.get("/<class_id>/report.csv")
def report_csv(class_id: str) -> Response:
    report = space().classes.report(space().classes.find(class_id), locale.zone())
    say = locale.translator()
    return csv_download(csv_rows(report, say), f"{say('classes.file.report')}.csv", say.language)


@routes.get("/<class_id>/report.xlsx")
def report_workbook(class_id: str) -> Response:
    report = space().classes.report(space().classes.find(class_id), locale.zone())
    say = locale.translator()
    return workbook_download(workbook_tabs(report, say), f"{say('classes.file.report')}.xlsx")


def _pdf(paper: str, classroom: Classroom, **context: Any) -> Response:
    say = locale.translator()
    template, context = f"classes/{paper}.html", context | {"classroom": classroom}
    pdf = space().jobs["work"].run(write_document, template, say.language, context)
    name = say(f"classes.file.{paper}")
    return pdf_download(pdf, f"{name}.pdf")
