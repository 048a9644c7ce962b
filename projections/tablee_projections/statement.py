"""One account's payments, each with the balance that it left."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct

from tablee_events.money import Paid
from tablee_projections.moves import Move


class Line(Struct, frozen=True):
    version: int
    time: datetime
    other: str
    #: Positive when the account received it.
    change: int
    reason: str
    #: None for a payment that was taken back, and so counts for nothing.
    balance: int | None


def statement(moves: Sequence[Move], account: str, balance: int) -> list[Line]:
    """The account's lines, latest first, working back from its present balance."""
    lines = []
    for move in reversed(moves):
        for paid in reversed(move.events):
            if isinstance(paid, Paid) and account in (paid.source, paid.target):
                received = paid.target == account
                change = paid.amount if received else -paid.amount
                other = paid.source if received else paid.target
                left = balance if move.stands else None
                lines.append(Line(move.version, move.time, other, change, paid.reason, left))
                balance -= change if move.stands else 0
    return lines
