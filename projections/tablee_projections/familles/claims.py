"""What each move says about the deal.

Once dealt or drawn, a card moves only in sight of all. So its starting slot decides where it is
at every moment, and "Sam holds Horus now" is a condition on that slot.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Final

from tablee_events.event import Event
from tablee_events.familles import events as e
from tablee_projections.familles.deals import Condition
from tablee_projections.familles.phrases import naming
from tablee_projections.familles.state import Familles
from tablee_projections.phrase import Phrase

_ANY_SLOT: Final = -1


@dataclass(frozen=True, eq=False)
class Claim:
    version: int
    #: Whose word it is; none for a fact (ruling 12).
    speaker: int | None
    phrase: Phrase
    conditions: tuple[Condition, ...]
    #: The handings that put its cards where they were.
    given: tuple["Claim", ...] = ()


@dataclass(frozen=True)
class _Trail:
    """Where a card is now: for each seat, the starting slots that put it in that hand."""

    index: int
    hands: dict[int, int]
    #: Its last handing. From the first one on, its slot no longer matters.
    handing: Claim | None = None

    def held_by(self, seat: int) -> tuple[int, int]:
        return self.index, self.hands.get(seat, 0)

    def not_held_by(self, seat: int) -> tuple[int, int]:
        return self.index, ~self.hands.get(seat, 0)


class Testimony:
    """The claims of a stretch of play, from a moment when only the counts are known."""

    def __init__(self, state: Familles) -> None:
        self.claims: list[Claim] = []
        #: For each card, by its trail's index, the slots that it may start in.
        self.slots: list[int] = []
        self._trails: dict[int, _Trail] = {}
        #: The slot of the top of the pile. The deeper ones are the higher bits.
        self._top = 0
        self._deal(state)

    def _deal(self, state: Familles) -> None:
        cards = [card for family in state.unlaid for card in state.cards_of(family)]
        first = depth = len(self.slots)
        hands = {}
        for seat in state.holders:
            hands[seat] = _run(depth, state.hands[seat])
            depth += state.hands[seat]
        self._top = 1 << depth
        self._trails = {card: _Trail(first + n, dict(hands)) for n, card in enumerate(cards)}
        self.slots += [_run(first, len(cards))] * len(cards)

    def hear(self, version: int, event: Event, state: Familles) -> None:
        """Note what an event claims. `game` is the state after it."""
        self.claims += self._claims(version, event, state)

    def _claims(self, version: int, event: Event, state: Familles) -> Iterator[Claim]:
        def claim(
            key: str, seat: int, card: int, *conditions: Condition, about: Iterable[int] = ()
        ) -> Claim:
            """A statement by `seat`, whose truth depends on where the cards `about` went."""
            phrase = Phrase(f"familles.proof.{key}", {"seat": seat} | naming(card, state.edition))
            given = tuple(one for c in about if (one := trails[c].handing))
            return Claim(version, seat, phrase, conditions, given)

        trails = self._trails
        match event:
            case e.Asked(seat, _, card):
                others = [c.number for c in state.edition.family_of[card].cards if c.number != card]
                one_of_them = tuple(trails[other].held_by(seat) for other in others)
                yield claim("holds_another", seat, card, one_of_them, about=others)
                yield claim("lacks", seat, card, (trails[card].not_held_by(seat),), about=[card])
            case e.Denied(seat, card) if card in trails:
                yield claim("denies", seat, card, (trails[card].not_held_by(seat),), about=[card])
            case e.Drew(seat, card, lucky):
                slot = self._draw(seat)
                if card in trails:
                    drawn = (trails[card].index, slot if lucky else ~slot)
                    yield claim("lucky" if lucky else "unlucky", seat, card, (drawn,))
            case e.Refilled(seat):
                self._draw(seat)
            case e.Given(seat, to, card):
                held = claim("gives", seat, card, (trails[card].held_by(seat),), about=[card])
                fact = _as_fact(held, to=to)
                trails[card] = _Trail(trails[card].index, {to: _ANY_SLOT}, fact)
                yield fact
            case e.Laid(seat, family):
                for card in state.cards_of(family):
                    held = claim("lays", seat, card, (trails[card].held_by(seat),), about=[card])
                    yield _as_fact(held)
                    del trails[card]
            case e.HandReturned(seat, count):
                phrase = Phrase(event.type, {"seat": seat, "count": count})
                yield from self._deal_again(state, Claim(version, None, phrase, ()))

    def _draw(self, seat: int) -> int:
        slot, self._top = self._top, self._top << 1
        for trail in self._trails.values():
            if not trail.handing:
                trail.hands[seat] = trail.hands.get(seat, 0) | slot
        return slot

    def _deal_again(self, state: Familles, shuffle: Claim) -> Iterator[Claim]:
        """After a shuffle each card gets a new slot, in the same hand if it was in one."""
        before = self._trails
        self._deal(state)
        for card, old in before.items():
            new = self._trails[card]
            kept = [(old.not_held_by(seat), new.held_by(seat)) for seat in state.holders]
            shuffled = (*map(old.held_by, state.holders), (new.index, -self._top))
            handing = (old.handing,) if old.handing else ()
            yield replace(shuffle, conditions=(*kept, shuffled), given=handing)


def _as_fact(claim: Claim, **more: int) -> Claim:
    return replace(claim, speaker=None, phrase=Phrase(claim.phrase.key, claim.phrase.values | more))


def _run(first: int, count: int) -> int:
    return ((1 << count) - 1) << first
