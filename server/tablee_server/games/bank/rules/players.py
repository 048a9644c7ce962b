"""Coming and going at a bank table."""

from tablee_events.bank import BankStarted
from tablee_events.money import BANK, RequestClosed, account_of
from tablee_events.table import Entered
from tablee_projections.bank import Bank
from tablee_server.engine import seating
from tablee_server.engine.command import UNDER_WAY, Command, Draft, Right, Scene
from tablee_server.engine.fields import decode
from tablee_server.engine.flow import Start
from tablee_server.engine.kit.money import pay, stake
from tablee_server.errors import Refusal
from tablee_server.games.bank.rules.presets import Options


def welcome(draft: Draft[Bank], seat: int) -> None:
    draft.emit(Entered(seat))
    stake(draft, [seat], draft.state.terms.starting_cash)


class StartBank(Start[Bank], frozen=True, tag="start"):
    def apply(self, draft: Draft[Bank]) -> None:
        terms = decode(Options, draft.table.options).terms()
        draft.emit(BankStarted(draft.roster.numbers, terms))
        stake(draft, draft.state.playing, terms.starting_cash)


class Enter(Command[Bank], frozen=True, tag="enter"):
    """Deal a seat in again, with the starting sum."""

    right = Right.HOST
    during = UNDER_WAY

    def check(self, scene: Scene[Bank]) -> None:
        if scene.seat in scene.state.playing:
            raise Refusal("already_playing", seat=scene.seat)

    def apply(self, draft: Draft[Bank]) -> None:
        welcome(draft, draft.seat)


class Retire(seating.Retire[Bank], frozen=True, tag="retire"):
    """What the player holds goes back to the bank."""

    def give_back(self, draft: Draft[Bank]) -> None:
        account = account_of(draft.seat)
        pay(draft, account, BANK, draft.state.ledger.cash(draft.seat), "leave")
        for asked in draft.state.requests:
            if account in (asked.source, asked.target):
                draft.emit(RequestClosed(asked.request, paid=False))
