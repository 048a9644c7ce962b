"""The box of Al Masjid, in the rulebook's numbers."""

from collections import Counter
from typing import Final

from tablee_events.al_masjid.edition import Card, Deed, Edition
from tablee_events.al_masjid.sums import BRICKS, SUMS
from tablee_printables.press.art import Face, Size, scaled, stacked
from tablee_printables.press.parts import PAGE, PAWN, POKER, Box, Part, Piece, leaflet
from tablee_printables.press.track import track_board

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
    board = track_board("al-masjid", edition.squares, edition.deed_at, SUMS)
    pawns = (Piece("pawn", Face("al-masjid/tokens.pawn", PAWN, (colour,))) for colour in COLOURS)
    notes = map(_note, Counter(NOTES).elements())
    return [
        leaflet(*rules),
        Part("board", "board", (Piece("board", board),)),
        Part("deeds", "deck", tuple(map(_deed, edition.deeds))),
        Part("foi", "deck", tuple(_card("foi", card) for card in edition.foi)),
        Part("destin", "deck", tuple(_card("destin", card) for card in edition.destin)),
        Part("pawns", "tokens", tuple(pawns)),
        Part("mosques", "tokens", _mosques()),
        Part("money", "tokens", tuple(notes), stock="paper", money=True),
    ]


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


def _mosques() -> tuple[Piece, ...]:
    return tuple(
        Piece(kind, scaled(Face(f"al-masjid/tokens.{kind}", size, (colour,)), _MOSQUE_SCALE))
        for kind, size, count in _MOSQUE
        for colour in COLOURS
        for _ in range(count)
    )


def _note(value: int) -> Piece:
    face = Face("al-masjid/tokens.note", _NOTE, (value,))
    return Piece("note", face, face)


BOX: Final[Box[Edition]] = Box("al-masjid", _parts)
