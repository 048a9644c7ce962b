"""Paying a deed's rent, and asking for it. Whether a mortgaged deed earns any is the box's rule."""

from msgspec import field

from tablee_events.money import Paid, account_of
from tablee_projections.bank.state import Bank
from tablee_server.engine.command import Command, Draft, Scene
from tablee_server.engine.fields import Amount, Name, Number
from tablee_server.errors import Refusal
from tablee_server.games.bank.rules.deeds import (
    Seen,
    held_deed,
    own_deed,
    pay_for_deed,
    require_as_seen,
)
from tablee_server.games.bank.rules.funds import require_cash
from tablee_server.games.bank.rules.requests import ask, close_request_for, require_room_to_ask


class _Rent(Command[Bank], frozen=True, kw_only=True):
    deed: Name
    amount: Amount | None = None
    seen: Seen | None = None

    def payment(self, scene: Scene[Bank], payer: int) -> Paid:
        scene.require_playing(payer)
        require_as_seen(scene.state, self.deed, self.seen)
        deed, holder = held_deed(scene.state, self.deed)
        if holder == payer:
            raise Refusal("rent_to_oneself", deed=deed.name, holder=holder)
        if (amount := self.amount or deed.rent) is None:
            raise Refusal("rent_unknown", deed=deed.name)
        if self.seen and deed.rent and self.seen.rent == amount != deed.rent:
            raise Refusal("rent_changed", deed=deed.name, amount=deed.rent)
        return Paid(account_of(payer), account_of(holder), amount, "rent", deed.name)


class Rent(_Rent, frozen=True, tag="rent"):
    def check(self, scene: Scene[Bank]) -> None:
        rent = self.payment(scene, scene.seat)
        require_cash(scene.state, rent.source, rent.amount, rent.target)

    def apply(self, draft: Draft[Bank]) -> None:
        rent = self.payment(draft, draft.seat)
        close_request_for(draft, rent)
        pay_for_deed(draft, rent)


class AskRent(_Rent, frozen=True, tag="ask_rent"):
    payer: Number = field(name="of")

    def check(self, scene: Scene[Bank]) -> None:
        self.payment(scene, self.payer)
        own_deed(scene.state, self.deed, scene.seat)
        require_room_to_ask(scene.state)

    def apply(self, draft: Draft[Bank]) -> None:
        ask(draft, self.payment(draft, self.payer))
