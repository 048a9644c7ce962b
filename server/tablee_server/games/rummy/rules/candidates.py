"""Commands worth trying. Hands are hidden, so each way to play cards is offered with one sample."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import chain

from tablee_events.rummy import events as e
from tablee_events.rummy.cards import (
    DECK,
    HIGH_ACE,
    RANKS,
    SUITS,
    WILDS,
    Card,
    card_at,
)
from tablee_events.rummy.edition import SMALLEST, Kind
from tablee_projections.rummy.round import Round
from tablee_projections.rummy.state import Rummy
from tablee_server.engine.command import Command
from tablee_server.games.rummy.rules.company import Enter, Retire, Skip
from tablee_server.games.rummy.rules.scoring import Score
from tablee_server.games.rummy.rules.turn import Add, Discard, Draw, Lay, LayMeld, TurnUp


def candidates(state: Rummy, seats: tuple[int, ...]) -> Iterator[Command[Rummy]]:
    cards, prompt, playing = state.open_round, state.prompt, state.playing
    match prompt:
        case e.TallyAwaited():
            yield Score()
        case e.PickupAwaited(seat) if seat in seats:
            yield Draw(seat=seat)
            yield Draw(seat=seat, source="discard")
        case e.MeldsAwaited(seat) if cards and seat in seats:
            yield from _plays(state, cards, seat)
    if cards and state.turn is not None:
        if cards.discards and cards.top is None:
            yield TurnUp(card=_Possible(cards, None).any_card())
        yield Skip()
    for seat in seats:
        yield Retire(seat=seat) if seat in playing else Enter(seat=seat)


def _plays(state: Rummy, cards: Round, seat: int) -> Iterator[Command[Rummy]]:
    hand = _Possible(cards, seat)
    yield Discard(seat=seat, card=hand.any_card())
    if seat not in cards.laid:
        shapes = reversed(state.edition.step(state.steps[seat]).melds)
        if all(melds := tuple(hand.take_meld(kind, size) for kind, size in shapes)):
            yield Lay(seat=seat, melds=melds)
        return
    additions = (
        Add(seat=seat, meld=number, cards=(card,), end=end if spread.meld.low else None)
        for number, spread in cards.melds.items()
        for end, fitting in spread.meld.takes.items()
        for card in fitting
        if hand.may_hold(card)
    )
    if addition := next(additions, None):
        yield addition
    if cards.hands[seat] >= SMALLEST["set"] and (meld := hand.take_meld("set", SMALLEST["set"])):
        yield LayMeld(seat=seat, cards=meld)


class _Possible:
    """What a seat may hold: the cards that it was seen to take, and any that nobody has seen.

    Samples use the former first, since the rest of the hand may be too small for them.
    """

    def __init__(self, cards: Round, seat: int | None) -> None:
        self._decks, self._seen = cards.decks, Counter(cards.seen)
        self._known = [] if seat is None else list(cards.known.get(seat, ()))
        self._all_known = seat is not None and len(self._known) >= cards.hands[seat]

    def may_hold(self, card: Card) -> bool:
        return card in self._known or (not self._all_known and self._unseen(card) > 0)

    def any_card(self) -> Card:
        return next(filter(self.may_hold, chain(self._known, DECK)), next(iter(DECK)))

    def take_meld(self, kind: Kind, size: int) -> tuple[Card, ...]:
        """A meld that the hand may hold, set aside from it; or none."""
        known = set(self._known)
        for wanted in sorted(_shapes(kind, size), key=lambda s: -len(known.intersection(s))):
            cards = self._set(wanted, size) if kind == "set" else list(wanted)
            if len(cards) == size and all(map(self.may_hold, cards)):
                return self._take(cards)
        return ()

    def _unseen(self, card: Card) -> int:
        return DECK[card] * self._decks - self._seen.get(card, 0)

    def _set(self, rank: tuple[Card, ...], size: int) -> list[Card]:
        known = [card for card in self._known if card in rank]
        return [*known, *(card for card in rank for _ in range(self._unseen(card)))][:size]

    def _take(self, cards: list[Card]) -> tuple[Card, ...]:
        spare = len(cards) // 2 - sum(card in WILDS for card in cards)
        for index, card in enumerate(cards):
            wild = next((held for held in self._known if held in WILDS), None)
            if card in self._known:
                self._known.remove(card)
            elif wild and spare > 0:
                cards[index], spare = wild, spare - 1
                self._known.remove(wild)
            else:
                self._seen[card] += 1
        return tuple(cards)


@cache
def _shapes(kind: Kind, size: int) -> list[tuple[Card, ...]]:
    """Each rank's four cards, or each run of this size."""
    if kind == "set":
        return [tuple(rank + suit for suit in SUITS) for rank in RANKS if rank != "2"]
    lows = range(1, HIGH_ACE - size + 2)
    return [tuple(card_at(low + n, suit) for n in range(size)) for suit in SUITS for low in lows]
