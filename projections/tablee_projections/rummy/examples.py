"""A step as a picture: cards that would make it."""

from functools import lru_cache
from itertools import cycle, islice

from tablee_events.rummy.cards import HIGH_ACE, SUITS, Meld, card_at
from tablee_events.rummy.edition import Step
from tablee_projections.rummy.view import Square


@lru_cache(maxsize=64)
def pictured(board: tuple[Step, ...]) -> tuple[Square, ...]:
    return tuple(Square(step.number, step.sets, step.runs, example_of(step)) for step in board)


def example_of(step: Step) -> tuple[Meld, ...]:
    """Runs start above the two, which is wild, whenever they have the room."""
    melds = []
    for size, rank in zip(step.sets, cycle(("7", "K", "4", "9"))):
        melds.append(Meld("set", tuple(rank + suit for suit in islice(cycle(SUITS), size))))
    for size, (suit, wish) in zip(step.runs, cycle((("D", 5), ("S", 3), ("H", 8)))):
        low = min(wish, HIGH_ACE + 1 - size)
        melds.append(Meld("run", tuple(card_at(low + n, suit) for n in range(size)), low))
    return tuple(melds)
