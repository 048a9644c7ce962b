"""The Fortuna cards."""

from tablee_events.board import Moved
from tablee_events.money import BANK, account_of
from tablee_events.monovide.edition import Card, Effect
from tablee_events.monovide.events import DebtOpened, ExitCardKept, PlaceAwaited, PlaceTaken
from tablee_projections.monovide.state import Monovide
from tablee_server.engine.command import Command, Draft, Scene
from tablee_server.engine.fields import Number
from tablee_server.engine.kit import cards
from tablee_server.engine.kit.money import pay
from tablee_server.engine.kit.prompts import asked_of
from tablee_server.engine.kit.turns import present
from tablee_server.errors import Refusal
from tablee_server.games.monovide.rules.debts import collect
from tablee_server.games.monovide.rules.squares import arrive, descend, move
from tablee_server.games.monovide.rules.turn import next_turn


def _obey(draft: Draft[Monovide], card: "Card | Follow") -> None:
    state, seat, amount = draft.state, draft.seat, card.amount
    match card.effect:
        case "advance" | "forward" | "back":
            return move(draft, seat, cards.steps_for(state, seat, card))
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
            draft.emit(ExitCardKept(seat, card.number if isinstance(card, Card) else None))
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


class Draw(cards.Draw[Monovide], frozen=True, tag="draw"):
    def obey(self, draft: Draft[Monovide], deck: str, number: int) -> None:
        _obey(draft, draft.state.edition.card[number])


class Follow(cards.Follow[Monovide], frozen=True, tag="follow"):
    effect: Effect

    def obey(self, draft: Draft[Monovide]) -> None:
        _obey(draft, self)


class TakePlace(Command[Monovide], frozen=True, tag="take_place"):
    answers = True

    target: Number

    def check(self, scene: Scene[Monovide]) -> None:
        asked_of(scene, PlaceAwaited)
        if self.target not in places_to_take(scene, scene.seat):
            raise Refusal("place_not_takeable")

    def apply(self, draft: Draft[Monovide]) -> None:
        _take_place(draft, draft.seat, self.target)
