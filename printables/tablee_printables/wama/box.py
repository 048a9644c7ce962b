"""The box of WAMA. Its played cards are made to be read back from a photo."""

from typing import Final

from qrcode import ERROR_CORRECT_Q

from tablee_events.wama.edition import Ancestor, Descendant, Edition, Family, Reminder, Secret
from tablee_printables.press.art import Collage, Face, Placed, Size, stacked
from tablee_printables.press.parts import PAGE, POKER, Box, Part, Piece, leaflet
from tablee_printables.qr import qr_svg
from tablee_printables.wama import codes

_CODE: Final = Size(*[codes.SIDE + 2 * codes.MARGIN] * 2)


def _parts(edition: Edition) -> list[Part]:
    first = Face("wama/rules.first", PAGE)
    second = Face("wama/rules.second", PAGE, (edition.families,), ("lineages", ""))
    last = max((*edition.ancestor, *edition.descendant, *edition.secret), default=0)
    decks = {
        "branches": [_ancestor(card, edition) for card in edition.ancestors],
        "descendants": [_descendant(card, edition) for card in edition.descendants],
        "objectives": [_secret(card, edition) for card in edition.secrets],
        "reminders": [_reminder(card, n, last + n) for n, card in enumerate(edition.reminders, 1)],
    }
    return [
        leaflet(first, second),
        *(Part(name, "deck", tuple(cards)) for name, cards in decks.items() if cards),
    ]


def _played(deck: str, number: int, edition: Edition, *faces: Face) -> Piece:
    svg = qr_svg(codes.Code(edition.code, number).payload, codes.MARGIN, ERROR_CORRECT_Q)
    left, top = codes.LEFT - codes.MARGIN, codes.TOP - codes.MARGIN
    layers = (*map(Placed, faces), Placed(Face("wama/cards.code", _CODE, (svg,)), left, top))
    return Piece("card", Collage(POKER, layers), Face("wama/cards.back", POKER, (deck,)), number)


def _ancestor(card: Ancestor, edition: Edition) -> Piece:
    family = edition.family.get(card.colour, Family(card.colour, ""))
    return _played(
        "ancestor",
        card.number,
        edition,
        Face("wama/cards.ancestor_ground", POKER, (card.colour, card.shape)),
        Face("wama/cards.family", POKER, (family,), ("lineage", family.name)),
        Face("wama/cards.gender", POKER, (card.gender,)),
        Face("wama/cards.points", POKER, (card.points,)),
        Face("wama/cards.ancestor", POKER, (card,), ("ancestor", card.number)),
    )


def _descendant(card: Descendant, edition: Edition) -> Piece:
    """An edition may give it a colour, a gender or points, like an ancestor."""
    family = card.colour and edition.family.get(card.colour, Family(card.colour, ""))
    ground = Face("wama/cards.descendant_ground", POKER)
    words = Face("wama/cards.descendant", POKER, (card, family), ("descendant", card.number))
    return _played("descendant", card.number, edition, ground, words)


def _secret(card: Secret, edition: Edition) -> Piece:
    words = Face("wama/cards.secret", POKER, (card,), ("objective", card.number))
    return _played("secret", card.number, edition, Face("wama/cards.secret_ground", POKER), words)


def _reminder(card: Reminder, index: int, number: int) -> Piece:
    """Its number is not printed. It only keeps it out of the way when one lost card is replaced."""
    front, back = (
        stacked(
            Face("wama/reminders.ground", POKER, (side,)),
            Face("wama/reminders.side", POKER, (side, text, tip), ("reminder", index)),
        )
        for side, text, tip in (("front", card.front, card.tip), ("back", card.back, ""))
    )
    return Piece("card", front, back, number)


BOX: Final[Box[Edition]] = Box("wama", _parts)
