"""The sacrifice, the support's place, the bricks and the dome."""

from tablee_events.al_masjid import events as e
from tablee_events.money import BANK, account_of
from tablee_projections.al_masjid.state import AlMasjid
from tablee_server.engine.command import Command, Draft, Scene
from tablee_server.engine.fields import Number
from tablee_server.engine.kit.money import pay, require_funds
from tablee_server.engine.kit.prompts import asked_of
from tablee_server.errors import Refusal
from tablee_server.games.al_masjid.rules import turn
from tablee_server.games.al_masjid.rules.deeds import possible_gifts, require_no_support


class Sacrifice(Command[AlMasjid], frozen=True, tag="sacrifice"):
    """Ruling 12: this turn is the first of the two that are missed."""

    answers = True

    def check(self, scene: Scene[AlMasjid]) -> None:
        turn.require_first_roll(scene)
        require_no_support(scene)
        state, seat = scene.state, scene.seat
        all_served = all(state.complete_groups(other) for other in state.playing if other != seat)
        nothing_to_give = state.all_owned and not list(possible_gifts(state, seat))
        if not (all_served or nothing_to_give):
            raise Refusal("gift_comes_first")

    def apply(self, draft: Draft[AlMasjid]) -> None:
        draft.emit(e.SacrificeBegan(draft.seat))
        turn.next_turn(draft)


class PlaceSupport(Command[AlMasjid], frozen=True, tag="place_support"):
    """Ruling 14: in or out of turn, and for good."""

    square: Number

    def check(self, scene: Scene[AlMasjid]) -> None:
        state = scene.state
        if not state.must_place(scene.seat):
            raise Refusal("no_support_to_place")
        if state.track.owners.get(self.square) != scene.seat or not state.in_complete_group(
            self.square
        ):
            raise Refusal("site_outside_group")

    def apply(self, draft: Draft[AlMasjid]) -> None:
        draft.emit(e.SupportPlaced(draft.seat, self.square))


class Build(Command[AlMasjid], frozen=True, tag="build"):
    answers = True

    def check(self, scene: Scene[AlMasjid]) -> None:
        if not isinstance(scene.state.prompt, e.PieceOffered):
            raise Refusal("only_at_start")
        price = asked_of(scene, e.PieceOffered).price
        require_funds(scene.state.ledger, account_of(scene.seat), price)

    def apply(self, draft: Draft[AlMasjid]) -> None:
        offer = asked_of(draft, e.PieceOffered)
        pay(draft, account_of(offer.seat), BANK, offer.price, offer.piece)
        draft.emit(e.PieceAdded(offer.seat, offer.piece, free=False))
        if offer.piece == "dome":
            turn.next_turn(draft)
        else:
            turn.arrive(draft, offer.seat)


class Wait(Command[AlMasjid], frozen=True, tag="wait"):
    """Ruling 15: a piece declined is gone until the next passage."""

    answers = True

    def check(self, scene: Scene[AlMasjid]) -> None:
        asked_of(scene, e.PieceOffered)

    def apply(self, draft: Draft[AlMasjid]) -> None:
        draft.emit(e.PieceMissed(draft.seat, asked_of(draft, e.PieceOffered).piece, "declined"))
        turn.arrive(draft, draft.seat)
