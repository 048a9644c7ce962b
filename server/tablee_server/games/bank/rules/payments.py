"""Paying, and asking to be paid."""

from typing import Final

from msgspec import field

from tablee_events.money import BANK, Paid, account_of, seat_of
from tablee_projections.bank.state import Bank
from tablee_server.engine.command import Command, Draft, Right, Scene
from tablee_server.engine.fields import Amount, Label, Word
from tablee_server.engine.kit.money import pay, require_account
from tablee_server.errors import Forbidden, Refusal
from tablee_server.games.bank.rules.funds import require_cash, require_holder
from tablee_server.games.bank.rules.requests import ask, close_request_for, require_room_to_ask

#: Stands for every player but the one at the other end.
EVERYONE: Final = "everyone"
#: A statement must be able to trust these, so nobody may give them by hand.
RESERVED_REASONS: Final = ("start", "leave", "correction")


class _Transfer(Command[Bank], frozen=True, kw_only=True):
    right = Right.MEMBER

    source: Word = field(name="from")
    target: Word = field(name="to")
    amount: Amount
    reason: Label = ""

    def legs(self, bank: Bank) -> list[tuple[str, str]]:
        """Who pays whom, once `everyone` is spelt out."""
        if EVERYONE not in (self.source, self.target):
            return [(self.source, self.target)]
        players = [account_of(seat) for seat in bank.playing]
        sources = players if self.source == EVERYONE else [self.source]
        targets = players if self.target == EVERYONE else [self.target]
        return [(source, target) for source in sources for target in targets if source != target]

    def check(self, scene: Scene[Bank]) -> None:
        bank = scene.state
        for account in (self.source, self.target):
            if account != EVERYONE:
                require_account(bank.ledger, account)
                if (seat := seat_of(account)) is not None:
                    scene.require_playing(seat)
        if self.source == self.target or not self.legs(bank):
            raise Refusal("same_account")
        if self.reason in RESERVED_REASONS:
            raise Refusal("reason_reserved", name=self.reason)


class Pay(_Transfer, frozen=True, tag="pay"):
    """Paying everyone or collecting from everyone happens whole or not at all."""

    def check(self, scene: Scene[Bank]) -> None:
        super().check(scene)
        bank = scene.state
        payers = [source for source, _ in self.legs(bank)]
        for source in payers:
            require_holder(scene.viewer, source)
        creditor = BANK if self.target == EVERYONE else self.target
        for source in payers:
            require_cash(bank, source, self.amount * payers.count(source), creditor)

    def apply(self, draft: Draft[Bank]) -> None:
        for source, target in self.legs(draft.state):
            pay(draft, source, target, self.amount, self.reason)


class Request(_Transfer, frozen=True, tag="request"):
    def check(self, scene: Scene[Bank]) -> None:
        super().check(scene)
        legs = self.legs(scene.state)
        for _, target in legs:
            require_holder(scene.viewer, target)
        require_room_to_ask(scene.state, len(legs))

    def apply(self, draft: Draft[Bank]) -> None:
        for source, target in self.legs(draft.state):
            ask(draft, Paid(source, target, self.amount, self.reason))


class Salary(Command[Bank], frozen=True, tag="salary"):
    def check(self, scene: Scene[Bank]) -> None:
        scene.require_playing(scene.seat)
        if not scene.state.terms.salary:
            raise Refusal("no_salary")
        if not (scene.state.terms.self_salary or scene.viewer.banks):
            raise Forbidden("banker_only")

    def apply(self, draft: Draft[Bank]) -> None:
        salary = Paid(BANK, account_of(draft.seat), draft.state.terms.salary, "salary")
        close_request_for(draft, salary)
        draft.emit(salary)
