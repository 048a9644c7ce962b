"""Pages to read: loose, or folded into a booklet."""

from collections.abc import Sequence
from itertools import zip_longest

from tablee_printables.press.art import Art, Collage, Placed, Printout, Size, Stroke, centred
from tablee_printables.press.options import Options
from tablee_printables.press.parts import Piece


def loose_sheets(pages: Sequence[Art], options: Options) -> list[Printout]:
    sides = [Collage(options.page, (centred(page, options.page),)) for page in pages]
    if not options.duplex:
        return [Printout(side) for side in sides]
    if options.sides == "short":
        sides[1::2] = [Collage(back.size, (Placed(back, turn=180),)) for back in sides[1::2]]
    return [Printout(front, back) for front, back in zip_longest(sides[::2], sides[1::2])]


def booklet_leaves(pages: Sequence[Art], options: Options) -> list[Piece]:
    """Printed on both sides, leaves nest in one another.

    Printed on one, each is folded with its print outside, and the pile is stapled at the open edge.
    """
    per_leaf = 4 if options.duplex else 2
    # The back cover stays blank, since a closed booklet must give nothing away.
    padded = [*pages, *[Collage(pages[0].size, ())] * (per_leaf - len(pages) % per_leaf)]
    if not options.duplex:
        return [Piece("page", _spread(*padded[n : n + 2])) for n in range(0, len(padded), 2)]
    return [
        Piece("page", _spread(padded[-1 - n], padded[n]), _spread(padded[n + 1], padded[-2 - n]))
        for n in range(0, len(padded) // 2, 2)
    ]


def _spread(left: Art, right: Art) -> Collage:
    width, height = left.size
    fold = Stroke((width, 0), (width, height), "fold")
    return Collage(Size(2 * width, height), (Placed(left), Placed(right, width), fold))
