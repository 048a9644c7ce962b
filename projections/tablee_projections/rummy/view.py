"""What a viewer sees of a game of Frustration Rummy. It is the same for everyone."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

from tablee_events.event import Prompt
from tablee_events.rummy.cards import Card, End, Meld
from tablee_events.rummy.edition import Kind, Step
from tablee_events.rummy.events import Line
from tablee_projections.rummy.examples import example_of
from tablee_projections.rummy.round import Round

if TYPE_CHECKING:
    from tablee_projections.rummy.state import Rummy


class Square(Step, frozen=True):
    #: Cards that would make the step.
    example: tuple[Meld, ...] = ()


class Player(Struct, frozen=True):
    seat: int
    #: One past the board's last is the finish.
    step: int
    playing: bool
    #: The host may still choose their step and their place.
    new: bool
    #: Whether they have laid their step in this round.
    laid: bool
    #: The cards in their hand; none on a score sheet, or if they were not dealt in.
    cards: int | None


class MeldView(Struct, frozen=True):
    number: int
    seat: int
    kind: Kind
    cards: tuple[Card, ...]
    stands_for: tuple[str, ...]
    takes: dict[End, tuple[Card, ...]]


class Piles(Struct, frozen=True):
    stock: int
    discards: int
    #: None until it is named.
    top: Card | None


class RummyView(Struct, frozen=True):
    board: tuple[Square, ...]
    players: list[Player]
    round: int
    #: Both none while too few are playing.
    dealer: int | None
    decks: int | None
    #: Nobody has drawn yet, so whoever comes now is dealt in.
    between_rounds: bool
    prompt: Prompt | None
    sheet: tuple[Line, ...]
    #: Only in a full log.
    piles: Piles | None
    melds: list[MeldView]


def view_of(state: Rummy) -> RummyView:
    deal = state.round
    cards = deal if state.options.log == "full" else None
    return RummyView(
        board=tuple(Square(s.number, s.sets, s.runs, example_of(s)) for s in state.board),
        players=[_player(state, cards, seat) for seat in state.circle.order],
        round=deal.number if deal else state.round_number,
        dealer=deal.dealer if deal else None,
        decks=deal.decks if deal else None,
        between_rounds=not (deal and deal.begun),
        prompt=state.prompt,
        sheet=state.sheet,
        piles=Piles(cards.stock, len(cards.discards), cards.top) if cards else None,
        melds=[
            MeldView(number, s.seat, s.meld.kind, s.meld.cards, s.meld.stands_for, s.meld.takes)
            for number, s in (cards.melds.items() if cards else ())
        ],
    )


def _player(state: Rummy, cards: Round | None, seat: int) -> Player:
    return Player(
        seat=seat,
        step=state.steps[seat],
        playing=seat in state.playing,
        new=state.is_new(seat),
        laid=state.open_round is not None and seat in state.open_round.laid,
        cards=cards.hands.get(seat) if cards else None,
    )
