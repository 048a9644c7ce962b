"""From a box's parts and the options to the sheets, before anything is drawn."""

from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from tablee_printables.press.art import Collage, Face, Placed, Printout, Size, centred
from tablee_printables.press.binding import booklet_leaves, loose_sheets
from tablee_printables.press.cutting import cut_sheets, folded
from tablee_printables.press.options import Options, Wanted
from tablee_printables.press.parts import PAGE, Part, Piece
from tablee_printables.press.tiling import board_tiles
from tablee_printables.press.unprintable import Unprintable

#: The engine's own parts, which come once however many sets there are.
GUIDE: Final = Part("guide", "pages", (), stock="paper")
CALIBRATION: Final = Part("calibration", "pages", (), stock="paper")
_MARK: Final = Size(3.6, 3.6)


class PartSheets(Struct, frozen=True):
    part: Part
    mark: str
    sheets: list[Printout]


class ContentsLine(Struct, frozen=True):
    """A line of the guide."""

    part: Part
    sheets: int
    first_page: int
    last_page: int


class Plan(Struct, frozen=True):
    options: Options
    sections: list[PartSheets]

    @property
    def sheets(self) -> int:
        return sum(len(section.sheets) for section in self.sections)

    def sheets_for(self, sets: int) -> int:
        """What so many copies of a lone set would take, without laying them all out."""
        own = (GUIDE, CALIBRATION)
        return sum(len(s.sheets) * (1 if s.part in own else sets) for s in self.sections)

    @property
    def two_sided(self) -> bool:
        return any(sheet.back for section in self.sections for sheet in section.sheets)

    def pages(self) -> list[tuple[PartSheets, list[Collage]]]:
        """If any sheet has a back, all get one, so that the file prints in one go."""
        two_sided = self.two_sided
        return [
            (section, [page for sheet in section.sheets for page in _sides(sheet, two_sided)])
            for section in self.sections
        ]


def plan(parts: list[Part], options: Options) -> Plan:
    chosen = _choose(parts, options)
    sections = [PartSheets(CALIBRATION, "", [_calibration(options)])] * (CALIBRATION in chosen)
    sections += [
        PartSheets(part, mark, _lay_out(part, mark, options))
        for mark in options.marks
        for part in chosen
        if part.pieces
    ]
    if GUIDE in chosen:
        # Alone, it is the first page of the whole game.
        described = sections or plan(parts, replace(options, parts=(), cards="")).sections[1:]
        sections.insert(0, PartSheets(GUIDE, "", _guide(Plan(options, described))))
    if not sections:
        raise Unprintable("print_nothing")
    return Plan(options, sections)


def usual_parts(parts: list[Part], options: Options) -> list[str]:
    """The whole game, unless cards are named. One-sided printing needs no calibration."""
    if options.wanted:
        return [part.name for part in parts if part.layout == "deck"]
    own = [GUIDE, CALIBRATION] if options.duplex else [GUIDE]
    return [part.name for part in own + parts]


def _choose(parts: list[Part], options: Options) -> list[Part]:
    names = set(options.parts or usual_parts(parts, options))
    parts = [GUIDE, CALIBRATION, *parts]
    known = [part.name for part in parts] + ["cards"]
    if unknown := names.difference(known):
        raise Unprintable("print_part", name=min(unknown)[:40], known=", ".join(known))
    chosen = [p for p in parts if p.name in names or (p.layout == "deck" and "cards" in names)]
    return _only(options.wanted, chosen) if options.wanted else chosen


def _only(wanted: set[Wanted], parts: list[Part]) -> list[Part]:
    """A piece with no number, such as a board, stays."""
    missing, kept = set(wanted), []
    for part in parts:
        pieces, codes = [], set()
        for piece in part.pieces:
            # A code names one card, however many copies of it the deck has.
            cards = (str(piece.number), "" if piece.code in codes else piece.code)
            codes.add(piece.code)
            names = wanted & {Wanted(deck, card) for deck in ("", part.name) for card in cards}
            missing -= names
            if names or piece.number is None:
                pieces.append(piece)
        kept.append(replace(part, pieces=tuple(pieces)))
    if missing:
        deck, card = min(missing, key=lambda one: (len(one.card), one))
        raise Unprintable("print_card", number=f"{deck[:20]}:{card}" if deck else card)
    return kept


def _lay_out(part: Part, mark: str, options: Options) -> list[Printout]:
    words = (part.name, "money" if part.money else part.stock, mark)
    pieces = [_marked(piece, mark) for piece in part.pieces]
    fronts = [piece.front for piece in pieces]
    match part.layout:
        case "pages":
            return loose_sheets(fronts, options)
        case "board":
            return [Printout(tile) for one in fronts for tile in board_tiles(one, options, words)]
        case "booklet":
            return cut_sheets(booklet_leaves(fronts, options), replace(options, bleed=False), words)
        case "deck" if options.sides == "fold":
            return cut_sheets([folded(piece) for piece in pieces], options, words)
        case _:
            return cut_sheets(pieces, options, words)


def _marked(piece: Piece, mark: str) -> Piece:
    """With its set's letter in the bottom right corner, which every design keeps free."""
    if not mark:
        return piece
    size = piece.front.size
    inset = min(3.2, min(size) / 20)
    x, y = size.width - _MARK.width - inset, size.height - _MARK.height - inset
    letter = Placed(Face("furniture.mark", _MARK, (mark,)), x, y)
    return replace(piece, front=Collage(size, (Placed(piece.front), letter)))


def _calibration(options: Options) -> Printout:
    front = centred(Face("calibration.front", PAGE), options.page)
    back = centred(Face("calibration.back", PAGE), options.page)
    back = replace(back, x=back.x + options.offset_x, y=back.y + options.offset_y)
    return Printout(
        Collage(options.page, (front,)), Collage(options.page, (back,)) if options.duplex else None
    )


def _guide(rest: Plan) -> list[Printout]:
    """It lists the first set, which the others follow in the same order."""
    entries, done = [], 2 if rest.two_sided else 1
    for section, pages in rest.pages():
        if section.mark in ("", rest.options.marks[0]):
            entries.append(
                ContentsLine(section.part, len(section.sheets), done + 1, done + len(pages))
            )
        done += len(pages)
    arguments = (tuple(entries), rest.sheets + 1, rest.two_sided)
    return loose_sheets([Face("guide.page", PAGE, arguments)], rest.options)


def _sides(sheet: Printout, two_sided: bool) -> list[Collage]:
    if not two_sided:
        return [sheet.front]
    size = sheet.front.size
    blank = Collage(size, (centred(Face("furniture.blank", Size(120, 6)), size),))
    return [sheet.front, sheet.back or blank]
