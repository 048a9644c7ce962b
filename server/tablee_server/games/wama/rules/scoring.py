"""A table that only scores: each player's tree or points, then who finished first."""

from typing import Annotated

from msgspec import Meta

from tablee_events.wama import events as e
from tablee_events.wama.places import PLACES
from tablee_projections.wama.state import Wama
from tablee_server.engine.command import Command, Draft, Right, Scene
from tablee_server.engine.fields import AmountOrZero, Number
from tablee_server.errors import Refusal
from tablee_server.games.wama.rules.checks import (
    Layout,
    require_among,
    require_cards,
    require_finisher,
    require_tree,
    require_unclaimed,
)
from tablee_server.games.wama.rules.turn import stop

CardPoints = Annotated[tuple[Annotated[int, Meta(ge=0, le=99)], ...], Meta(max_length=len(PLACES))]


def _require_scoring(state: Wama) -> None:
    if state.options.follows:
        raise Refusal("wama_follows")


class EnterTree(Command[Wama], frozen=True, tag="enter_tree"):
    """It replaces whatever was entered for the seat before."""

    cards: Layout
    secret: Number | None = None

    def check(self, scene: Scene[Wama]) -> None:
        state = scene.state
        _require_scoring(state)
        require_cards(state, "edition")
        scene.require_playing(scene.seat)
        require_tree(state, scene.seat, self.cards)
        if self.secret is not None:
            require_among(self.secret, state.edition.secret, "secret")
            require_unclaimed(state, self.secret, but_by=scene.seat)

    def apply(self, draft: Draft[Wama]) -> None:
        draft.emit(e.TreeEntered(draft.seat, self.cards))
        if self.secret != draft.state.secrets.get(draft.seat):
            draft.emit(e.SecretTold(draft.seat, self.secret))


class EnterPoints(Command[Wama], frozen=True, tag="enter_points"):
    """With the published box: each card's points, or their subtotal; and the objectives met."""

    cards: CardPoints = ()
    subtotal: AmountOrZero | None = None
    #: What each objective brings. One that was not met is left out.
    descendant: AmountOrZero | None = None
    secret: AmountOrZero | None = None

    def check(self, scene: Scene[Wama]) -> None:
        require_cards(scene.state, "box")
        scene.require_playing(scene.seat)
        if self.subtotal is None and not self.cards:
            raise Refusal("wama_no_points")
        if self.cards and self.subtotal not in (None, sum(self.cards)):
            raise Refusal("wama_other_sum", total=sum(self.cards), subtotal=self.subtotal)

    def apply(self, draft: Draft[Wama]) -> None:
        subtotal = self.subtotal or sum(self.cards)
        draft.emit(e.PointsEntered(draft.seat, subtotal, self.cards, self.descendant, self.secret))


class Finish(Command[Wama], frozen=True, tag="finish"):
    right = Right.MEMBER

    #: Ruling 13: who finished first, if anyone did.
    first: Number | None = None

    def check(self, scene: Scene[Wama]) -> None:
        state = scene.state
        _require_scoring(state)
        if awaited := [seat for seat in state.playing if not state.entered(seat)]:
            raise Refusal("wama_not_entered", seats=awaited)
        if self.first is not None:
            scene.require_playing(self.first)
        require_finisher(state, self.first)

    def apply(self, draft: Draft[Wama]) -> None:
        draft.emit(e.FirstNamed(self.first))
        stop(draft, "scored")
