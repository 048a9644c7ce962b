"""Real dice, piles and deeds, which the server cannot see."""

from collections import deque
from collections.abc import Iterable
from random import Random

from tablee_events.board_edition import Figures


def throw(random: Random, count: int = 2) -> list[int]:
    return [random.randint(1, 6) for _ in range(count)]


class RealPile:
    def __init__(self, random: Random, cards: Iterable[int]) -> None:
        shuffled = list(cards)
        random.shuffle(shuffled)
        self._cards = deque(shuffled)

    def take(self) -> int:
        return self._cards.popleft()

    def turn_over(self) -> int:
        """Read the top card, and put it under."""
        self._cards.rotate(-1)
        return self._cards[-1]


def read_figures(random: Random, figures: Figures, price: int, rent: int) -> dict[str, int]:
    """What an edition lacks, as read off the real box. Half the time nobody finds the rent."""
    read = {"price": price, "rent": rent} if random.random() < 0.5 else {"price": price}
    missing = {name for name, known in figures.items() if known is None}
    return {name: figure for name, figure in read.items() if name in missing}
