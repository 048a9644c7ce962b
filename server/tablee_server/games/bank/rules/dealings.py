"""A holder's dealings with the bank. The sums are the box's, so the players say them."""

from typing import Final

from tablee_events.bank import Deed
from tablee_events.money import BANK, Paid, account_of
from tablee_projections.bank.state import Bank
from tablee_projections.table import Table
from tablee_server.engine.command import Command, Draft, Scene
from tablee_server.engine.fields import Amount, Name
from tablee_server.errors import Refusal
from tablee_server.games.bank.rules.deeds import (
    Seen,
    after_dealing,
    held_deed,
    own_deed,
    pay_for_deed,
    require_as_seen,
)
from tablee_server.games.bank.rules.funds import require_cash
from tablee_server.games.bank.rules.requests import ask, close_request_for, require_room_to_ask

MOST_BUILDINGS: Final = 20


class _Dealing(Command[Bank], frozen=True, kw_only=True):
    deed: Name
    amount: Amount
    seen: Seen | None = None

    @property
    def reason(self) -> str:
        return str(self.__struct_config__.tag)

    def meant_for(self, table: Table[Bank]) -> int | None:
        deed = table.state.deed(self.deed) if table.state else None
        return deed.holder if deed else None

    def checked_deed(self, scene: Scene[Bank]) -> Deed:
        held_deed(scene.state, self.deed)  # A deed that nobody holds gives no seat to act for.
        require_as_seen(scene.state, self.deed, self.seen)
        deed = own_deed(scene.state, self.deed, scene.seat)
        after_dealing(deed, self.reason, self.amount)
        return deed


class _ToTheBank(_Dealing, frozen=True):
    def check(self, scene: Scene[Bank]) -> None:
        deed = self.checked_deed(scene)
        if self.reason == "build" and len(deed.buildings) >= MOST_BUILDINGS:
            raise Refusal("too_many_buildings", most=MOST_BUILDINGS)
        require_cash(scene.state, account_of(scene.seat), self.amount)

    def apply(self, draft: Draft[Bank]) -> None:
        name = self.checked_deed(draft).name
        pay_for_deed(draft, Paid(account_of(draft.seat), BANK, self.amount, self.reason, name))


class _FromTheBank(_Dealing, frozen=True):
    def check(self, scene: Scene[Bank]) -> None:
        deed = self.checked_deed(scene)
        if not _is_paid_at_once(scene):
            require_room_to_ask(scene.state)
            waiting = [(asked.deed, asked.reason) for asked in scene.state.requests]
            most = len(deed.buildings) if self.reason == "sell_back" else 1
            if waiting.count((deed.name, self.reason)) >= most:
                raise Refusal("deed_already_asked", deed=deed.name)

    def apply(self, draft: Draft[Bank]) -> None:
        name = self.checked_deed(draft).name
        payment = Paid(BANK, account_of(draft.seat), self.amount, self.reason, name)
        if _is_paid_at_once(draft):
            close_request_for(draft, payment)
            pay_for_deed(draft, payment)
        else:
            ask(draft, payment)


def _is_paid_at_once(scene: Scene[Bank]) -> bool:
    return scene.viewer.banks or scene.state.terms.self_salary


class Build(_ToTheBank, frozen=True, tag="build"):
    """One more building."""


class Redeem(_ToTheBank, frozen=True, tag="redeem"):
    """Lifts the whole mortgage, whatever interest the sum holds."""


class SellBack(_FromTheBank, frozen=True, tag="sell_back"):
    """Takes off the latest building."""


class Mortgage(_FromTheBank, frozen=True, tag="mortgage"):
    """Any buildings stay on the deed."""
