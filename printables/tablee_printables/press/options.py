"""What someone asks of the printer."""

import re
from collections.abc import Sequence
from string import ascii_uppercase
from typing import Final, Literal, NamedTuple

from msgspec import Struct, field

from tablee_printables.press.art import Size
from tablee_printables.press.unprintable import Unprintable
from tablee_templates.messages import LANGUAGES

Paper = Literal["a4", "letter"]
#: `long` and `short` name the edge on which a duplex printer turns the sheet.
Sides = Literal["long", "short", "fold", "fronts"]
Ink = Literal["colour", "saver"]
Boards = Literal["tiles", "sheet"]

PAPERS: Final[dict[Paper, Size]] = {"a4": Size(210, 297), "letter": Size(215.9, 279.4)}
LARGEST_OFFSET: Final = 5
MOST_SETS: Final = len(ascii_uppercase)
#: Named in one order. No deck has more.
MOST_CARDS: Final = 5_000


class Wanted(NamedTuple):
    """A card to print alone."""

    #: A part's name. With none, it is wanted from every chosen deck.
    deck: str
    #: Its number, or its code.
    card: str


class Options(Struct, frozen=True):
    #: By name; none means the whole game, and `cards` every deck.
    parts: tuple[str, ...] = field(name="part", default=())
    #: The cards to keep in the chosen decks, such as `3, 7-9`, `foi:7` or `7H`; none means all.
    cards: str = ""
    #: Answers to the box's choices, such as `families=1,4`; none means its defaults.
    choose: tuple[str, ...] = ()
    paper: Paper = "a4"
    sides: Sides = "long"
    ink: Ink = "colour"
    boards: Boards = "tiles"
    bleed: bool = False
    #: Millimetres by which the backs move to the right, and down.
    offset_x: float = 0
    offset_y: float = 0
    sets: int = 1
    #: The first set's letter. A lone set has none unless it is given one.
    mark: str = ""
    language: str = LANGUAGES[0]

    def __post_init__(self) -> None:
        if not all(abs(offset) <= LARGEST_OFFSET for offset in (self.offset_x, self.offset_y)):
            raise Unprintable("print_offset", most=LARGEST_OFFSET)
        if self.language not in LANGUAGES:
            raise Unprintable("print_language", known=", ".join(LANGUAGES))
        if not re.fullmatch("[A-Za-z]?", self.mark):
            raise Unprintable("print_mark", mark=self.mark[:20])
        if not 1 <= self.sets <= MOST_SETS:
            raise Unprintable("print_sets", most=MOST_SETS)
        if self.sets > len(self._letters):
            raise Unprintable("print_letters", mark=self.mark.upper(), most=len(self._letters))

    @property
    def page(self) -> Size:
        return PAPERS[self.paper]

    @property
    def duplex(self) -> bool:
        return self.sides in ("long", "short")

    @property
    def marks(self) -> list[str]:
        """One for each set."""
        return list(self._letters[: self.sets]) if self.mark or self.sets > 1 else [""]

    @property
    def wanted(self) -> set[Wanted]:
        named: list[Wanted] = []
        for item in dict.fromkeys(re.findall(r"[^\s,;]+", re.sub(r" ?[-–] ?", "-", self.cards))):
            deck, _, card = item.lower().rpartition(":")
            span = re.fullmatch(r"([0-9]{1,4})(?:-([0-9]{1,4}))?", card)
            if span and int(span[1]) <= int(span[2] or span[1]):
                cards: Sequence[int | str] = range(int(span[1]), int(span[2] or span[1]) + 1)
            elif re.fullmatch(r"[0-9a-z]{1,2}[a-z]", card):
                cards = [card.upper()]
            else:
                raise Unprintable("print_numbers", typed=item[:20])
            if len(named) + len(cards) > MOST_CARDS:
                raise Unprintable("print_many_cards", most=MOST_CARDS)
            named += (Wanted(deck, str(one)) for one in cards)
        return set(named)

    @property
    def _letters(self) -> str:
        return ascii_uppercase[ascii_uppercase.index(self.mark.upper()) :]
