"""How a simulated player reads a hand. It never asks the rules, which it is there to test."""

from collections.abc import Iterator, Sequence
from functools import cache
from heapq import nlargest
from typing import Final

from tablee_events.rummy.cards import (
    HIGH_ACE,
    RANKS,
    SUITS,
    WILDS,
    Card,
    End,
    Meld,
    card_at,
    rank_of,
    suit_of,
)
from tablee_events.rummy.edition import Kind

#: How many ways to make each meld are weighed.
BREADTH: Final = 2
#: In a plan, the place of a card that is not in hand yet.
GAP: Final = ""

#: The melds aimed at, with the naturals in hand in their places.
Plan = tuple[Meld, ...]


def plan_for(hand: Sequence[Card], shapes: Sequence[tuple[Kind, int]]) -> Plan:
    naturals = [card for card in hand if card not in WILDS]
    wilds = len(hand) - len(naturals)
    longest_first = sorted(shapes, key=lambda shape: (shape[0] == "run", shape[1]), reverse=True)
    return min(_plans(naturals, longest_first), key=lambda plan: distance(plan, wilds))


def distance(plan: Plan, wilds: int) -> tuple[int, int]:
    """How many more cards it takes; then, to choose between equals, how many gaps there are."""
    gaps = [meld.cards.count(GAP) for meld in plan]
    fillable = sum(min(gap, len(meld.cards) // 2) for gap, meld in zip(gaps, plan, strict=True))
    return sum(gaps) - min(wilds, fillable), sum(gaps)


def completed(plan: Plan, hand: Sequence[Card]) -> list[Meld] | None:
    """The plan with wilds in its gaps, if the hand has enough."""
    wilds = [card for card in hand if card in WILDS]
    if distance(plan, len(wilds))[0]:
        return None
    return [Meld(m.kind, tuple(card or wilds.pop() for card in m.cards), m.low) for m in plan]


def addition(meld: Meld, card: Card) -> tuple[End, Meld] | None:
    """Where a card goes on a meld, and the meld that results."""
    if card in WILDS and 2 * sum(c in WILDS for c in meld.cards) >= len(meld.cards):
        return None
    natural = next(c for c in meld.cards if c not in WILDS)
    if meld.low is None:
        fits = card in WILDS or rank_of(card) == rank_of(natural)
        return ("high", Meld("set", (*meld.cards, card))) if fits else None
    below, above = meld.low - 1, meld.low + len(meld.cards)
    if below >= 1 and card in (*WILDS, card_at(below, suit_of(natural))):
        return "low", Meld("run", (card, *meld.cards), below)
    if above <= HIGH_ACE and card in (*WILDS, card_at(above, suit_of(natural))):
        return "high", Meld("run", (*meld.cards, card), meld.low)
    return None


def _plans(naturals: list[Card], shapes: Sequence[tuple[Kind, int]]) -> Iterator[Plan]:
    if not shapes:
        yield ()
        return
    kind, size = shapes[0]
    for meld in _sets(naturals, size) if kind == "set" else _runs(naturals, size):
        left = naturals.copy()
        for card in filter(None, meld.cards):
            left.remove(card)
        yield from ((meld, *rest) for rest in _plans(left, shapes[1:]))


def _sets(naturals: list[Card], size: int) -> list[Meld]:
    """Runs choose first, so the fullest rank that they leave is always best."""
    ranks = [rank_of(card) for card in naturals]
    rank = max(ranks, key=ranks.count, default=RANKS[0])
    cards = [card for card in naturals if rank_of(card) == rank]
    return [Meld("set", (*cards, *[GAP] * size)[:size])]


def _runs(naturals: list[Card], size: int) -> Iterator[Meld]:
    held = set(naturals)
    for low, run, _ in nlargest(BREADTH, _windows(size), key=lambda window: len(window[2] & held)):
        cards = [card if card in held else GAP for card in run]
        if size == HIGH_ACE and naturals.count(run[0]) < 2:
            cards[0] = GAP
        yield Meld("run", tuple(cards), low)


@cache
def _windows(size: int) -> list[tuple[int, list[Card], set[Card]]]:
    runs = (
        (low, [card_at(low + n, suit) for n in range(size)])
        for low in range(1, HIGH_ACE - size + 2)
        for suit in SUITS
    )
    return [(low, run, set(run)) for low, run in runs]
