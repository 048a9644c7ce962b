"""What the editions of the board games share. Each game narrows the kinds and the effects."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import Literal, Self

from msgspec import Struct

#: A square's `price` and `rent`, each None while it is missing. A visit has only a price.
Figures = dict[Literal["price", "rent"], int | None]


class BoardSquare(Struct, frozen=True):
    kind: str
    name: str


class BoardCard(Struct, frozen=True):
    number: int
    text: str
    effect: str
    #: Money, or squares for `forward` and `back`.
    amount: int = 0
    #: Where `advance` leads.
    square: int | None = None


class BoardEdition(Struct, frozen=True, dict=True):
    squares: tuple[BoardSquare, ...]

    @cached_property
    def places(self) -> list[str]:
        """What to call each square when a pawn stops on it."""
        return [square.name for square in self.squares]

    @property
    def decks(self) -> Mapping[str, Mapping[int, BoardCard]]:
        """The cards that squares make one draw, by pile and by number."""
        raise NotImplementedError

    def figures(self, square: int) -> Figures:
        """Empty for a square that has no price."""
        raise NotImplementedError

    def with_figures(self, square: int, price: int | None, rent: int | None) -> Self:
        raise NotImplementedError

    def lacks_figures(self, square: int) -> bool:
        return None in self.figures(square).values()

    def next_square(self, kind: str, start: int) -> int:
        """The first square of a kind from this one on, going round. With none, this one."""
        ahead = (*range(start, len(self.squares)), *range(start))
        return next((number for number in ahead if self.squares[number].kind == kind), start)

    def repriced(self, old: Self, new: Self) -> Self:
        """With the figures that a game changed from `old` to `new`, but for its owner's own."""
        edition, squares = self, self._squares_by_name()
        for name, played in old._squares_by_name().items():
            was, now = old.figures(played), new.figures(played)
            if was != now and name in squares:
                own = self.figures(squares[name])
                kept = now | {figure: own[figure] for figure in own if own[figure] != was[figure]}
                edition = edition.with_figures(squares[name], kept["price"], kept.get("rent"))
        return edition

    def _squares_by_name(self) -> dict[tuple[str, str, int], int]:
        """What finds a square again once it is moved: its kind, its name, and which of those."""
        seen: Counter[tuple[str, str]] = Counter()
        squares = {}
        for number, square in enumerate(self.squares):
            seen[square.kind, square.name] += 1
            squares[square.kind, square.name, seen[square.kind, square.name]] = number
        return squares
