"""WeasyPrint lays out each face on a page of its own, with its texts shrunk until they fit."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Final

from weasyprint import CSS, HTML, Document
from weasyprint.formatting_structure.boxes import LineBox, TextBox
from weasyprint.text.fonts import FontConfiguration

from tablee_printables.press.art import Face
from tablee_printables.press.fetching import OwnAssets
from tablee_printables.press.markup import Studio
from tablee_printables.press.unprintable import Unprintable

SMALLEST_POINTS: Final = 6
_SMALLEST_PIXELS: Final = SMALLEST_POINTS * 96 / 72
_STEP: Final = 0.92
#: Faces are laid out this many at a time, to report progress.
_BATCH: Final = 24


class Typesetter:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._fetcher = OwnAssets()
        self._fonts = FontConfiguration()
        self._pictures: dict[str, Any] = {}
        self._style = CSS(
            string=studio.stylesheet(), font_config=self._fonts, url_fetcher=self._fetcher
        )

    def set(self, faces: Sequence[Face], advance: Callable[[int], object]) -> Document:
        """A document with a page for each face, in order."""
        pages = {}
        for start in range(0, len(faces), _BATCH):
            batch = faces[start : start + _BATCH]
            waiting: dict[Face, dict[str, float]] = {face: {} for face in batch}
            while waiting:
                document = self._lay_out(waiting)
                pages.update(zip(waiting, document.pages, strict=True))
                waiting = {
                    face: shrunk | smaller
                    for face, shrunk in waiting.items()
                    if (smaller := self._shrink(face, pages[face], shrunk))
                }
            advance(len(batch))
        return document.copy([pages[face] for face in faces])

    def _lay_out(self, faces: dict[Face, dict[str, float]]) -> Document:
        html = HTML(string=self._studio.document(faces), url_fetcher=self._fetcher)
        return html.render(self._fonts, stylesheets=[self._style], cache=self._pictures)

    def _shrink(self, face: Face, page: Any, shrunk: dict[str, float]) -> dict[str, float]:
        """The next size to try for each text that overflows."""
        smaller = {}
        for name, frame in _frames(page._page_box):
            boxes = list(frame.descendants(placeholders=True))
            if not _overflows(frame, boxes):
                continue
            least = min(box.style["font_size"] for box in boxes if isinstance(box, TextBox))
            if least < _SMALLEST_PIXELS + 0.01:
                kind, which = face.name
                piece = self._studio.voice(f"print.named.{kind}", which=which)
                raise Unprintable("print_too_long", piece=piece, points=SMALLEST_POINTS)
            smaller[name] = shrunk.get(name, 1) * max(_STEP, _SMALLEST_PIXELS / least)
        return smaller


def _frames(page: Any) -> Iterator[tuple[str, Any]]:
    """The boxes made by the `fit` macro. WeasyPrint has no public way to measure a box."""
    for box in page.descendants(placeholders=True):
        if box.element is not None and (name := box.element.get("data-fit")):
            yield name, box


def _overflows(frame: Any, boxes: list[Any]) -> bool:
    too_wide = any(
        isinstance(line, LineBox) and line.width > box.width + 0.5
        for box in boxes
        for line in getattr(box, "children", ())
    )
    return too_wide or any(text.height > frame.height + 0.5 for text in frame.children)
