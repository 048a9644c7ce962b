"""What the print shop makes: a game's PDF, pictures of its sheets, and a table's poster."""

import io
from functools import lru_cache
from itertools import chain
from typing import Any, Final

import pypdfium2
from msgspec import Struct

from tablee_printables.press.art import (
    UNNAMED,
    Art,
    Collage,
    Face,
    Placed,
    Rect,
    Size,
    centred,
    faces_in,
    stacked,
)
from tablee_printables.press.markup import Renderer
from tablee_printables.press.options import Options
from tablee_printables.press.parts import PAGE, POKER, Box, Part
from tablee_printables.press.pdf import Progress, proofread, write_pdf
from tablee_printables.press.plan import PartSheets, Plan, plan
from tablee_printables.press.unprintable import Unprintable, summary
from tablee_printables.qr import qr_svg

_PREVIEW_PIXELS: Final = 900
#: A deck is pictured so many cards at a time, side by side.
STRIP: Final = 18
_CARD_PIXELS: Final = 252


class Order(Struct, frozen=True):
    box: Box[Any]
    edition: Any
    options: Options
    #: The edition's uploaded pictures, each with its hash.
    pictures: tuple[tuple[str, bytes], ...] = ()

    def renderer(self) -> Renderer:
        return Renderer(self.box.game, self.options, dict(self.pictures))

    def parts(self) -> list[Part]:
        return list(_parts(self.box, self.edition, self.options.choose))

    def plan(self) -> Plan:
        return plan(self.parts(), self.options)


@lru_cache(maxsize=4)
def _parts(box: Box[Any], edition: Any, choose: tuple[str, ...]) -> list[Part]:
    return box.chosen_parts(edition, choose)


class Poster(Struct, frozen=True):
    #: Of the print templates: its game's, or `plain`.
    folder: str
    title: str
    link: str
    #: What to type instead of scanning: the server's address, then the table's short code.
    address: str
    code: str
    #: Whether phones must join the server's own network first.
    on_wifi: bool
    options: Options


def print_game(order: Order, progress: Progress | None = None) -> bytes:
    renderer = order.renderer()
    pages: list[Collage] = []
    bookmarks = {}
    for section, sides in order.plan().pages():
        name = renderer.say(f"print.part.{section.part.name}")
        bookmarks[len(pages)] = f"{name} {section.mark}".strip()
        pages += sides
    return write_pdf(
        pages, renderer, renderer.say(f"print.{order.box.game}.title"), bookmarks, progress
    )


def preview_game(order: Order) -> dict[str, bytes]:
    """A JPEG for each part, and under `<part>-back` for the other side of its first sheet."""
    pages: dict[str, Collage] = {}
    for section in reversed(order.plan().sections):
        pages[section.part.name] = _sample(section)
        if back := section.sheets[0].back:
            pages[f"{section.part.name}-back"] = back
    pdf = write_pdf(list(pages.values()), order.renderer(), order.box.game, preview=True)
    return dict(zip(pages, map(_photograph, pypdfium2.PdfDocument(pdf)), strict=True))


def preview_strip(order: Order, deck: str, strip: int) -> bytes | None:
    """A JPEG of some of a deck's distinct cards. Strips are numbered from 0."""
    pieces = [p for part in order.parts() if part.name == deck for p in part.distinct]
    fronts = [piece.front for piece in pieces[strip * STRIP :][:STRIP] if piece.number is not None]
    if not fronts:
        return None
    corners = [Rect.at(n * POKER.width, 0, POKER) for n in range(len(fronts))]
    placed = (Placed(art, at.left, window=at) for art, at in zip(fronts, corners, strict=True))
    page = Collage(Size(corners[-1].right, POKER.height), tuple(placed))
    pdf = write_pdf([page], order.renderer(), order.box.game, preview=True)
    return _photograph(pypdfium2.PdfDocument(pdf)[0], len(fronts) * _CARD_PIXELS)


def preview_piece(
    game: str, art: Art, options: Options, pictures: tuple[tuple[str, bytes], ...]
) -> tuple[bytes, list[Unprintable]]:
    """A JPEG of one card or square, and what is wrong with it, for whoever is writing it."""
    renderer = Renderer(game, options, dict(pictures))
    pdf = write_pdf([stacked(art)], renderer, game, preview=True)
    found = proofread([face for face in faces_in(art) if face.name != UNNAMED], renderer)
    return _photograph(pypdfium2.PdfDocument(pdf)[0]), summary(chain(*found.values()))


def print_poster(poster: Poster) -> bytes:
    paper = poster.options.page
    arguments = (poster.title, qr_svg(poster.link), poster.address, poster.code, poster.on_wifi)
    page = Collage(paper, (centred(Face("poster.page", PAGE, arguments), paper),))
    return write_pdf([page], Renderer(poster.folder, poster.options), poster.title)


def _sample(section: PartSheets) -> Collage:
    """The first sheet, but a board is shown assembled."""
    if section.part.layout != "board":
        return section.sheets[0].front
    return stacked(section.part.pieces[0].front)


def _photograph(page: pypdfium2.PdfPage, pixels: int = _PREVIEW_PIXELS) -> bytes:
    picture = io.BytesIO()
    page.render(pixels / page.get_width()).to_pil().save(picture, "JPEG", quality=82)
    return picture.getvalue()
