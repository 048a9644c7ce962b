"""A table's audit: as a page, a PDF and JSON. The work is done outside the serving process."""

import hashlib
from collections.abc import Callable, Hashable
from typing import TypeVar

import msgspec
from flask import Blueprint, Response, request

from tablee_printables.press.pdf import print_report
from tablee_printables.report import AuditReport
from tablee_projections.table import Table
from tablee_server.errors import Missing, Unavailable
from tablee_server.jobs.slices import in_slices
from tablee_server.records.audit.jobs import Stored, stored_findings, stored_report
from tablee_server.records.audit.report import Findings
from tablee_server.registry import RULEBOOKS
from tablee_server.store.ids import origin_of
from tablee_server.web import identity, locale
from tablee_server.web.api.operations import operation
from tablee_server.web.downloads import pdf_download
from tablee_server.web.identity import space
from tablee_server.web.links import address_for
from tablee_server.web.rendering import public_page

T = TypeVar("T")

routes = Blueprint("audits", __name__)


@routes.get("/t/<table_id>/audit")
def page(table_id: str) -> Response:
    report = _report(table_id)
    try:
        table = identity.access().timeline(table_id).table
    except Unavailable:  # A table too damaged to open is the one that most needs its audit.
        table = Table(game=report.game or next(iter(RULEBOOKS)))
    withheld = table.play and identity.access().why_no_record(table_id)
    return public_page(
        "audit.html",
        table_id,
        table,
        report=report,
        withheld=withheld,
        senseless="senseless" in request.args and origin_of(table_id) == "imported",
        sections=[(section, in_slices(section.items)) for section in report.sections],
    )


@routes.get("/t/<table_id>/audit.pdf")
def pdf(table_id: str) -> Response:
    report = _report(table_id)
    replay = f"{address_for(table_id)}/t/{table_id}/replay"
    content = space().jobs["audit"].run(print_report, report, replay)
    return pdf_download(content, f"audit-{report.game}.pdf")


@routes.get("/api/v1/tables/<table_id>/audit")
@operation()
def findings(table_id: str) -> Findings:
    """Audit a table."""
    return msgspec.json.decode(
        _audited(table_id, stored_findings, locale.language()), type=Findings
    )


def _report(table_id: str) -> AuditReport:
    return _audited(table_id, stored_report, locale.language(), locale.zone())


def _audited(table_id: str, job: Callable[..., T], *reader: Hashable) -> T:
    """The lines are read each time, so that a kept result never vouches for what has changed."""
    lines, digest = [], hashlib.sha256()
    for line in in_slices(space().log.lines(table_id)):
        lines.append(line)
        digest.update(line + b"\n")
    if not lines:
        raise Missing("unknown_table")
    names = tuple(space().pupil_names.at(table_id).items())
    shown = names, identity.access().is_masked(table_id)
    stored, key = Stored(tuple(lines), *shown), (digest.digest(), *shown, *reader)
    return space().jobs["audit"].run(job, stored, *reader, key=key)
