"""Which of an edition's texts would not print, found without making its PDF."""

from functools import cache
from typing import Any, Final

from tablee_events.pictures import pictures_in
from tablee_printables.press.art import Face
from tablee_printables.press.markup import Renderer
from tablee_printables.press.options import Options
from tablee_printables.press.parts import Box
from tablee_printables.press.pdf import proofread
from tablee_printables.press.unprintable import Misprint

#: The faces of the latest edition read in this process. The next is most often a retouch of it.
_latest: Final[dict[Face, list[Misprint]]] = {}


def misprints(box: Box[Any], edition: Any, ours: Any) -> list[Misprint]:
    """In the order of the box. Raises `OutOfOrder` on a computer that cannot print."""
    known = _our_faces(box, ours)
    faces = [face for face in box.faces(edition) if face not in known]
    found = {face: _latest[face] for face in faces if face in _latest}
    if unread := [face for face in faces if face not in found]:
        # Pictures are named, but not drawn.
        renderer = Renderer(box.game, Options(), dict.fromkeys(pictures_in(edition), b""))
        found |= proofread(unread, renderer)
    _latest.clear()
    _latest.update(found)
    return [misprint for face in faces for misprint in found[face]]


@cache
def _our_faces(box: Box[Any], ours: Any) -> frozenset[Face]:
    """The tests print them all."""
    return frozenset(box.faces(ours))
