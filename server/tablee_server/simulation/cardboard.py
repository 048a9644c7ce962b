"""Real dice and real piles, which the server cannot see."""

from collections import deque
from collections.abc import Iterable
from random import Random


def throw(random: Random, count: int = 2) -> list[int]:
    return [random.randint(1, 6) for _ in range(count)]


class RealPile:
    def __init__(self, random: Random, cards: Iterable[int]) -> None:
        shuffled = list(cards)
        random.shuffle(shuffled)
        self._cards = deque(shuffled)

    def take(self) -> int:
        return self._cards.popleft()

    def put_under(self, card: int) -> None:
        self._cards.append(card)

    def turn_over(self) -> int:
        """Read the top card, and put it under."""
        self._cards.rotate(-1)
        return self._cards[-1]
