"""WeasyPrint lays out each face on a page of its own, with its texts shrunk until they fit."""

from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from typing import Any, Final

from weasyprint import CSS, HTML, Document
from weasyprint.formatting_structure.boxes import LineBox, TextBox
from weasyprint.text.ffi import pango
from weasyprint.text.fonts import FontConfiguration

from tablee_printables.press.art import Face
from tablee_printables.press.fetching import OwnAssets
from tablee_printables.press.lettering import letters_of
from tablee_printables.press.markup import Renderer
from tablee_printables.press.unprintable import SMALLEST_POINTS, Misprint

_SMALLEST_PIXELS: Final = SMALLEST_POINTS * 96 / 72
_PIXELS_PER_MM: Final = 96 / 25.4
_SLACK: Final = 0.5
_LEAST_STEP: Final = 0.94
#: Faces are laid out this many at a time, to report progress.
_BATCH: Final = 24
#: To learn only whether texts can fit, they start nearly as small as they may end, which spares
#: most of them a second layout. Pictures take long to read, and take no room from them.
_PROOF: Final = CSS(
    string=".face [data-fit] { font-size: 7pt } img.at, .at > svg { display: none }"
)


class Typesetter:
    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._fetcher = OwnAssets(renderer.uploads)
        self._fonts = FontConfiguration()
        self._pictures: dict[str, Any] = {}
        self._style = CSS(
            string=renderer.stylesheet(), font_config=self._fonts, url_fetcher=self._fetcher
        )

    def set(
        self, faces: Sequence[Face], advance: Callable[[int], object]
    ) -> tuple[Document, list[Misprint]]:
        """A document with a page for each face, in order, and the texts that overflow in it."""
        pages: dict[Face, Any] = {}
        for start in range(0, len(faces), _BATCH):
            document, batch = self._fitted(faces[start : start + _BATCH])
            pages |= batch
            advance(len(batch))
        too_long = [one for face in faces for one in _too_long(face, pages[face])]
        return document.copy([pages[face] for face in faces]), too_long

    def proofread(self, faces: Sequence[Face]) -> dict[Face, list[Misprint]]:
        """What is wrong with each face. Nothing is drawn, and no page is kept."""
        found: dict[Face, list[Misprint]] = {face: [] for face in faces}
        tight = [face for face in faces if not face.roomy]
        for start in range(0, len(tight), _BATCH):
            for face, page in self._fitted(tight[start : start + _BATCH], _PROOF)[1].items():
                found[face] += _too_long(face, page)
        texts = [(face, text, letters_of(text)) for face in faces for text in face.texts()]
        lacking = self._lacking(frozenset().union(*(letters for *_, letters in texts)))
        for face, text, letters in texts:
            if lacking & letters:
                found[face].append(Misprint(face.name, text, "".join(sorted(lacking & letters))))
        return found

    def flow(self, markup: str, *styles: CSS) -> Document:
        """A document on as many pages as it takes."""
        html = HTML(string=markup, url_fetcher=self._fetcher)
        return html.render(self._fonts, stylesheets=[self._style, *styles], cache=self._pictures)

    def _fitted(self, faces: Sequence[Face], *styles: CSS) -> tuple[Document, dict[Face, Any]]:
        pages: dict[Face, Any] = {}
        waiting: dict[Face, dict[str, float]] = {face: {} for face in faces}
        while waiting:
            document = self.flow(self._renderer.document(waiting), *styles)
            pages.update(zip(waiting, document.pages, strict=True))
            waiting = {
                face: shrunk | smaller
                for face, shrunk in waiting.items()
                if (smaller := _shrink(pages[face]))
            }
        return document, pages

    def _lacking(self, letters: frozenset[str]) -> frozenset[str]:
        """Those for which Pango finds no glyph, in our fonts or in the computer's."""
        return frozenset(
            chr(glyph ^ pango.PANGO_GLYPH_UNKNOWN_FLAG)
            for page in self.flow(f"<p>{' '.join(letters)}</p>").pages
            for box in page._page_box.descendants()
            if isinstance(box, TextBox)
            for glyph in _glyphs(box)
            if glyph & pango.PANGO_GLYPH_UNKNOWN_FLAG
        )


def _glyphs(box: Any) -> Iterator[int]:
    box.pango_layout.reactivate(box.style)
    run = box.pango_layout.get_first_line()[0].runs
    while run:
        string = run.data.glyphs
        yield from (info.glyph for info in string.glyphs[0 : string.num_glyphs])
        run = run.next


def _shrink(page: Any) -> dict[str, float]:
    """The next size to try for each text that overflows, and can still be made smaller."""
    smaller = {}
    for name, frame in _frames(page._page_box):
        boxes = list(frame.descendants(placeholders=True))
        if (scale := _scale_to_fit(frame, boxes)) == 1:
            continue
        sizes = (box.style["font_size"] for box in boxes if isinstance(box, TextBox))
        if (least := min(sizes, default=frame.style["font_size"])) >= _SMALLEST_PIXELS + 0.01:
            smaller[name] = frame.style["font_size"] * max(scale, _SMALLEST_PIXELS / least)
    return smaller


def _too_long(face: Face, page: Any) -> list[Misprint]:
    return [
        Misprint(face.name, "".join(frame.element.itertext()))
        for _, frame in _frames(page._page_box)
        if _scale_to_fit(frame, list(frame.descendants(placeholders=True))) < 1
    ]


def _frames(box: Any) -> Iterator[tuple[str, Any]]:
    """The boxes made by the `fit` macro. WeasyPrint has no public way to measure a box."""
    for child in getattr(box, "children", ()):
        if child.element is not None and (name := child.element.get("data-fit")):
            yield name, child
        else:
            yield from _frames(child)


def _scale_to_fit(frame: Any, boxes: list[Any]) -> float:
    """An estimate, which is 1 if the text fits. Its height goes as the square of its size."""
    room = float(frame.element.get("data-height")) * _PIXELS_PER_MM
    scales = [sqrt(room / frame.height)] if frame.height > room + _SLACK else []
    scales += [
        box.width / line.width
        for box in boxes
        for line in getattr(box, "children", ())
        if isinstance(line, LineBox) and line.width > box.width + _SLACK
    ]
    return min(_LEAST_STEP, *scales) if scales else 1
