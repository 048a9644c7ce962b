"""Skipping a turn, leaving, and corrections."""

from itertools import chain, repeat
from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from tablee_events.familles import events as e
from tablee_events.familles.edition import FAMILY_SIZE
from tablee_projections.familles.state import Familles
from tablee_server.engine import seating
from tablee_server.engine.command import Draft, Scene
from tablee_server.engine.fields import Number
from tablee_server.engine.flow import Correction
from tablee_server.engine.kit import turns
from tablee_server.errors import Malformed, Refusal
from tablee_server.games.familles.rules.laying import require_in_play, require_layable
from tablee_server.games.familles.rules.turn import pass_turn


class Skip(turns.Skip[Familles], frozen=True, tag="skip"):
    def go_on(self, draft: Draft[Familles], skipped: int) -> None:
        pass_turn(draft)


class Retire(seating.Retire[Familles], frozen=True, tag="retire"):
    def give_back(self, draft: Draft[Familles]) -> None:
        _return_hand(draft, draft.seat)


def _return_hand(draft: Draft[Familles], seat: int) -> None:
    """Ruling 13: the cards of someone who has left are shuffled into the pile."""
    if draft.state.logs_all and (count := draft.state.hands[seat]):
        draft.emit(e.HandReturned(seat, count))


class CorrectCounts(Correction[Familles], frozen=True, tag="correct_counts"):
    """Say how many cards each hand really holds. The rest are the pile."""

    #: By seat, as in the view. A hand with no figure stays as it is.
    hands: Annotated[tuple[Number | None, ...], Meta(max_length=200)]

    def _counts(self, state: Familles) -> e.CountsCorrected:
        pairs = zip(state.hands_by_seat, chain(self.hands, repeat(None)), strict=False)
        hands = tuple(held if counted is None else counted for held, counted in pairs)
        return e.CountsCorrected(hands, FAMILY_SIZE * len(state.unlaid) - sum(filter(None, hands)))

    def check(self, scene: Scene[Familles]) -> None:
        state = scene.state
        if not state.logs_all:
            raise Refusal("only_families_kept")
        if all(count is None for count in self.hands):
            raise Malformed("field_invalid", field="hands")
        for seat, count in enumerate(self.hands):
            if count is not None and count != state.hands.get(seat):
                scene.require_playing(seat)
        if (pile := self._counts(state).pile) < 0:
            cards = FAMILY_SIZE * len(state.unlaid)
            raise Refusal("too_many_cards", held=cards - pile, cards=cards)

    def correct(self, draft: Draft[Familles]) -> None:
        draft.emit(self._counts(draft.state))


class CorrectFamily(Correction[Familles], frozen=True, tag="correct_family"):
    family: Number
    #: With none, the family was not laid, and goes back into the hand.
    owner: Number | None = None
    #: The family laid just after it; null if it was the last. Left out, its place is unchanged.
    before: Number | UnsetType | None = UNSET

    def _reorders(self, state: Familles) -> bool:
        if self.owner is None or self.before is UNSET or self.before == self.family:
            return False
        return state.laid_with(self.family, self.before) != state.laid

    def check(self, scene: Scene[Familles]) -> None:
        state = scene.state
        require_in_play(state, self.family)
        if isinstance(self.before, int) and self.before not in (self.family, *state.owners):
            require_in_play(state, self.before)
            raise Refusal("family_not_laid", family=state.edition.family[self.before].name)
        former = state.owners.get(self.family)
        if former == self.owner:
            if not self._reorders(state):
                raise Refusal("family_unchanged")
        elif self.owner is not None and former is None:
            require_layable(scene, self.owner, self.family)
        elif self.owner is not None:
            scene.require_playing(self.owner)

    def correct(self, draft: Draft[Familles]) -> None:
        state, family, owner = draft.state, self.family, self.owner
        former = state.owners.get(family)
        if former is None and owner is not None:
            draft.emit(e.Laid(owner, family))
        elif former is not None and former != owner:
            cards = 0 if owner is None else _miscounted(state, family, owner)
            draft.emit(e.FamilyCorrected(family, owner, cards))
            if former not in state.playing:
                _return_hand(draft, former)
        if self.before is not UNSET and self._reorders(draft.state):
            draft.emit(e.FamilyReordered(family, self.before))


def _miscounted(state: Familles, family: int, owner: int) -> int:
    """Ruling 15: the cards that were taken from the wrong hand, unless the counts are past it."""
    seats = (state.owners[family], owner)
    recounted = any(family in state.recounted.get(seat, ()) for seat in seats)
    stands = state.logs_all and not recounted and state.hands[owner] >= FAMILY_SIZE
    return FAMILY_SIZE if stands else 0
