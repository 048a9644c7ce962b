"""The ways out when the cardboard and the server disagree, or someone must leave."""

from msgspec import UNSET, UnsetType

from tablee_events.wama import events as e
from tablee_projections.wama.state import Wama
from tablee_server.engine import seating
from tablee_server.engine.command import Draft, Scene
from tablee_server.engine.fields import AmountOrZero, Number
from tablee_server.engine.flow import Correction
from tablee_server.engine.kit import turns
from tablee_server.errors import Refusal
from tablee_server.games.wama.rules import checks
from tablee_server.games.wama.rules.scoring import CardPoints, EnterPoints
from tablee_server.games.wama.rules.turn import next_turn


class Skip(turns.Skip[Wama], frozen=True, tag="skip"):
    """Whoever is skipped instead of revealing a secret objective counts none."""

    def go_on(self, draft: Draft[Wama], skipped: int) -> None:
        if draft.state.stopped:
            draft.emit(e.SecretTold(skipped, None))
            draft.reconsider()
        else:
            next_turn(draft)


class Retire(seating.Retire[Wama], frozen=True, tag="retire"):
    """The player's tree and hand stay out of play."""


class CorrectTree(Correction[Wama], frozen=True, tag="correct_tree"):
    """The hand keeps its size: what is usually forgotten is a whole turn, with its draw."""

    cards: checks.Layout

    def check(self, scene: Scene[Wama]) -> None:
        checks.require_cards(scene.state, "edition")
        checks.require_tree(scene.state, scene.seat, self.cards)

    def correct(self, draft: Draft[Wama]) -> None:
        before = draft.state
        draft.emit(e.TreeEntered(draft.seat, self.cards))
        state = draft.state
        for slot, card in state.face_up.items():
            if card in state.owners:
                draft.emit(e.TurnedUp(slot, None))
        over = state.stopped or draft.table.status == "finished"
        if over and (due := _due_the_bonus(before, state)) != state.first:
            draft.emit(e.BonusMoved(due))


def _due_the_bonus(before: Wama, state: Wama) -> int | None:
    """Ruling 16."""
    finishers = state.finishers
    for seat in (state.named_first, state.first):
        if seat is not None and state.missing(seat).nothing:
            return seat
    passed_over = before.first is None and before.finishers
    return finishers[0] if len(finishers) == 1 and not passed_over else None


class CorrectPoints(Correction[Wama], frozen=True, tag="correct_points"):
    """What is left out stays as it was entered. An objective that was not met is null."""

    cards: CardPoints = ()
    subtotal: AmountOrZero | None = None
    descendant: AmountOrZero | UnsetType | None = UNSET
    secret: AmountOrZero | UnsetType | None = UNSET

    def _entry(self, scene: Scene[Wama]) -> EnterPoints:
        old = scene.state.counts.get(scene.seat) or EnterPoints()
        recounted = self.cards or self.subtotal not in (None, old.subtotal)
        count = self if recounted else old
        descendant = old.descendant if self.descendant is UNSET else self.descendant
        secret = old.secret if self.secret is UNSET else self.secret
        return EnterPoints(count.cards, count.subtotal, descendant, secret)

    def check(self, scene: Scene[Wama]) -> None:
        self._entry(scene).check(scene)

    def correct(self, draft: Draft[Wama]) -> None:
        self._entry(draft).apply(draft)


class CorrectSecret(Correction[Wama], frozen=True, tag="correct_secret"):
    """Only once secrets are open. Until then, a player tells their own again."""

    card: Number | None = None

    def check(self, scene: Scene[Wama]) -> None:
        state, seat = scene.state, scene.seat
        checks.require_cards(state, "edition")
        if not state.opened:
            raise Refusal("wama_still_secret", seat=seat)
        if self.card is not None:
            checks.require_among(self.card, state.edition.secret, "secret")

    def correct(self, draft: Draft[Wama]) -> None:
        draft.emit(e.SecretTold(draft.seat, self.card))


class CorrectFirst(Correction[Wama], frozen=True, tag="correct_first"):
    first: Number | None = None

    def check(self, scene: Scene[Wama]) -> None:
        if not scene.state.stopped and scene.table.status != "finished":
            raise Refusal("wama_not_over")
        if self.first is not None:
            scene.require_playing(self.first)
        checks.require_finisher(scene.state, self.first)

    def correct(self, draft: Draft[Wama]) -> None:
        draft.emit(e.FirstNamed(self.first))


class CorrectHand(Correction[Wama], frozen=True, tag="correct_hand"):
    """The pile makes up the difference."""

    count: AmountOrZero

    def check(self, scene: Scene[Wama]) -> None:
        checks.require_following(scene.state)
        if self.count > (most := scene.state.hands[scene.seat] + scene.state.pile):
            raise Refusal("wama_hand_too_large", most=most)

    def correct(self, draft: Draft[Wama]) -> None:
        draft.emit(e.HandCorrected(draft.seat, self.count))


class CorrectFaceUp(Correction[Wama], frozen=True, tag="correct_face_up"):
    slot: e.Slot
    #: With none, the slot is empty.
    card: AmountOrZero | None = None

    def check(self, scene: Scene[Wama]) -> None:
        checks.require_following(scene.state)
        if self.card is not None and self.card != scene.state.face_up.get(self.slot):
            checks.require_unseen(scene.state, self.card)

    def correct(self, draft: Draft[Wama]) -> None:
        slot = self.slot
        draft.emit(e.SlotEmptied(slot) if self.card is None else e.TurnedUp(slot, self.card))
