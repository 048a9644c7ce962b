"""The box of Al Masjid, in the rulebook's numbers."""

from typing import Final

from tablee_events.al_masjid.edition import Card, Deed, Edition
from tablee_events.al_masjid.sums import BRICKS, SUMS
from tablee_printables.press.art import Face, Size, scaled, stacked
from tablee_printables.press.parts import PAGE, PAWN, POKER, Box, Part, Piece
from tablee_printables.press.track import MIDDLE, track_board

COLOURS: Final = ("red", "blue", "green", "yellow", "purple", "orange")
#: How many notes there are of each value.
NOTES: Final = {500: 15, 100: 40, 50: 40, 20: 40, 10: 40}
_NOTE: Final = Size(63, 33)
#: The bricks stand side by side on the support, under the dome.
_MOSQUE: Final = (
    ("dome", Size(45, 30), 1),
    ("brick", Size(15, 20), BRICKS),
    ("support", Size(45, 13), 1),
)
#: So that a whole mosque, 36 mm wide, stands within one square of the board.
_MOSQUE_SCALE: Final = 0.8


def _parts(edition: Edition) -> list[Part]:
    rules = (Face(f"al-masjid/rules.{page}", PAGE, (SUMS,)) for page in ("first", "second"))
    return [
        Part("rules", "pages", tuple(Piece("page", page) for page in rules), stock="paper"),
        Part("board", "board", (_board(edition),)),
        Part("deeds", "deck", tuple(map(_deed, edition.deeds))),
        Part("foi", "deck", tuple(_card("foi", card) for card in edition.foi)),
        Part("destin", "deck", tuple(_card("destin", card) for card in edition.destin)),
        Part("pawns", "tokens", tuple(map(_pawn, COLOURS))),
        Part("mosques", "tokens", _mosques()),
        Part("money", "tokens", _notes(), stock="paper", money=True),
    ]


def _board(edition: Edition) -> Piece:
    def square(number: int, size: Size, corner: bool) -> Face:
        shown = edition.squares[number]
        name = ("square", shown.name)
        if deed := edition.deed_at.get(number):
            return Face("al-masjid/board.place", size, (deed,), name)
        return Face(
            f"al-masjid/board.{'corner' if corner else 'square'}", size, (shown, SUMS), name
        )

    middle = Face("al-masjid/board.middle", MIDDLE)
    return Piece("board", track_board(len(edition.squares), square, middle))


def _deed(deed: Deed) -> Piece:
    front = stacked(
        Face("al-masjid/cards.deed_ground", POKER, (deed.colour,)),
        Face("al-masjid/cards.deed", POKER, (deed,), ("deed", deed.number)),
    )
    back = Face("al-masjid/cards.back", POKER, ("deed",))
    return Piece("card", front, back, deed.number, label=deed.name)


def _card(deck: str, card: Card) -> Piece:
    front = stacked(
        Face("al-masjid/cards.card_ground", POKER, (deck,)),
        Face("al-masjid/cards.card", POKER, (deck, card), (deck, card.number)),
    )
    return Piece("card", front, Face("al-masjid/cards.back", POKER, (deck,)), card.number)


def _pawn(colour: str) -> Piece:
    return Piece("pawn", Face("al-masjid/tokens.pawn", PAWN, (colour,)))


def _mosques() -> tuple[Piece, ...]:
    return tuple(
        Piece(kind, scaled(Face(f"al-masjid/tokens.{kind}", size, (colour,)), _MOSQUE_SCALE))
        for kind, size, count in _MOSQUE
        for colour in COLOURS
        for _ in range(count)
    )


def _notes() -> tuple[Piece, ...]:
    faces = {value: Face("al-masjid/tokens.note", _NOTE, (value,)) for value in NOTES}
    return tuple(
        Piece("note", face, face) for value, face in faces.items() for _ in range(NOTES[value])
    )


BOX: Final[Box[Edition]] = Box("al-masjid", _parts)
