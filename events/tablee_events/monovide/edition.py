"""What an edition of Monovide holds. Sums are in sestertii."""

from collections.abc import Collection
from functools import cached_property
from hashlib import sha256
from typing import Final, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from tablee_events.board import Band
from tablee_events.board_edition import BoardCard, BoardEdition, BoardSquare, Figures
from tablee_events.editions import Quiz

BOOKS: Final = 15

SquareKind = Literal[
    "initium", "title", "fortuna", "inferi", "templum", "in_inferos", "bibliotheca", "marsupium",
]  # fmt: skip
_PICTURES: Final = {
    "initium": "1F305", "title": "1F3DB", "fortuna": "1F3B2", "inferi": "1F525",
    "templum": "1F3DB", "in_inferos": "1F480", "bibliotheca": "1F4DC", "marsupium": "1F45B",
}  # fmt: skip
Effect = Literal[
    "receive", "pay", "pay_per_domus", "advance", "forward", "back",
    "inferi", "exit_card", "take_place", "nothing",
]  # fmt: skip


class Square(BoardSquare, frozen=True):
    kind: SquareKind
    picture: str = ""

    @property
    def illustration(self) -> str:
        """Its picture, or else the usual one of its kind."""
        return self.picture or _PICTURES[self.kind]


class Title(Struct, frozen=True):
    number: int
    square: int
    name: str
    kind: Literal["land", "town"]
    colour: Band
    #: The price and the rent may be missing: the first player to land there is asked.
    price: int | None = None
    #: A town's rent counts once for each town that its owner holds.
    rent: int | None = None
    description: str = ""
    reference: str = ""
    picture: str = ""


class Card(BoardCard, frozen=True):
    effect: Effect
    reference: str = ""
    picture: str = ""


class Question(Struct, frozen=True):
    number: int
    question: str
    answer: str
    wrong: tuple[str, ...] = ()
    #: The book of the Metamorphoses; none for Ovid's life.
    book: int | None = None
    reference: str = ""
    #: Free text, such as a chapter.
    topic: str = ""
    #: The other right answers. Giving any one is enough.
    also: tuple[str, ...] = ()
    #: Where choices speak of each other, as "A and B" does: their indexes in `choices`, in the
    #: order that they must keep. With none, they are shuffled.
    order: tuple[int, ...] = ()

    @property
    def right(self) -> tuple[str, ...]:
        return (self.answer, *self.also)

    @property
    def solution(self) -> str:
        """All its right answers, as one text."""
        return " / ".join(self.right)

    @property
    def choices(self) -> tuple[str, ...]:
        """The right ones come first. With no wrong answer, there is nothing to choose from."""
        return (*self.right, *self.wrong) if self.wrong else (self.answer,)

    @property
    def listed(self) -> tuple[str, ...]:
        """To print or read out. Shuffled by their texts alone: always the same, and no clue."""
        if not self.wrong:
            return ()
        if self.order:
            return tuple(self.choices[index] for index in self.order)
        lots = {one: sha256((self.question + one).encode()).digest() for one in self.choices}
        return tuple(sorted(lots, key=lots.__getitem__))


class Edition(BoardEdition, Quiz, frozen=True):
    squares: tuple[Square, ...]
    titles: tuple[Title, ...]
    fortuna: tuple[Card, ...]
    questions: tuple[Question, ...]

    @cached_property
    def title_at(self) -> dict[int, Title]:
        return {title.square: title for title in self.titles}

    @cached_property
    def card(self) -> dict[int, Card]:
        return {card.number: card for card in self.fortuna}

    @property
    def decks(self) -> dict[str, dict[int, Card]]:
        return {"fortuna": self.card}

    @cached_property
    def question(self) -> dict[int, Question]:
        return {question.number: question for question in self.questions}

    @cached_property
    def places(self) -> list[str]:
        """A pawn that stops at the Inferi only visits."""
        return ["SALUTATIO" if s.kind == "inferi" else s.name for s in self.squares]

    @cached_property
    def topics(self) -> list[str]:
        """In the order of their first questions. The empty one is for questions that have none."""
        return list(dict.fromkeys(question.topic for question in self.questions))

    def questions_on(self, books: Collection[int], topics: Collection[str] = ()) -> list[int]:
        """Their numbers. Book 0 is Ovid's life. No book, or no topic, means every one."""
        return [
            q.number
            for q in self.questions
            if (not books or (q.book or 0) in books) and (not topics or q.topic in topics)
        ]

    @property
    def quizzed(self) -> tuple[str, ...]:
        return tuple(question.question for question in self.questions)

    def without_answers(self, mask: str) -> Self:
        masked = (
            replace(
                q,
                answer=mask,
                also=(mask,) * len(q.also),
                wrong=(mask,) * len(q.wrong),
                reference="",
            )
            for q in self.questions
        )
        return replace(self, questions=tuple(masked))

    def figures(self, square: int) -> Figures:
        if title := self.title_at.get(square):
            return {"price": title.price, "rent": title.rent}
        return {}

    def with_figures(self, square: int, price: int | None, rent: int | None) -> Self:
        new = replace(self.title_at[square], price=price, rent=rent)
        return replace(self, titles=tuple((self.title_at | {square: new}).values()))
