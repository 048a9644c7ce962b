"""The box of 7 familles: the families that one chooses, and the rules."""

from textwrap import wrap
from typing import Final

from tablee_events.familles.edition import Card, Edition, Family
from tablee_printables.press.art import Face, stacked
from tablee_printables.press.choices import BoxChoice, Pick
from tablee_printables.press.parts import PAGE, POKER, Box, Part, Piece, leaflet

#: So many letters fit on a line of the list of members, when it has two columns.
_SHORT_LINE: Final = 15


def _choices(edition: Edition) -> list[BoxChoice]:
    picks = (Pick(str(f.number), f.name, f.domain, f.picture) for f in edition.families)
    return [BoxChoice("families", tuple(picks), several=True)]


def _parts(edition: Edition, families: tuple[str, ...]) -> list[Part]:
    chosen = (edition.family[int(number)] for number in families)
    return [
        leaflet(Face("familles/rules.page", PAGE)),
        Part("families", "deck", tuple(_card(f, card) for f in chosen for card in f.cards)),
    ]


def _is_short(name: str) -> bool:
    lines = wrap(name, _SHORT_LINE, break_long_words=False)
    return len(lines) <= 2 and all(len(line) <= _SHORT_LINE for line in lines)


def _card(family: Family, card: Card) -> Piece:
    columns = 2 if all(_is_short(member.name) for member in family.cards) else 1
    front = stacked(
        Face("familles/cards.ground", POKER, (family.colour,)),
        Face("familles/cards.highlight", POKER, (family.cards.index(card), columns)),
        Face("familles/cards.family", POKER, (family, columns), ("family", family.name)),
        Face("familles/cards.card", POKER, (card,), ("member", card.number)),
    )
    return Piece("card", front, Face("familles/cards.back", POKER), card.number, label=card.name)


BOX: Final = Box("familles", _parts, _choices)
