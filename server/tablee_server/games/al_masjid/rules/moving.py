"""Rolling, and buying or declining the place that one stops on."""

from tablee_events.board import PurchaseOffered, RollAwaited, Rolled
from tablee_projections.al_masjid.state import AlMasjid
from tablee_server.engine.command import Command, Draft, Scene
from tablee_server.engine.kit import purchase
from tablee_server.engine.kit.board import Faces, require_dice, thrown
from tablee_server.engine.kit.prompts import asked_of
from tablee_server.errors import Refusal
from tablee_server.games.al_masjid.rules import turn


class Roll(Command[AlMasjid], frozen=True, tag="roll"):
    answers = True

    dice: Faces | None = None

    def check(self, scene: Scene[AlMasjid]) -> None:
        asked_of(scene, RollAwaited)
        require_dice(self.dice, 2)
        # Ruling 14. Otherwise this very roll might pass DÉPART with no mosque to add to.
        if scene.state.must_place(scene.seat):
            raise Refusal("place_support_first")

    def apply(self, draft: Draft[AlMasjid]) -> None:
        dice = thrown(draft, self.dice, 2)
        draft.emit(Rolled(draft.seat, dice))
        if sum(a == b for a, b in draft.state.turns.rolls) == turn.DOUBLES_TO_RETREAT:
            turn.retreat(draft, draft.seat, "doubles")
        else:
            turn.move(draft, draft.seat, sum(dice))


class Buy(purchase.Buy[AlMasjid], frozen=True, tag="buy"):
    def go_on(self, draft: Draft[AlMasjid], offer: PurchaseOffered) -> None:
        turn.finish_move(draft, offer.seat)


class Decline(purchase.Decline[AlMasjid], frozen=True, tag="decline"):
    def go_on(self, draft: Draft[AlMasjid], offer: PurchaseOffered) -> None:
        turn.open_auction(draft, offer.seat, offer.square)
