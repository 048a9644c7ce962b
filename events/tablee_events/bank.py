"""Events of the plain bank, which keeps the money of any game."""

from msgspec import Struct, field

from tablee_events.event import Event, Started, named
from tablee_events.money import Currency


class QuickSum(Struct, frozen=True):
    """A button of the keypad."""

    amount: int
    reason: str = ""


class Terms(Struct, frozen=True):
    currency: Currency
    treasury: int
    starting_cash: int
    salary: int
    #: Players take their salary without asking the banker.
    self_salary: bool
    pot: bool
    richest_wins: bool
    quick_sums: tuple[QuickSum, ...]
    reasons: tuple[str, ...]


@named("bank.started")
class BankStarted(Started, frozen=True):
    terms: Terms


@named("bank.requested")
class Requested(Event, frozen=True):
    """Whoever holds `source` is asked to pay. The request is known by its event's version."""

    request: int
    source: str = field(name="from")
    target: str = field(name="to")
    amount: int
    reason: str


@named("bank.request_closed")
class RequestClosed(Event, frozen=True):
    request: int
    paid: bool
