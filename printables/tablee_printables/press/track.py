"""A square board whose track runs clockwise from square 0, in the bottom right corner."""

from collections.abc import Callable
from itertools import pairwise
from typing import Final

from tablee_printables.press.art import Art, Collage, Placed, Size

#: From the rim of the board to its middle.
DEPTH: Final = 64.0
#: The middle is drawn at this size, then scaled to the track.
MIDDLE: Final = Size(368, 368)
_NARROWEST: Final = 38.0


def track_board(length: int, square: Callable[[int, Size, bool], Art], middle: Art) -> Collage:
    """`square` draws a square upright, given its number, its size and whether it is a corner."""
    corners = [-(-side * length // 4) for side in range(5)]
    inner = max(MIDDLE.width, _NARROWEST * (corners[1] - 1))
    whole = Size(inner + 2 * DEPTH, inner + 2 * DEPTH)
    layers = [Placed(middle, DEPTH, DEPTH, scale=inner / MIDDLE.width)]
    for side, (corner, next_corner) in enumerate(pairwise(corners)):
        row = [Placed(square(corner, Size(DEPTH, DEPTH), True), DEPTH + inner, DEPTH + inner)]
        for number in range(corner + 1, next_corner):
            size = Size(inner / (next_corner - corner - 1), DEPTH)
            x = DEPTH + inner - (number - corner) * size.width
            row.append(Placed(square(number, size, False), x, DEPTH + inner))
        layers.append(Placed(Collage(whole, tuple(row)), turn=90 * side))
    return Collage(whole, tuple(layers))
