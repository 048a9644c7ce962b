"""Steps and checks that the board games share."""

from collections.abc import Collection, Sequence
from typing import Annotated, Any, Protocol, TypeVar

from msgspec import Meta

from tablee_events.board import Cards, Moved, Transferred
from tablee_events.money import BANK, account_of
from tablee_projections.board import Track
from tablee_server.engine.command import Draft
from tablee_server.engine.kit.money import Banked, empty_balances, pay
from tablee_server.engine.kit.prompts import Prompting
from tablee_server.errors import Malformed, Refusal

#: Any small numbers get through, so that a 7 is told the rule that it breaks.
Faces = Annotated[tuple[Annotated[int, Meta(ge=-1000, le=1000)], ...], Meta(max_length=8)]


class BoardGame(Banked, Prompting, Protocol):
    @property
    def track(self) -> Track: ...


T = TypeVar("T", bound=BoardGame)


def board_before_start(seats: tuple[int, ...], *, pot: bool) -> dict[str, Any]:
    pawns = [0 if seat in seats else None for seat in range(max(seats, default=-1) + 1)]
    return {"balances": empty_balances(seats, pot=pot), "pawns": pawns}


def require_dice(dice: Sequence[int] | None, count: int) -> None:
    if dice is not None and len(dice) != count:
        raise Refusal("dice_count", count=count)
    if dice is not None and not all(1 <= die <= 6 for die in dice):
        raise Refusal("die_face")


def thrown(draft: Draft[T], dice: tuple[int, ...] | None, count: int) -> tuple[int, ...]:
    """The real dice if they were given, or else the server's."""
    return dice or tuple(draft.chance.die() for _ in range(count))


def require_square(square: int | None, squares: Collection[int]) -> None:
    if square is None or square not in squares:
        raise Refusal("no_such_square")


def require_our_card(cards: Cards, number: int | None, deck: Collection[int]) -> None:
    if cards == "box":
        raise Refusal("box_cards")
    if number is not None and number not in deck:
        raise Refusal("no_such_card", number=number)


def require_box_card(
    cards: Cards, effect: str, amount: int, square: int | None, length: int
) -> None:
    """Check what a player says that a card of the published box does."""
    if cards != "box":
        raise Refusal("our_cards")
    if effect == "advance":
        require_square(square, range(length))
    elif effect in ("forward", "back") and not 0 < amount < length:
        raise Refusal("steps", most=length - 1)
    elif effect.startswith(("receive", "pay", "give")) and not amount:
        raise Malformed("amount_too_small", least=1)


def steps_to(here: int, square: int, length: int) -> int:
    """How far forward a square is. One's own is a whole lap away."""
    return (square - here - 1) % length + 1


def next_square(state: Any, kind: str, start: int) -> int:
    """The first square of a kind from this one on, going round. With none, this one."""
    squares = state.edition.squares
    ahead = (*range(start, len(squares)), *range(start))
    return next((number for number in ahead if squares[number].kind == kind), start)


def walk(draft: Draft[T], seat: int, steps: int, length: int) -> bool:
    """Move a pawn, backwards if `steps` is negative; say whether it earned the salary."""
    reached = draft.state.track.pawns[seat] + steps
    draft.emit(Moved(seat, reached % length))
    return reached >= length or reached % length == 0


def sell_from_bank(draft: Draft[T], seat: int, square: int, price: int, reason: str) -> None:
    draft.emit(Transferred(square, seat))
    pay(draft, account_of(seat), BANK, price, reason)


def hand_everything_over(draft: Draft[T], seat: int, heir: int | None, reason: str) -> None:
    """A seat's cash and properties go to another seat, or back to the bank."""
    target = BANK if heir is None else account_of(heir)
    pay(draft, account_of(seat), target, draft.state.ledger.cash(seat), reason)
    draft.emit(*(Transferred(square, heir) for square in draft.state.track.held_by(seat)))
