"""Owing: paying at once, waiting for the debtor to raise it, or going bankrupt."""

from tablee_events.money import BANK, account_of
from tablee_events.monovide.events import Bankrupt, DebtOpened, DomusSold, ExitCardPassed
from tablee_projections.monovide.state import Monovide
from tablee_server.engine.command import Draft
from tablee_server.engine.kit.board import hand_everything_over
from tablee_server.engine.kit.money import pay
from tablee_server.games.monovide.rules.turn import next_turn


def collect(draft: Draft[Monovide], debt: DebtOpened) -> None:
    """Rulings 10 and 11. A debt is the last thing in a turn, so settling it ends the turn."""
    state, seat = draft.state, debt.seat
    if state.ledger.cash(seat) >= debt.amount:
        creditor = BANK if debt.creditor is None else account_of(debt.creditor)
        pay(draft, account_of(seat), creditor, debt.amount, debt.reason)
        next_turn(draft)
    elif state.worth(seat) < debt.amount:
        draft.emit(Bankrupt(seat, debt.amount, state.worth(seat)))
        liquidate(draft, seat, debt.creditor, "bankruptcy")
        next_turn(draft)
    elif debt != state.prompt:
        draft.emit(debt)


def collect_if_owed(draft: Draft[Monovide]) -> None:
    if draft.state.debt:
        collect(draft, draft.state.debt)


def sell_domus(draft: Draft[Monovide], seat: int, square: int, count: int) -> None:
    draft.emit(DomusSold(seat, square, count))
    pay(draft, BANK, account_of(seat), count * draft.state.sums.domus_resale, "sale")


def clear_land(draft: Draft[Monovide], seat: int, square: int) -> None:
    """A land loses its houses before it changes hands."""
    if square in draft.state.domus:
        sell_domus(draft, seat, square, draft.state.domus[square])


def liquidate(draft: Draft[Monovide], seat: int, heir: int | None, reason: str) -> None:
    for square in draft.state.track.held_by(seat):
        clear_land(draft, seat, square)
    hand_everything_over(draft, seat, heir, reason)
    draft.emit(*(ExitCardPassed(seat, heir) for _ in draft.state.exit_cards[seat]))
