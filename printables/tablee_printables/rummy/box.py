"""The box of Frustration Rummy: the board and its markers, reminders, and the decks."""

from typing import Final

from tablee_events.rummy.cards import DECK, JOKER, SUITS, Card, rank_of, suit_of
from tablee_events.rummy.edition import HAND, Edition, Step
from tablee_printables.press.art import Collage, Face, Placed, Size, stacked
from tablee_printables.press.choices import BoxChoice, Pick
from tablee_printables.press.parts import PAGE, PAWN, POKER, Box, Part, Piece, leaflet
from tablee_projections.rummy.examples import example_of

COLOURS: Final = ("red", "blue", "green", "yellow", "purple", "orange")
_SQUARE: Final = Size(85, 58)
#: An even number, so that the seam between two sheets falls between squares.
_COLUMNS: Final = 4
_MARGIN: Final = 6
#: A reminder card has room for so many lines, each of which names two kinds of meld at most.
_REMINDER_LINES: Final = 14


def _parts(edition: Edition, decks: tuple[str]) -> list[Part]:
    cards = list(DECK.elements()) * int(decks[0])
    markers = (Piece("pawn", Face("rummy/board.marker", PAWN, (colour,))) for colour in COLOURS)
    return [
        leaflet(Face("rummy/rules.page", PAGE, (len(edition.steps), HAND))),
        Part("board", "board", (Piece("board", _board(edition.steps)),)),
        Part("pawns", "tokens", tuple(markers)),
        Part("step_cards", "deck", _reminders(edition.steps)),
        Part("decks", "deck", tuple(_card(card, n) for n, card in enumerate(cards, 1))),
    ]


def _board(steps: tuple[Step, ...]) -> Collage:
    """A path that winds from row to row, from the title to the finish."""
    corners = []
    for index in range(len(steps) + 2):
        row, column = divmod(index, _COLUMNS)
        column = _COLUMNS - 1 - column if row % 2 else column
        corners.append((_MARGIN + column * _SQUARE.width, _MARGIN + row * _SQUARE.height))
    size = Size(2 * _MARGIN + _COLUMNS * _SQUARE.width, corners[-1][1] + _SQUARE.height + _MARGIN)
    squares = [
        Face("rummy/board.title", _SQUARE),
        *(Face("rummy/board.step", _SQUARE, (s, example_of(s)), ("step", s.number)) for s in steps),
        Face("rummy/board.finish", _SQUARE),
    ]
    ground = Placed(Face("rummy/board.ground", size))
    path = (Placed(square, x, y) for square, (x, y) in zip(squares, corners, strict=True))
    arrows = Placed(Face("rummy/board.arrows", size, (tuple(corners[1:]), _SQUARE)))
    return Collage(size, (ground, *path, arrows))


def _reminders(steps: tuple[Step, ...]) -> tuple[Piece, ...]:
    """For each player, as many cards as it takes to list the steps."""
    listed = _REMINDER_LINES // (2 if any(len(step.groups) > 2 for step in steps) else 1)
    fronts = [
        Face("rummy/reminders.steps", POKER, (steps[n : n + listed],), ("step", n + 1))
        for n in range(0, len(steps), listed)
    ]
    back = Face("rummy/reminders.turn", POKER)
    return tuple(Piece("card", face, back, n) for n, face in enumerate(fronts * len(COLOURS), 1))


def _card(card: Card, number: int) -> Piece:
    if card == JOKER:
        face, label = Face("rummy/cards.joker", POKER), "Joker"
    else:
        face = Face("rummy/cards.card", POKER, (rank_of(card), suit_of(card)))
        label = f"{rank_of(card)} {SUITS[suit_of(card)]}"
    front = stacked(Face("rummy/cards.ground", POKER), face)
    return Piece("card", front, Face("rummy/cards.back", POKER), number, card, label)


def _choices(edition: Edition) -> list[BoxChoice]:
    return [BoxChoice("decks", (Pick("2"), Pick("3")))]


BOX: Final = Box("rummy", _parts, _choices)
