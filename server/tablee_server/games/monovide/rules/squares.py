"""Moving a pawn, and what the square where it stops does."""

from tablee_events.board import CardAwaited, PriceAwaited
from tablee_events.money import BANK, account_of
from tablee_events.monovide.events import DebtOpened, Descended, RentDue
from tablee_projections.monovide.state import Monovide
from tablee_server.engine.command import Draft
from tablee_server.engine.kit.board import walk
from tablee_server.engine.kit.money import pay
from tablee_server.games.monovide.rules.asking import ask
from tablee_server.games.monovide.rules.debts import collect
from tablee_server.games.monovide.rules.turn import next_turn


def move(draft: Draft[Monovide], seat: int, steps: int) -> None:
    if walk(draft, seat, steps):
        pay(draft, BANK, account_of(seat), draft.state.sums.salary, "salary")
    arrive(draft, seat)


def arrive(draft: Draft[Monovide], seat: int, *, immune: bool = False) -> None:
    """Ruling 12: who took another's place is `immune`, from rent and from a second Fortuna."""
    state = draft.state
    here = state.track.pawns[seat]
    match state.edition.squares[here].kind:
        case "title" if state.edition.lacks_figures(here):
            draft.emit(PriceAwaited(seat, here))
        case "title" if here not in state.track.owners:
            ask(draft, seat, here)
        case "title" if state.track.owners[here] != seat and not immune:
            _charge_rent(draft, seat, here)
        case "fortuna" if not immune and (state.in_pile("fortuna") or state.options.cards == "box"):
            draft.emit(CardAwaited(seat, "fortuna"))
        case "marsupium":
            collect(draft, DebtOpened(seat, None, state.sums.marsupium, "marsupium"))
        case "in_inferos":
            descend(draft, seat)
            next_turn(draft)
        case _:
            next_turn(draft)


def _charge_rent(draft: Draft[Monovide], seat: int, square: int) -> None:
    """Ruling 8: the rent is fixed as the pawn lands."""
    state, owner = draft.state, draft.state.track.owners[square]
    towns = state.towns(owner) if state.edition.title_at[square].kind == "town" else 0
    rent, tax = state.rent(square), state.domus_tax(square)
    draft.emit(RentDue(seat, owner, rent, towns, state.domus.get(square, 0), tax))
    collect(draft, DebtOpened(seat, owner, rent + tax, "rent"))


def descend(draft: Draft[Monovide], seat: int) -> None:
    state = draft.state
    draft.emit(Descended(seat, state.edition.next_square("inferi", state.track.pawns[seat])))
