"""Houses, at any time (ruling 8), and parting with a title to meet a debt (ruling 10)."""

from msgspec.structs import replace

from tablee_events.board import Transferred
from tablee_events.money import BANK, account_of
from tablee_events.monovide.edition import Title
from tablee_events.monovide.events import Ceded, DebtOpened, DomusBuilt
from tablee_events.monovide.sums import DOMUS_PER_LAND
from tablee_projections.monovide.state import Monovide
from tablee_server.engine.command import Command, Draft, Scene
from tablee_server.engine.fields import Number
from tablee_server.engine.kit.money import pay, require_funds
from tablee_server.errors import Refusal
from tablee_server.games.monovide.rules.debts import (
    clear_land,
    collect,
    collect_if_owed,
    sell_domus,
)


def require_no_debt(scene: Scene[Monovide]) -> None:
    if scene.state.debt and scene.state.debt.seat == scene.seat:
        raise Refusal("debt_first")


class _OnTitle(Command[Monovide], frozen=True):
    square: Number

    def own_title(self, scene: Scene[Monovide]) -> Title:
        if scene.state.track.owners.get(self.square) != scene.seat:
            raise Refusal("not_your_title", seat=scene.seat)
        return scene.state.edition.title_at[self.square]

    def own_debt(self, scene: Scene[Monovide]) -> DebtOpened:
        if scene.state.debt is None or scene.state.debt.seat != scene.seat:
            raise Refusal("only_in_debt")
        return scene.state.debt


class Build(_OnTitle, frozen=True, tag="build"):
    def check(self, scene: Scene[Monovide]) -> None:
        if self.own_title(scene).kind != "land":
            raise Refusal("lands_only")
        if scene.state.domus.get(self.square, 0) >= DOMUS_PER_LAND:
            raise Refusal("land_full", most=DOMUS_PER_LAND)
        require_no_debt(scene)
        require_funds(scene.state.ledger, account_of(scene.seat), scene.state.sums.domus)

    def apply(self, draft: Draft[Monovide]) -> None:
        draft.emit(DomusBuilt(draft.seat, self.square))
        pay(draft, account_of(draft.seat), BANK, draft.state.sums.domus, "domus")


class SellDomus(_OnTitle, frozen=True, tag="sell_domus"):
    def check(self, scene: Scene[Monovide]) -> None:
        self.own_title(scene)
        if self.square not in scene.state.domus:
            raise Refusal("no_domus")

    def apply(self, draft: Draft[Monovide]) -> None:
        sell_domus(draft, draft.seat, self.square, 1)
        collect_if_owed(draft)


class Resell(_OnTitle, frozen=True, tag="resell"):
    def check(self, scene: Scene[Monovide]) -> None:
        self.own_title(scene)
        self.own_debt(scene)

    def apply(self, draft: Draft[Monovide]) -> None:
        price = draft.state.price(self.square)
        clear_land(draft, draft.seat, self.square)
        draft.emit(Transferred(self.square, None))
        pay(draft, BANK, account_of(draft.seat), price, "sale")
        collect_if_owed(draft)


class Cede(_OnTitle, frozen=True, tag="cede"):
    """The price counts against the debt, and the creditor pays back any excess."""

    def _terms(self, scene: Scene[Monovide]) -> tuple[DebtOpened, int, int]:
        price, debt = scene.state.price(self.own_title(scene).square), self.own_debt(scene)
        if debt.creditor is None:
            raise Refusal("cede_to_player")
        return debt, debt.creditor, price

    def check(self, scene: Scene[Monovide]) -> None:
        debt, creditor, price = self._terms(scene)
        if price - debt.amount > scene.state.ledger.cash(creditor):
            raise Refusal("no_change", seat=creditor)

    def apply(self, draft: Draft[Monovide]) -> None:
        debt, creditor, price = self._terms(draft)
        clear_land(draft, debt.seat, self.square)
        draft.emit(Ceded(debt.seat, self.square, price), Transferred(self.square, creditor))
        excess = max(price - debt.amount, 0)
        pay(draft, account_of(creditor), account_of(debt.seat), excess, "change")
        collect(draft, replace(debt, amount=max(debt.amount - price, 0)))
