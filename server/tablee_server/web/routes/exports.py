"""A table's ledger and its scores, for a spreadsheet."""

from collections.abc import Iterator
from datetime import datetime

from flask import Blueprint, Response

from tablee_projections.moves import Move
from tablee_projections.payments import Payment
from tablee_projections.timeline import Timeline
from tablee_server.errors import Missing
from tablee_server.jobs.slices import in_slices
from tablee_server.views.history import in_words
from tablee_server.web import identity, locale
from tablee_server.web.downloads import Cell, csv_download
from tablee_templates.translator import Translator

routes = Blueprint("exports", __name__, url_prefix="/t/<table_id>")


@routes.get("/<any(ledger, scores):sheet>.csv")
def download(table_id: str, sheet: str) -> Response:
    timeline = identity.access().timeline(table_id)
    table = timeline.table
    if sheet == "ledger" and table.ledger is None:
        raise Missing("no_money")
    say = locale.translator(table)
    rows = _ledger(timeline, say) if sheet == "ledger" else _scores(timeline, say)
    day = _clock(table.moves[-1], say)
    name = f"tablee-{table.game}-{day:%Y-%m-%d}-{say(f'export.file.{sheet}')}.csv"
    return csv_download(rows, name, say.language)


def _ledger(timeline: Timeline, say: Translator) -> Iterator[list[Cell]]:
    """A payment that was undone has its sum in a column of its own, so that totals are right."""
    columns = (
        "version", "time", "source", "target", "amount", "reason", "author",
        "source_after", "target_after", "undone_amount", "undone_time",
    )  # fmt: skip
    unit = f" ({say.unit(2)})" if say.unit(2) else ""
    yield [_bare(say(f"export.{column}", unit=unit)) for column in columns]
    for payment in in_slices(timeline.payments[:]):
        move, paid = timeline.moves[payment.move], payment.paid
        undo = timeline.moves[timeline.index_of(move.undone_by)] if move.undone_by else None
        yield [
            payment.version,
            _clock(move, say),
            _bare(say.account(paid.source, capital=True)),
            _bare(say.account(paid.target, capital=True)),
            None if undo else paid.amount,
            _bare(_reason(payment, say)),
            _author(move, say),
            None if undo else payment.source_after,
            None if undo else payment.target_after,
            paid.amount if undo else None,
            _clock(undo, say) if undo else None,
        ]


def _scores(timeline: Timeline, say: Translator) -> Iterator[list[Cell]]:
    """A row for each move that stands and changed a score."""
    labels = timeline.table.roster.labels()
    yield [say("export.version"), say("export.time"), *labels.values(), say("export.move")]
    scores: dict[int, int] = {}
    for index, move in in_slices(enumerate(timeline.moves[:])):
        moment = timeline.moments[index]
        if move.stands and moment.scores != scores:
            scores = moment.scores
            sentences = in_words(timeline.line(index), say)
            yield [move.version, _clock(move, say), *map(scores.get, labels), _bare(sentences)]


def _clock(move: Move, say: Translator) -> datetime:
    """The reader's own time, to the second and with no zone: spreadsheets read nothing more."""
    return say.local(move.time).replace(tzinfo=None, microsecond=0)


def _reason(payment: Payment, say: Translator) -> str:
    if payment.correction:
        return say("payments.because", why=payment.correction)
    return say.reason(payment.paid.reason, payment.paid.deed)


def _author(move: Move, say: Translator) -> str:
    actor = move.cause.actor
    if actor.seat is not None:
        return _bare(say.seat(actor.seat))
    return say("export.shared" if actor.role == "shared" else "export.host")


def _bare(text: str) -> str:
    """Without the marks that isolate a right-to-left name, which a filter would not match."""
    return text.replace("\u2068", "").replace("\u2069", "")
