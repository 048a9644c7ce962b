"""What makes a set, a run and a step. Cards that make none are refused with the reason."""

from collections import Counter
from collections.abc import Sequence

from tablee_events.rummy.cards import (
    DECK,
    HIGH_ACE,
    RANKS,
    WILDS,
    Card,
    End,
    Meld,
    card_at,
    rank_of,
    suit_of,
    written,
)
from tablee_events.rummy.edition import SMALLEST, Kind, Step
from tablee_server.errors import Refusal


def read_meld(cards: Sequence[Card], kind: Kind | None = None) -> Meld:
    """The meld that these cards make. No cards make both kinds, so `kind` only narrows."""
    naturals = [card for card in cards if card not in WILDS]
    kind = kind or _likeliest_kind(naturals)
    if len(cards) < SMALLEST[kind]:
        raise Refusal(f"{kind}_too_short", count=len(cards))
    _require_few_wilds(cards)
    _require_alike(naturals, kind)
    return Meld(kind, tuple(cards), _low_end(cards) if kind == "run" else None)


def extended(meld: Meld, cards: Sequence[Card], end: End | None) -> Meld:
    """Ruling 4: what is laid keeps its place, so new cards must continue the end named."""
    longer = (*cards, *meld.cards) if end == "low" else (*meld.cards, *cards)
    _require_few_wilds(longer)
    _require_alike([card for card in (*meld.cards, *cards) if card not in WILDS], meld.kind)
    if meld.low is None:
        return Meld("set", longer)
    if end is None:
        raise Refusal("run_end_missing")
    low = meld.low - len(cards) if end == "low" else meld.low
    _require_between_aces(low, len(longer))
    if misplaced := _misplaced(longer, low):
        raise misplaced
    return Meld("run", longer, low)


def read_step(step: Step, groups: Sequence[Sequence[Card]]) -> tuple[Meld, ...]:
    """Ruling 5: the step's melds, in any order, each at least as long as the board shows."""
    if len(groups) != len(step.melds):
        raise Refusal(
            "step_meld_count", step=step.number, wanted=len(step.melds), count=len(groups)
        )
    kinds = {kind for kind, _ in step.melds}
    only = kinds.pop() if len(kinds) == 1 else None
    melds = tuple(read_meld(cards, only) for cards in groups)
    # There are only two kinds, so the right number of sets leaves the right number of runs.
    if (sets := sum(meld.kind == "set" for meld in melds)) != len(step.sets):
        raise Refusal("step_sets", step=step.number, wanted=len(step.sets), count=sets)
    for kind in SMALLEST:
        wanted = sorted(size for asked, size in step.melds if asked == kind)
        given = sorted((meld.cards for meld in melds if meld.kind == kind), key=len)
        for cards, size in zip(given, wanted, strict=True):
            if len(cards) < size:
                raise Refusal(
                    f"step_{kind}_short", step=step.number, size=size, cards=written(*cards)
                )
    return melds


def require_copies(cards: Sequence[Card], beside: Sequence[Card], decks: int, code: str) -> None:
    """Ruling 1: the decks must hold these cards as well as those `beside` them."""
    for card in dict.fromkeys(cards):
        if cards.count(card) + beside.count(card) > DECK[card] * decks:
            raise Refusal(code, card=written(card), decks=decks, most=DECK[card] * decks)


def _likeliest_kind(naturals: Sequence[Card]) -> Kind:
    """What the cards were meant for, so that the reason given is the useful one."""
    ranks, suits = len(set(map(rank_of, naturals))), len(set(map(suit_of, naturals)))
    if ranks == suits > 1:
        raise Refusal("meld_neither", cards=written(*naturals))
    return "run" if ranks > suits else "set"


def _require_few_wilds(cards: Sequence[Card]) -> None:
    """Ruling 3."""
    wilds = sum(card in WILDS for card in cards)
    if wilds > len(cards) - wilds:
        raise Refusal(
            "too_many_wilds", cards=written(*cards), wilds=wilds, naturals=len(cards) - wilds
        )


def _require_alike(naturals: Sequence[Card], kind: Kind) -> None:
    """A set's naturals share their rank, and a run's their suit."""
    trait = rank_of if kind == "set" else suit_of
    traits = [trait(card) for card in naturals]
    if len(set(traits)) > 1:
        model = max(naturals, key=lambda card: traits.count(trait(card)))
        odd = next(card for card in naturals if trait(card) != trait(model))
        raise Refusal(f"{kind}_mixed", card=written(odd), other=written(model))


def _low_end(cards: Sequence[Card]) -> int:
    places = [(n, RANKS.index(rank_of(c)) + 1) for n, c in enumerate(cards) if c not in WILDS]
    # An ace could be at either end, so any other card is a better guide.
    index, place = next(((n, place) for n, place in places if place > 1), places[0])
    low = place - index
    if misplaced := _misplaced(cards, low):
        order = _in_order(cards)
        raise Refusal("run_out_of_order", cards=written(*order)) if order else misplaced
    _require_between_aces(low, len(cards))
    return low


def _misplaced(cards: Sequence[Card], low: int) -> Refusal | None:
    for place, card in enumerate(cards, low):
        if card not in WILDS and card != (expected := card_at(place, suit_of(card))):
            return Refusal("run_broken", card=written(card), expected=written(expected))
    return None


def _require_between_aces(low: int, length: int) -> None:
    if low < 1 or low + length - 1 > HIGH_ACE:
        raise Refusal("run_wraps")


def _in_order(cards: Sequence[Card]) -> list[Card] | None:
    """The same cards as a run, if another order makes one."""
    naturals = Counter(card for card in cards if card not in WILDS)
    suit = suit_of(next(iter(naturals)))
    for low in reversed(range(1, HIGH_ACE - len(cards) + 2)):
        wanted = [card_at(low + n, suit) for n in range(len(cards))]
        if naturals <= Counter(wanted):
            left, wilds = naturals.copy(), (card for card in cards if card in WILDS)
            order = []
            for card in wanted:
                order.append(card if left[card] > 0 else next(wilds))
                left[card] -= 1
            return order
    return None
