"""Pieces to cut out, in rows on sheets, each back behind its front."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from tablee_printables.press.art import BLEED, Collage, Placed, Printout, Rect, Size, Stroke
from tablee_printables.press.margins import NARROW, WIDE, caption, crop_marks, usable
from tablee_printables.press.options import Options
from tablee_printables.press.parts import Piece

#: Between grids of different pieces, for their crop marks.
_GAP: Final = 10.0
#: How far backs run past the outer cuts when there is no bleed, in case the printer drifts.
_DRIFT: Final = 2.0


class _Grid(Struct, frozen=True):
    """Pieces of one size. Every cut runs right across."""

    pieces: Sequence[Piece]
    turn: int
    cell: Size
    columns: int

    @property
    def height(self) -> float:
        return -(-len(self.pieces) // self.columns) * self.cell.height


def cut_sheets(pieces: Sequence[Piece], options: Options, words: tuple[str, ...]) -> list[Printout]:
    """On as few sheets as possible, upright if that costs nothing."""
    bleed = BLEED if options.bleed else 0
    layouts = [
        layout
        for turn in (0, 90)
        for room in usable(options.page)
        if (layout := _pack(pieces, room, turn, bleed))
    ]
    best = min(layouts, key=len)
    return [
        _sheet(grids, options, bleed, (*words, f"{number}/{len(best)}"))
        for number, grids in enumerate(best, 1)
    ]


def folded(piece: Piece) -> Piece:
    """Front and back side by side, to be folded down the middle and glued."""
    if piece.back is None:
        return piece
    width, height = size = piece.front.size
    front, back = Rect.at(0, 0, size).grown(BLEED), Rect.at(width, 0, size).grown(BLEED)
    layers = (
        Placed(piece.front, window=front._replace(right=width)),
        Placed(piece.back, width, window=back._replace(left=width)),
        Stroke((width, 0), (width, height), "fold"),
    )
    return replace(piece, front=Collage(Size(2 * width, height), layers), back=None)


def _pack(pieces: Sequence[Piece], room: Size, turn: int, bleed: float) -> list[list[_Grid]] | None:
    sheets: list[list[_Grid]] = []
    left = 0.0
    for size, alike in groupby(pieces, key=lambda piece: piece.front.size.turned(turn)):
        cell = Size(size.width + 2 * bleed, size.height + 2 * bleed)
        columns = int(room.width // cell.width)
        if not columns or cell.height > room.height:
            return None
        waiting = list(alike)
        while waiting:
            if left < cell.height:
                sheets.append([])
                left = room.height
            count = columns * int(left // cell.height)
            sheets[-1].append(_Grid(waiting[:count], turn, cell, columns))
            left -= sheets[-1][-1].height + _GAP
            del waiting[:count]
    return sheets


def _sheet(grids: list[_Grid], options: Options, bleed: float, words: tuple[str, ...]) -> Printout:
    page = options.page
    width = max(grid.columns * grid.cell.width for grid in grids)
    height = sum(grid.height + _GAP for grid in grids) - _GAP
    top = max(NARROW, min((page.height - height) / 2, WIDE + 4.5))
    around = Rect.at((page.width - width) / 2, top, Size(width, height))
    fronts: list[Placed | Stroke] = [caption(words, page, around)]
    backs: list[Placed | Stroke] = []
    for grid in grids:
        placed = list(_place(grid, around.left, top, bleed))
        fronts += [*placed, *_marks(placed, bleed)]
        if options.duplex:
            backs += _backs(grid, placed, options)
        top += grid.height + _GAP
    return Printout(Collage(page, tuple(fronts)), Collage(page, tuple(backs)) if backs else None)


def _place(grid: _Grid, left: float, top: float, bleed: float) -> Iterator[Placed]:
    for index, piece in enumerate(grid.pieces):
        row, column = divmod(index, grid.columns)
        cell = Rect.at(left + column * grid.cell.width, top + row * grid.cell.height, grid.cell)
        yield Placed(piece.front, cell.left + bleed, cell.top + bleed, grid.turn, window=cell)


def _marks(placed: list[Placed], bleed: float) -> list[Stroke]:
    xs = sorted({round(x, 3) for one in placed for x in (one.rect.left, one.rect.right)})
    ys = sorted({round(y, 3) for one in placed for y in (one.rect.top, one.rect.bottom)})
    marks = crop_marks(Rect(xs[0], ys[0], xs[-1], ys[-1]).grown(bleed), xs, ys)
    if bleed:
        return marks
    # Scissors need a line to follow. A guillotine, which bleed is for, does not.
    edges = []
    for left, top, right, bottom in (one.rect for one in placed):
        edges += [((x, top), (x, bottom)) for x in (left, right)]
        edges += [((left, y), (right, y)) for y in (top, bottom)]
    return marks + [Stroke(*edge, "cut") for edge in dict.fromkeys(edges)]


def _backs(grid: _Grid, fronts: list[Placed], options: Options) -> Iterator[Placed]:
    page = options.page
    for index, (piece, front) in enumerate(zip(grid.pieces, fronts, strict=True)):
        if piece.back is None:
            continue
        window = front.rect.grown(BLEED) if options.bleed else _outwards(front.rect, index, grid)
        rect, window = (_behind(one, page, options) for one in (front.rect, window))
        turn = (-grid.turn if options.sides == "long" else 180 - grid.turn) % 360
        yield Placed(piece.back, rect.left, rect.top, turn, window=window)


def _outwards(rect: Rect, index: int, grid: _Grid) -> Rect:
    """Grown on each side where it has no neighbour."""
    column, count = index % grid.columns, len(grid.pieces)
    return Rect(
        rect.left - _DRIFT * (column == 0),
        rect.top - _DRIFT * (index < grid.columns),
        rect.right + _DRIFT * (column == grid.columns - 1 or index == count - 1),
        rect.bottom + _DRIFT * (index + grid.columns >= count),
    )


def _behind(rect: Rect, page: Size, options: Options) -> Rect:
    """The same patch of paper, seen from the other side."""
    left, top, right, bottom = rect
    if options.sides == "long":
        left, right = page.width - right, page.width - left
    else:
        top, bottom = page.height - bottom, page.height - top
    x, y = options.offset_x, options.offset_y
    return Rect(left + x, top + y, right + x, bottom + y)
