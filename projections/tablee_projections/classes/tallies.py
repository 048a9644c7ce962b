"""What a class keeps of its games on paper. Pupils are known here by their numbers alone."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import Final, NamedTuple, Self

from msgspec import Struct, field
from msgspec.structs import replace

#: What is written for a question that has no number.
UNNUMBERED: Final = "x"


class Question(NamedTuple):
    """One of an edition's, as sheets and reports know it."""

    number: int
    question: str
    answer: str
    reference: str = ""
    topic: str = ""
    book: int | None = None


class Answer(Struct, frozen=True):
    """A pupil's answer. It keeps the question's words, which outlive any change to the edition."""

    pupil: int = field(name="seat")
    correct: bool
    #: All empty for a question from the published box.
    question: str = ""
    answer: str = ""
    reference: str = ""
    topic: str = ""
    book: int | None = None
    #: What stands for the question on a sheet. Format 1 did not keep it.
    written: str = ""

    @classmethod
    def to(cls, question: Question | None, pupil: int, *, correct: bool) -> Self:
        if question is None:
            return cls(pupil, correct, written=UNNUMBERED)
        return cls(pupil, correct, *question[1:], str(question.number))


class Tally(Struct, frozen=True):
    """The sheet of one game played with no device."""

    table: int
    day: date
    answers: tuple[Answer, ...] = field(default=(), name="verdicts")
    #: By pupil.
    families: dict[int, int] = {}
    #: Who played, and what. Format 1 did not say, so its sheets count no game until saved again.
    pupils: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    game: str = ""
    edition: str | None = None
    #: It counts for nothing, and can be brought back.
    dropped: bool = False
    #: Goes up with each correction.
    revision: int = 0

    @property
    def named(self) -> frozenset[int]:
        """Every pupil who is on it."""
        return frozenset((*self.pupils, *self.families, *(one.pupil for one in self.answers)))

    def written(self, pupil: int, *, correct: bool) -> str:
        """One cell of the sheet."""
        cell = (one for one in self.answers if (one.pupil, one.correct) == (pupil, correct))
        return " ".join(one.written for one in cell)

    def without(self, pupil: int) -> Self:
        return replace(
            self,
            answers=tuple(one for one in self.answers if one.pupil != pupil),
            families={other: count for other, count in self.families.items() if other != pupil},
            pupils=tuple(other for other in self.pupils if other != pupil),
            winners=tuple(other for other in self.winners if other != pupil),
        )

    def numbered(self, questions: Iterable[Question]) -> Self:
        """Finds each number that is missing. A question that has left the edition gets `x1`."""
        numbers = {(q.question, q.answer): str(q.number) for q in questions}
        numbers["", ""] = UNNUMBERED
        for rank, one in enumerate(self.answers, 1):
            numbers.setdefault((one.question, one.answer), f"{UNNUMBERED}{rank}")
        answers = (
            replace(one, written=one.written or numbers[one.question, one.answer])
            for one in self.answers
        )
        return replace(self, answers=tuple(answers))


class Group(Struct, frozen=True):
    """Pupils who sit together at a game, or who did."""

    table: int
    pupils: tuple[int, ...]
    game: str
    edition: str | None
    absent: tuple[int, ...] = ()
    #: When someone came or went, or it was given another game.
    until: datetime | None = None
    #: It did not last long enough for a game.
    brief: bool = False

    @property
    def key(self) -> tuple[object, ...]:
        """What makes it one group, whenever it was."""
        return self.table, self.pupils, self.absent, self.game, self.edition
