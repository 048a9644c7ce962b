"""Opening and closing requests, whatever they are for."""

from typing import Final

from tablee_events.bank import TradeClosed, TradeOffered
from tablee_events.money import Paid, RequestClosed, Requested
from tablee_projections.bank.state import Bank
from tablee_server.engine.command import Draft
from tablee_server.errors import Refusal

MOST_OPEN_REQUESTS: Final = 48


def require_room_to_ask(bank: Bank, requests: int = 1) -> None:
    if len(bank.asked) + requests > MOST_OPEN_REQUESTS:
        raise Refusal("too_many_requests")


def ask(draft: Draft[Bank], payment: Paid) -> None:
    source, target, number = payment.source, payment.target, draft.table.version + 1
    draft.emit(Requested(number, source, target, payment.amount, payment.reason, payment.deed))


def payment_of(asked: Requested) -> Paid:
    return Paid(asked.source, asked.target, asked.amount, asked.reason, asked.deed)


def close(draft: Draft[Bank], asked: Requested, *, paid: bool) -> None:
    if isinstance(asked, TradeOffered):
        draft.emit(TradeClosed(asked.request, paid, asked.source, asked.target))
    else:
        draft.emit(RequestClosed(asked.request, paid))


def close_request_for(draft: Draft[Bank], payment: Paid) -> None:
    """Someone may have asked for this very payment, which must not be made again."""
    for asked in draft.state.requests:
        if payment_of(asked) == payment:
            close(draft, asked, paid=True)
            return
