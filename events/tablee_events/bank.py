"""Events of the plain bank, which keeps the money of any game."""

from msgspec import Struct

from tablee_events.event import Started, named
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
