"""A square board whose track runs clockwise from square 0, in the bottom right corner."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import pairwise
from typing import Any, Final

from tablee_printables.press.art import Collage, Face, Placed, Size

#: From the rim of the board to its middle.
DEPTH: Final = 64.0
#: The middle is drawn at this size, then scaled to the track.
_MIDDLE: Final = Size(368, 368)
_NARROWEST: Final = 38.0


def track_board(
    game: str, squares: Sequence[Any], properties: Mapping[int, Hashable], sums: Hashable
) -> Collage:
    """The game's `board.html` draws the `middle` and each `property`, `corner` or `square`."""

    def square(number: int, size: Size, macro: str) -> Face:
        name = ("square", squares[number].name)
        if number in properties:
            return Face(f"{game}/board.property", size, (properties[number],), name)
        return Face(f"{game}/board.{macro}", size, (squares[number], sums), name)

    corners = [-(-side * len(squares) // 4) for side in range(5)]
    inner = max(_MIDDLE.width, _NARROWEST * (corners[1] - 1))
    whole = Size(inner + 2 * DEPTH, inner + 2 * DEPTH)
    middle = Face(f"{game}/board.middle", _MIDDLE)
    layers = [Placed(middle, DEPTH, DEPTH, scale=inner / _MIDDLE.width)]
    for side, (corner, next_corner) in enumerate(pairwise(corners)):
        row = [Placed(square(corner, Size(DEPTH, DEPTH), "corner"), DEPTH + inner, DEPTH + inner)]
        for number in range(corner + 1, next_corner):
            size = Size(inner / (next_corner - corner - 1), DEPTH)
            x = DEPTH + inner - (number - corner) * size.width
            row.append(Placed(square(number, size, "square"), x, DEPTH + inner))
        layers.append(Placed(Collage(whole, tuple(row)), turn=90 * side))
    return Collage(whole, tuple(layers))
