"""Rolling, and buying or declining after a right answer."""

from tablee_events.board import PurchaseOffered, RollAwaited, Rolled
from tablee_events.monovide.events import OpeningAwaited
from tablee_projections.monovide.state import Monovide
from tablee_server.engine.command import Command, Draft, Scene
from tablee_server.engine.kit import purchase
from tablee_server.engine.kit.board import Faces, require_dice, thrown
from tablee_server.engine.kit.prompts import asked_of
from tablee_server.games.monovide.rules.setup import roll_to_open
from tablee_server.games.monovide.rules.squares import move
from tablee_server.games.monovide.rules.turn import next_turn


class Roll(Command[Monovide], frozen=True, tag="roll"):
    """One die to open, two afterwards. Ruling 5: a double is nothing special."""

    answers = True

    dice: Faces | None = None

    def check(self, scene: Scene[Monovide]) -> None:
        opening = isinstance(scene.state.prompt, OpeningAwaited)
        asked_of(scene, OpeningAwaited if opening else RollAwaited)
        require_dice(self.dice, 1 if opening else 2)

    def apply(self, draft: Draft[Monovide]) -> None:
        if isinstance(opening := draft.state.prompt, OpeningAwaited):
            roll_to_open(draft, opening, *thrown(draft, self.dice, 1))
        else:
            dice = thrown(draft, self.dice, 2)
            draft.emit(Rolled(draft.seat, dice))
            move(draft, draft.seat, sum(dice))


class Buy(purchase.Buy[Monovide], frozen=True, tag="buy"):
    def go_on(self, draft: Draft[Monovide], offer: PurchaseOffered) -> None:
        next_turn(draft)


class Decline(purchase.Decline[Monovide], frozen=True, tag="decline"):
    def go_on(self, draft: Draft[Monovide], offer: PurchaseOffered) -> None:
        next_turn(draft)
