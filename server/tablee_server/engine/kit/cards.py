"""Drawing a card of a board game, or entering one from its box. Each game says what it does."""

from collections.abc import Collection

from tablee_events.board import CardAwaited, CardDrawn, Cards
from tablee_events.board_edition import BoardCard
from tablee_projections.board import BoardState
from tablee_server.engine.command import Command, Draft, Scene
from tablee_server.engine.fields import AmountOrZero, Number
from tablee_server.engine.kit.board import T, require_square
from tablee_server.engine.kit.prompts import asked_of
from tablee_server.errors import Malformed, Refusal


def require_our_card(cards: Cards, number: int | None, deck: Collection[int]) -> None:
    if cards == "box":
        raise Refusal("box_cards")
    if number is not None and number not in deck:
        raise Refusal("no_such_card", number=number)


class Draw(Command[T], frozen=True):
    answers = True

    #: The number on the real card. Without it, the server draws.
    card: Number | None = None

    def check(self, scene: Scene[T]) -> None:
        state, deck = scene.state, asked_of(scene, CardAwaited).deck
        require_our_card(state.options.cards, self.card, state.edition.decks[deck])
        if self.card is not None and self.card not in state.in_pile(deck):
            raise Refusal("card_is_held", number=self.card)

    def apply(self, draft: Draft[T]) -> None:
        state, deck = draft.state, asked_of(draft, CardAwaited).deck
        on_top = state.piles[deck].could_be_on_top(state.in_pile(deck))
        number = self.card or draft.chance.pick(on_top)
        draft.emit(CardDrawn(draft.seat, deck, number))
        self.obey(draft, deck, number)

    def obey(self, draft: Draft[T], deck: str, number: int) -> None:
        raise NotImplementedError


class Follow(Command[T], frozen=True):
    """Enter what a card of the published box says to do. Each game narrows the effects."""

    answers = True

    effect: str
    amount: AmountOrZero = 0
    square: Number | None = None

    def check(self, scene: Scene[T]) -> None:
        asked_of(scene, CardAwaited)
        length = len(scene.state.edition.squares)
        if scene.state.options.cards != "box":
            raise Refusal("our_cards")
        if self.effect == "advance":
            require_square(self.square, range(length))
        elif self.effect in ("forward", "back") and not 0 < self.amount < length:
            raise Refusal("steps", most=length - 1)
        elif self.effect.startswith(("receive", "pay", "give")) and not self.amount:
            raise Malformed("amount_too_small", least=1)

    def apply(self, draft: Draft[T]) -> None:
        draft.emit(CardDrawn(draft.seat, asked_of(draft, CardAwaited).deck, None))
        self.obey(draft)

    def obey(self, draft: Draft[T]) -> None:
        raise NotImplementedError


def steps_for(state: BoardState, seat: int, card: BoardCard | Follow[T]) -> int:
    """How far `advance`, `forward` or `back` moves a pawn. Its own square is a whole lap away."""
    if card.effect == "advance" and card.square is not None:
        return (card.square - state.track.pawns[seat] - 1) % len(state.edition.squares) + 1
    return -card.amount if card.effect == "back" else card.amount
