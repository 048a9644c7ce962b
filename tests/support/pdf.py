"""Measuring a PDF with PDFium, which shares no code with what wrote it. Lengths are millimetres."""

import ctypes
import re
from dataclasses import dataclass
from functools import cache, cached_property

import pypdfium2 as pdfium
from pypdfium2 import raw

from tablee_printables.orders import Order, print_game
from tablee_printables.press.art import Rect
from tablee_printables.press.options import Options
from tablee_server.registry import BOXES, LAYOUTS

MM = 25.4 / 72


@cache
def printed(game, edition=None, **options):
    return Printed(
        print_game(Order(BOXES[game], edition or LAYOUTS[game].ours(), Options(**options)))
    )


def squeezed(text):
    """Where lines break is not the tests' business."""
    return re.sub(r"[\s\x02\ufffe-]", "", text)


def holds(outer, inner):
    return all(outer[n] <= inner[n] and inner[n + 2] <= outer[n + 2] for n in (0, 1))


class Printed:
    def __init__(self, content):
        self.content = content
        self.document = pdfium.PdfDocument(content)
        self.pages = [Page(page) for page in self.document]

    @cached_property
    def sections(self):
        """The pages under each bookmark."""
        starts = {mark.get_title(): mark.get_dest().get_index() for mark in self.document.get_toc()}
        ends = [*list(starts.values())[1:], len(self.pages)]
        return {
            name: self.pages[starts[name] : end] for name, end in zip(starts, ends, strict=True)
        }

    @property
    def text(self):
        return "".join(page.text for page in self.pages)


@dataclass
class Letter:
    character: str
    rect: Rect
    points: float


@dataclass
class Stamp:
    """A form on a sheet, and the window through which it shows if that hides any of it."""

    page: "Page"
    rect: Rect | None
    matrix: pdfium.PdfMatrix

    def point(self, x, y):
        """Where a point of the design, measured from its top left corner, is on the page."""
        across, up = self.matrix.on_point(x, y)
        return across * MM, self.page.size[1] - up * MM

    @property
    def size(self):
        return round(self.rect.right - self.rect.left, 1), round(
            self.rect.bottom - self.rect.top, 1
        )

    @cached_property
    def letters(self):
        return [letter for letter in self.page.letters if holds(self.rect, letter.rect)]

    @property
    def text(self):
        return squeezed("".join(letter.character for letter in self.letters))

    @property
    def number(self):
        """The largest figures."""
        digits = [letter for letter in self.letters if letter.character.isdigit()]
        largest = max(digit.points for digit in digits)
        return int("".join(digit.character for digit in digits if digit.points == largest))


class Page:
    def __init__(self, page):
        self.page = page
        self.size = tuple(length * MM for length in page.get_size())

    def _rect(self, left, bottom, right, top):
        return Rect(left * MM, self.size[1] - top * MM, right * MM, self.size[1] - bottom * MM)

    @cached_property
    def text(self):
        return squeezed(self.page.get_textpage().get_text_range())

    @cached_property
    def letters(self):
        text = self.page.get_textpage()
        found = []
        for index in range(text.count_chars()):
            character = chr(raw.FPDFText_GetUnicode(text, index))
            if not character.isspace():
                matrix = raw.FS_MATRIX()
                raw.FPDFText_GetMatrix(text, index, matrix)
                points = raw.FPDFText_GetFontSize(text, index) * abs(complex(matrix.a, matrix.b))
                found.append(
                    Letter(character, self._rect(*text.get_charbox(index)), round(points, 2))
                )
        return found

    @cached_property
    def stamps(self):
        found = []
        for form in self.page.get_objects([raw.FPDF_PAGEOBJ_FORM], max_depth=1):
            clip, window = raw.FPDFPageObj_GetClipPath(form), None
            if raw.FPDFClipPath_CountPaths(clip) > 0:
                xs, ys = zip(*(_point(clip, n) for n in range(4)), strict=True)
                window = self._rect(min(xs), min(ys), max(xs), max(ys))
            found.append(Stamp(self, window, form.get_matrix()))
        return found

    @property
    def cards(self):
        """The pieces to cut out, whose ground runs past their window."""
        return [stamp for stamp in self.stamps if stamp.rect]

    @cached_property
    def cuts(self):
        """Where the crop marks say to cut: across the page, then down it."""
        paths = self.page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1)
        marks = [self._rect(*path.get_bounds()) for path in paths]
        xs = {round((m.left + m.right) / 2, 2) for m in marks if m.right - m.left < 1}
        ys = {round((m.top + m.bottom) / 2, 2) for m in marks if m.bottom - m.top < 1}
        return sorted(xs), sorted(ys)

    def picture(self, per_mm):
        return self.page.render(per_mm * MM).to_pil().convert("RGB")


def _point(clip, index):
    x, y = ctypes.c_float(), ctypes.c_float()
    raw.FPDFPathSegment_GetPoint(raw.FPDFClipPath_GetPathSegment(clip, 0, index), x, y)
    return x.value, y.value
