"""What an edition of Al Masjid holds."""

from functools import cached_property
from typing import Final, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from tablee_events.board import Band
from tablee_events.board_edition import BoardCard, BoardEdition, BoardSquare, Figures
from tablee_events.editions import Quiz

SquareKind = Literal["start", "place", "foi", "destin", "visit", "itikaf", "reward", "go_to_itikaf"]
Effect = Literal[
    "receive", "pay", "give", "give_each", "receive_each",
    "advance", "forward", "back", "itikaf", "nothing",
]  # fmt: skip
_PICTURES: Final = {
    "start": "1F6A9", "place": "1F54C", "foi": "1F31F", "destin": "1F4DC",
    "visit": "1F9ED", "itikaf": "1F54C", "reward": "1F381", "go_to_itikaf": "1F6AA",
}  # fmt: skip


class Square(BoardSquare, frozen=True):
    kind: SquareKind
    #: What a visit costs. If it is missing, the first visitor is asked.
    amount: int | None = None
    description: str = ""
    reference: str = ""
    picture: str = ""

    @property
    def illustration(self) -> str:
        """Its picture, or else the usual one of its kind."""
        return self.picture or _PICTURES[self.kind]


class Deed(Struct, frozen=True):
    number: int
    square: int
    name: str
    colour: Band
    #: Either may be missing: the first player to land there is asked.
    price: int | None = None
    donation: int | None = None
    #: Whether the Qur'an mentions the place explicitly or implicitly.
    mention: Literal["M-E", "M-I"] | None = None
    arabic: str = ""
    group: str = ""
    reference: str = ""
    description: str = ""
    picture: str = ""


class Card(BoardCard, frozen=True):
    effect: Effect
    #: A question or a recitation: the effect applies only if the table is satisfied.
    challenge: bool = False
    answer: str = ""
    reference: str = ""
    picture: str = ""


class Edition(BoardEdition, Quiz, frozen=True):
    squares: tuple[Square, ...]
    deeds: tuple[Deed, ...]
    foi: tuple[Card, ...]
    destin: tuple[Card, ...]

    @cached_property
    def deed_at(self) -> dict[int, Deed]:
        return {deed.square: deed for deed in self.deeds}

    @cached_property
    def groups(self) -> dict[Band, tuple[int, ...]]:
        """The squares of each colour."""
        colours = (deed.colour for deed in self.deeds)
        return {c: tuple(deed.square for deed in self.deeds if deed.colour == c) for c in colours}

    @cached_property
    def decks(self) -> dict[str, dict[int, Card]]:
        named = {"foi": self.foi, "destin": self.destin}
        return {name: {card.number: card for card in cards} for name, cards in named.items()}

    @property
    def quizzed(self) -> tuple[str, ...]:
        return tuple(card.text for card in (*self.foi, *self.destin) if card.answer)

    def without_answers(self, mask: str) -> Self:
        def masked(deck: tuple[Card, ...]) -> tuple[Card, ...]:
            return tuple(replace(card, answer=mask) if card.answer else card for card in deck)

        return replace(self, foi=masked(self.foi), destin=masked(self.destin))

    def figures(self, square: int) -> Figures:
        if deed := self.deed_at.get(square):
            return {"price": deed.price, "rent": deed.donation}
        is_visit = square < len(self.squares) and self.squares[square].kind == "visit"
        return {"price": self.squares[square].amount} if is_visit else {}

    def with_figures(self, square: int, price: int | None, rent: int | None) -> Self:
        if square not in self.deed_at:
            squares = list(self.squares)
            squares[square] = replace(squares[square], amount=price)
            return replace(self, squares=tuple(squares))
        new = replace(self.deed_at[square], price=price, donation=rent)
        return replace(self, deeds=tuple((self.deed_at | {square: new}).values()))
