"""The Fortuna cards."""

from tablee_events.board import CardAwaited, CardDrawn, Moved
from tablee_events.money import BANK, account_of
from tablee_events.monovide.edition import Effect
from tablee_events.monovide.events import DebtOpened, ExitCardKept, PlaceAwaited, PlaceTaken
from tablee_projections.monovide.state import Monovide
from tablee_server.engine.command import Command, Draft, Scene
from tablee_server.engine.fields import AmountOrZero, Number
from tablee_server.engine.kit import board
from tablee_server.engine.kit.money import pay
from tablee_server.engine.kit.prompts import asked_of
from tablee_server.engine.kit.turns import present
from tablee_server.errors import Refusal
from tablee_server.games.monovide.rules.debts import collect
from tablee_server.games.monovide.rules.squares import arrive, descend, move
from tablee_server.games.monovide.rules.turn import next_turn


def _obey(
    draft: Draft[Monovide], drawn: CardDrawn, effect: Effect, amount: int, square: int | None
) -> None:
    draft.emit(drawn)
    state, seat = draft.state, drawn.seat
    match effect:
        case "advance" if square is not None:
            here, length = state.track.pawns[seat], len(state.edition.squares)
            return move(draft, seat, board.steps_to(here, square, length))
        case "forward" | "back":
            return move(draft, seat, amount if effect == "forward" else -amount)
        case "pay":
            return collect(draft, DebtOpened(seat, None, amount, "card"))
        case "pay_per_domus":
            return collect(draft, DebtOpened(seat, None, amount * state.domus_of(seat), "card"))
        case "take_place":
            return offer_places(draft, seat)
        case "receive":
            pay(draft, BANK, account_of(seat), amount, "card")
        case "inferi":
            descend(draft, seat)
        case "exit_card":
            draft.emit(ExitCardKept(seat, drawn.card))
    return next_turn(draft)


def places_to_take(scene: Scene[Monovide], seat: int) -> list[int]:
    return [other for other in present(scene) if other != seat and other not in scene.state.inferi]


def offer_places(draft: Draft[Monovide], seat: int) -> None:
    """Ruling 12. With one player to choose from there is no choice to wait for."""
    match places_to_take(draft, seat):
        case []:
            draft.emit(PlaceTaken(seat, None))
            next_turn(draft)
        case [only]:
            _take_place(draft, seat, only)
        case _:
            draft.emit(PlaceAwaited(seat))


def _take_place(draft: Draft[Monovide], seat: int, target: int) -> None:
    pawns = draft.state.track.pawns
    draft.emit(PlaceTaken(seat, target), Moved(seat, pawns[target]))
    if draft.state.options.swap:
        draft.emit(Moved(target, pawns[seat]))
    arrive(draft, seat, immune=True)


class Draw(Command[Monovide], frozen=True, tag="draw"):
    answers = True

    #: The number on the real card. Without it, the server draws.
    card: Number | None = None

    def check(self, scene: Scene[Monovide]) -> None:
        asked_of(scene, CardAwaited)
        board.require_our_card(scene.state.options.cards, self.card, scene.state.edition.card)
        if self.card is not None and self.card not in scene.state.fortuna_left:
            raise Refusal("card_is_held", number=self.card)

    def apply(self, draft: Draft[Monovide]) -> None:
        state = draft.state
        number = self.card or draft.chance.pick(state.fortuna.could_be_on_top(state.fortuna_left))
        card = state.edition.card[number]
        _obey(
            draft, CardDrawn(draft.seat, "fortuna", number), card.effect, card.amount, card.square
        )


class Follow(Command[Monovide], frozen=True, tag="follow"):
    """Enter what a card of the published box says to do."""

    answers = True

    effect: Effect
    amount: AmountOrZero = 0
    square: Number | None = None

    def check(self, scene: Scene[Monovide]) -> None:
        asked_of(scene, CardAwaited)
        cards, length = scene.state.options.cards, len(scene.state.edition.squares)
        board.require_box_card(cards, self.effect, self.amount, self.square, length)

    def apply(self, draft: Draft[Monovide]) -> None:
        _obey(draft, CardDrawn(draft.seat, "fortuna", None), self.effect, self.amount, self.square)


class TakePlace(Command[Monovide], frozen=True, tag="take_place"):
    answers = True

    target: Number

    def check(self, scene: Scene[Monovide]) -> None:
        asked_of(scene, PlaceAwaited)
        if self.target not in places_to_take(scene, scene.seat):
            raise Refusal("place_not_takeable")

    def apply(self, draft: Draft[Monovide]) -> None:
        _take_place(draft, draft.seat, self.target)


COMMANDS = (Draw, Follow, TakePlace)
