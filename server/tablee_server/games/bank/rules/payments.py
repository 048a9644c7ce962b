"""Paying, and asking to be paid."""

from typing import Final

from msgspec import field

from tablee_events.money import BANK, RequestClosed, Requested, account_of, seat_of
from tablee_projections.bank import Bank
from tablee_projections.roster import Viewer
from tablee_server.engine.command import Command, Draft, Right, Scene
from tablee_server.engine.fields import Amount, Label, Number, Word
from tablee_server.engine.kit.money import pay, require_account, require_funds
from tablee_server.errors import Forbidden, Refusal

#: Stands for every player but the one at the other end.
EVERYONE: Final = "everyone"
MOST_OPEN_REQUESTS: Final = 48
#: A statement must be able to trust these, so nobody may give them by hand.
RESERVED_REASONS: Final = ("start", "leave", "correction")


def _holds(viewer: Viewer, account: str) -> bool:
    seat = seat_of(account)
    return viewer.banks if seat is None else seat in viewer.plays


def _require_holder(viewer: Viewer, account: str) -> None:
    if not _holds(viewer, account):
        raise Forbidden("not_your_money", account=account)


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
            _require_holder(scene.viewer, source)
        for source in payers:
            require_funds(bank.ledger, source, self.amount * payers.count(source))

    def apply(self, draft: Draft[Bank]) -> None:
        for source, target in self.legs(draft.state):
            pay(draft, source, target, self.amount, self.reason)


class Request(_Transfer, frozen=True, tag="request"):
    def check(self, scene: Scene[Bank]) -> None:
        super().check(scene)
        legs = self.legs(scene.state)
        for _, target in legs:
            _require_holder(scene.viewer, target)
        if len(scene.state.requests) + len(legs) > MOST_OPEN_REQUESTS:
            raise Refusal("too_many_requests")

    def apply(self, draft: Draft[Bank]) -> None:
        for source, target in self.legs(draft.state):
            number = draft.table.version + 1
            draft.emit(Requested(number, source, target, self.amount, self.reason))


class _Reply(Command[Bank], frozen=True, kw_only=True):
    right = Right.MEMBER

    request: Number

    def asked(self, bank: Bank) -> Requested:
        for asked in bank.requests:
            if asked.request == self.request:
                return asked
        raise Refusal("request_closed")


class Accept(_Reply, frozen=True, tag="accept"):
    def check(self, scene: Scene[Bank]) -> None:
        asked = self.asked(scene.state)
        _require_holder(scene.viewer, asked.source)
        require_funds(scene.state.ledger, asked.source, asked.amount)

    def apply(self, draft: Draft[Bank]) -> None:
        asked = self.asked(draft.state)
        draft.emit(RequestClosed(asked.request, paid=True))
        pay(draft, asked.source, asked.target, asked.amount, asked.reason)


class Decline(_Reply, frozen=True, tag="decline"):
    """The one asked says no, or the one asking thinks better of it."""

    def check(self, scene: Scene[Bank]) -> None:
        asked = self.asked(scene.state)
        if not _holds(scene.viewer, asked.target):
            _require_holder(scene.viewer, asked.source)

    def apply(self, draft: Draft[Bank]) -> None:
        draft.emit(RequestClosed(self.request, paid=False))


class Salary(Command[Bank], frozen=True, tag="salary"):
    def check(self, scene: Scene[Bank]) -> None:
        scene.require_playing(scene.seat)
        if not scene.state.terms.salary:
            raise Refusal("no_salary")
        if not (scene.state.terms.self_salary or scene.viewer.banks):
            raise Forbidden("banker_only")

    def apply(self, draft: Draft[Bank]) -> None:
        salary = (BANK, account_of(draft.seat), draft.state.terms.salary, "salary")
        # The player may have asked for this very salary, which must not be paid again.
        for asked in draft.state.requests:
            if (asked.source, asked.target, asked.amount, asked.reason) == salary:
                draft.emit(RequestClosed(asked.request, paid=True))
                break
        pay(draft, *salary)
