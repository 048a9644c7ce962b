"""Pages about money: the search for a payment, and an account's statement."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from flask import Blueprint, Response, request
from msgspec import Struct, field

from tablee_events.money import seat_of
from tablee_projections.history import HistoryLine
from tablee_projections.ledger import Ledger
from tablee_projections.payments import Payment, PaymentSearch, lead_up, reversals
from tablee_projections.timeline import Timeline
from tablee_server.engine.fields import Amount, decode
from tablee_server.errors import Malformed, Missing
from tablee_server.jobs.slices import in_slices
from tablee_server.web import identity
from tablee_server.web.bodies import number_argument
from tablee_server.web.history import ROWS_PER_PAGE
from tablee_server.web.rendering import public_page

PAYMENTS_PER_PAGE: Final = 30
SESTERTII_PER_AUREUS: Final = 2

routes = Blueprint("payments", __name__, url_prefix="/t/<table_id>")


class SearchForm(Struct, frozen=True):
    """The search form, as sent."""

    source: str | None = field(name="from", default=None)
    target: str | None = field(name="to", default=None)
    amount: Amount | None = None
    coin: str | None = None


class Explained(Struct, frozen=True):
    payment: Payment
    told: HistoryLine
    lead_up: list[HistoryLine]
    #: Somebody typed the sum, and the rules did not work it out.
    typed: bool
    undo: HistoryLine | None
    #: The corrections that sent all or part of it back.
    sent_back: list[Payment]


class Outcome(Struct, frozen=True):
    """What became of the payments that a search found."""

    #: What is left of each that was neither undone nor sent back whole.
    kept: list[int]
    partly_reversed: int
    reversed: int
    corrections: int
    undone: int

    @property
    def answer(self) -> str:
        cases = {
            "partly": self.partly_reversed and self.partly_reversed == len(self.kept),
            "yes": self.kept,
            "reversed": self.reversed,
            "correction": self.corrections,
            "undone": self.undone,
        }
        return next((name for name, holds in cases.items() if holds), "no")


@routes.get("/payments")
def payments(table_id: str) -> Response:
    timeline = identity.access().timeline(table_id)
    if (ledger := timeline.table.ledger) is None:
        raise Missing("no_money")
    typed = {name: text for name, text in request.args.items() if text.strip()}
    players_first = sorted(ledger.balances, key=lambda account: seat_of(account) is None)
    page = partial(
        public_page, "payments.html", table_id, timeline.table, typed=typed, accounts=players_first
    )
    try:
        search = _search(decode(SearchForm, typed, ledger.currency), ledger)
    except Malformed as problem:
        return page(status=400, problem=problem)
    every = timeline.payments[:]
    found = search.among(in_slices(every))
    sent_back = reversals(in_slices(_standing(timeline, every)))
    shown, older = _paged(found, PAYMENTS_PER_PAGE)
    near = search.near_misses().items()
    return page(
        search=search,
        outcome=_outcome(timeline, found, sent_back),
        found=len(found),
        near_misses=[(name, one, len(one.among(in_slices(every)))) for name, one in near],
        explained=[_explain(timeline, one, sent_back.get(one.version, [])) for one in shown],
        older=older,
    )


@routes.get("/statement/<account>")
def statement(table_id: str, account: str) -> Response:
    timeline = identity.access().timeline(table_id)
    _require_account(timeline.table.ledger, account)
    every = in_slices(timeline.payments[:])
    own = [one for one in every if account in (one.paid.source, one.paid.target)]
    shown, older = _paged(own, ROWS_PER_PAGE)
    lines = [(payment, timeline.moves[payment.move]) for payment in shown]
    return public_page(
        "statement.html", table_id, timeline.table, account=account, lines=lines, older=older
    )


def _require_account(ledger: Ledger | None, account: str | None) -> None:
    if ledger is None or account not in (None, *ledger.balances):
        raise Missing("unknown_account", name=str(account)[:40])


def _search(asked: SearchForm, ledger: Ledger) -> PaymentSearch:
    _require_account(ledger, asked.source)
    _require_account(ledger, asked.target)
    coin = SESTERTII_PER_AUREUS if asked.coin == "gold" else 1
    return PaymentSearch(asked.source, asked.target, asked.amount and asked.amount * coin)


def _paged(found: Sequence[Payment], size: int) -> tuple[list[Payment], int | None]:
    """The latest before `?before=`, latest first; and where the next page starts, if any."""
    before = number_argument("before")
    earlier = [one for one in reversed(found) if before is None or one.version < before]
    return earlier[:size], earlier[size - 1].version if len(earlier) > size else None


def _standing(timeline: Timeline, payments: Sequence[Payment]) -> list[Payment]:
    return [payment for payment in in_slices(payments) if timeline.moves[payment.move].stands]


def _outcome(
    timeline: Timeline, found: Sequence[Payment], sent_back: dict[int, list[Payment]]
) -> Outcome:
    standing = _standing(timeline, found)
    left = {
        one.version: one.paid.amount - sum(b.paid.amount for b in sent_back.get(one.version, []))
        for one in in_slices(standing)
        if one.correction is None
    }
    kept = {version: amount for version, amount in left.items() if amount}
    return Outcome(
        kept=list(kept.values()),
        partly_reversed=len(kept.keys() & sent_back.keys()),
        reversed=len(left) - len(kept),
        corrections=len(standing) - len(left),
        undone=len(found) - len(standing),
    )


def _explain(timeline: Timeline, payment: Payment, sent_back: list[Payment]) -> Explained:
    def told(version: int) -> HistoryLine:
        return timeline.line(timeline.index_of(version))

    move = timeline.moves[payment.move]
    return Explained(
        payment=payment,
        told=told(move.version),
        lead_up=[told(version) for version in lead_up(timeline.moves, payment.move)],
        typed="amount" in move.cause.command,
        undo=told(move.undone_by) if move.undone_by else None,
        sent_back=sent_back,
    )
