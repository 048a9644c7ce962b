"""What surrounds the pieces on a sheet: crop marks, a caption, and the edge no printer reaches."""

from collections.abc import Iterable
from typing import Final

from tablee_printables.press.art import Face, Placed, Rect, Size, Stroke

#: Left free at every edge of the paper.
NARROW: Final = 7.5
#: Left free at two opposite edges, one of which takes the caption.
WIDE: Final = 12.0
_MARK_FROM, _MARK_TO = 0.8, 4.0
_CAPTION: Final = Size(186, 3.6)


def usable(page: Size) -> list[Size]:
    """The room on a page, with the caption at the top and with it at the side."""
    return [
        Size(page.width - 2 * NARROW, page.height - 2 * WIDE),
        Size(page.width - 2 * WIDE, page.height - 2 * NARROW),
    ]


def crop_marks(around: Rect, xs: Iterable[float], ys: Iterable[float]) -> list[Stroke]:
    """Both ends of each cut, outside all that is printed."""
    marks = []
    for x in xs:
        for edge, way in ((around.top, -1), (around.bottom, 1)):
            marks.append(Stroke((x, edge + way * _MARK_FROM), (x, edge + way * _MARK_TO)))
    for y in ys:
        for edge, way in ((around.left, -1), (around.right, 1)):
            marks.append(Stroke((edge + way * _MARK_FROM, y), (edge + way * _MARK_TO, y)))
    return marks


def caption(words: tuple[str, ...], page: Size, around: Rect) -> Placed:
    """Above what is printed if there is room, or else up its left side."""
    face = Face("furniture.caption", _CAPTION, words)
    reach = _MARK_TO + _CAPTION.height
    if around.top >= WIDE:
        return Placed(face, (page.width - _CAPTION.width) / 2, around.top - reach)
    return Placed(face, around.left - reach, (page.height - _CAPTION.width) / 2, turn=270)
