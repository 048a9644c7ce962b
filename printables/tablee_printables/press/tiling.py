"""A board over several pages that overlap, or on one sheet of its own size."""

from itertools import product
from math import ceil
from string import ascii_uppercase
from typing import Final

from msgspec.structs import replace

from tablee_printables.press.art import BLEED, Art, Collage, Face, Placed, Rect, Size, Stroke
from tablee_printables.press.margins import WIDE, caption, crop_marks, usable
from tablee_printables.press.options import Options

#: A strip of the board is printed twice, to take the glue and to hide a crooked cut.
OVERLAP: Final = 10.0
_LABEL: Final = Size(44, 4.5)


def board_tiles(board: Art, options: Options, words: tuple[str, ...]) -> list[Collage]:
    grids = [_grid(board.size, room) for room in usable(options.page)]
    columns, rows = min(grids, key=lambda grid: grid[0] * grid[1])
    page = options.page
    if options.boards == "sheet" and columns * rows > 1:
        page = Size(*(length + 2 * (WIDE + BLEED * options.bleed) for length in board.size))
        columns = rows = 1
    bleed = BLEED if options.bleed and page != options.page else 0
    return [
        _tile(board, page, (column, row), (columns, rows), words, bleed)
        for row, column in product(range(rows), range(columns))
    ]


def _grid(board: Size, room: Size) -> tuple[int, int]:
    def tiles(length: float, space: float) -> int:
        return 1 if length <= space else ceil(length / (space - OVERLAP))

    return tiles(board.width, room.width), tiles(board.height, room.height)


def _tile(
    board: Art,
    page: Size,
    at: tuple[int, int],
    of: tuple[int, int],
    words: tuple[str, ...],
    bleed: float,
) -> Collage:
    (column, row), (columns, rows) = at, of
    own = Size(board.size.width / columns, board.size.height / rows)
    right, below = column + 1 < columns, row + 1 < rows
    shown = Size(own.width + OVERLAP * right, own.height + OVERLAP * below)
    x, y = (page.width - shown.width) / 2, (page.height - shown.height) / 2
    window = Rect.at(x, y, shown).grown(bleed)
    # Where a glue strip begins is marked too, but faintly: it must not be cut off.
    far_x, far_y = [x + own.width], [y + own.height]
    cuts = crop_marks(window, [x] + far_x * (not right), [y] + far_y * (not below))
    strips = crop_marks(window, far_x * right, far_y * below)
    layers: list[Placed | Stroke] = [
        Placed(board, x - column * own.width, y - row * own.height, window=window),
        *cuts,
        *(replace(mark, style="fold") for mark in strips),
        caption((*words, _name(column, row) if columns * rows > 1 else ""), page, window),
    ]
    if bleed:
        # Squares have no bleed of their own, or they would cover each other. A slightly larger
        # board underneath carries their colours past the cut.
        scale = 1 + 2 * bleed / board.size.width
        layers.insert(0, Placed(board, window.left, window.top, scale=scale, window=window))
    # The labels lie on the strips, where the next tile covers them.
    inset = OVERLAP - _LABEL.height - 1
    if right:
        label = Face("furniture.glue", _LABEL, (_name(column + 1, row),))
        layers.append(Placed(label, x + own.width + inset, y + (own.height - _LABEL.width) / 2, 90))
    if below:
        label = Face("furniture.glue", _LABEL, (_name(column, row + 1),))
        layers.append(Placed(label, x + (own.width - _LABEL.width) / 2, y + own.height + inset))
    return Collage(page, tuple(layers))


def _name(column: int, row: int) -> str:
    return f"{ascii_uppercase[row]}{column + 1}"
