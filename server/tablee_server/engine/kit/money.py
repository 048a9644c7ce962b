"""Moving money, in any game that has some."""

from collections.abc import Iterable
from typing import Any, Protocol, TypeVar

from msgspec import field

from tablee_events.money import BANK, POT, Paid, account_of, seat_of
from tablee_projections.ledger import Ledger
from tablee_projections.state import GameState
from tablee_server.engine.command import Draft, Scene
from tablee_server.engine.fields import Amount, Word
from tablee_server.engine.flow import Correction
from tablee_server.errors import Refusal


class Banked(GameState, Protocol):
    @property
    def ledger(self) -> Ledger: ...


B = TypeVar("B", bound=Banked)


def empty_balances(seats: Iterable[int], *, pot: bool = True) -> dict[str, int]:
    return dict.fromkeys([BANK, *([POT] if pot else []), *map(account_of, seats)], 0)


def require_account(ledger: Ledger, account: str) -> None:
    if account not in ledger.balances:
        raise Refusal("unknown_account", name=account)


def require_funds(ledger: Ledger, account: str, amount: int) -> None:
    if account != BANK and ledger.balances[account] < amount:
        raise Refusal("overdraft", account=account, held=ledger.balances[account], amount=amount)


def pay(draft: Draft[B], source: str, target: str, amount: int, reason: str) -> None:
    """A payment of nothing is no event."""
    if amount:
        draft.emit(Paid(source, target, amount, reason))


def stake(draft: Draft[B], seats: Iterable[int], amount: int) -> None:
    """Hand out the starting sum."""
    for seat in seats:
        pay(draft, BANK, account_of(seat), amount, "start")


class CorrectMoney(Correction[Any], frozen=True, tag="correct_money"):
    source: Word = field(name="from")
    target: Word = field(name="to")
    amount: Amount

    def check(self, scene: Scene[Banked]) -> None:
        require_account(scene.state.ledger, self.source)
        require_account(scene.state.ledger, self.target)
        if (payee := seat_of(self.target)) is not None:
            scene.require_playing(payee)
        if self.source == self.target:
            raise Refusal("same_account")
        require_funds(scene.state.ledger, self.source, self.amount)

    def correct(self, draft: Draft[Banked]) -> None:
        pay(draft, self.source, self.target, self.amount, "correction")
