"""The server's dice and shuffles, with a note of every number drawn."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Chance:
    def __init__(self, below: Callable[[int], int]) -> None:
        """`below(n)` draws a whole number from 0 to n - 1."""
        self._below = below
        self.drawn: list[int] = []

    def below(self, bound: int) -> int:
        self.drawn.append(self._below(bound))
        return self.drawn[-1]

    def die(self) -> int:
        return 1 + self.below(6)

    def token(self, words: int) -> str:
        """Hexadecimal digits, eight for each word of 32 bits."""
        return "".join(f"{self.below(1 << 32):08x}" for _ in range(words))

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def sample(self, items: Sequence[T], count: int) -> tuple[T, ...]:
        left = list(items)
        return tuple(left.pop(self.below(len(left))) for _ in range(count))
