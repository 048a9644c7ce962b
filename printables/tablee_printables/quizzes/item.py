"""What each format is read into."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

#: Why a question cannot be played. Each is a message under `sheets.skipped`.
Reason = Literal["text", "essay", "matching", "gaps", "picture", "no_answer", "too_many", "kind"]


class QuizItem(Struct, frozen=True):
    #: Where it begins in its file; or its rank, in a format whose lines mean nothing.
    line: int
    question: str
    #: As they were written, each with whether it is right.
    choices: tuple[tuple[str, bool], ...] = ()
    #: Its category or deck, from the widest to the narrowest.
    topic: tuple[str, ...] = ()
    skipped: Reason | None = None


def accepting(answers: Iterable[str]) -> tuple[tuple[str, bool], ...]:
    """The choices of a question that has right answers only."""
    return tuple((answer, True) for answer in answers if answer)
