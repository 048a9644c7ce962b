"""Moodle's Aiken: a question, its choices as `A. Io` or `A) Io`, then `ANSWER: B`."""

import re
from collections.abc import Iterator
from string import ascii_uppercase
from typing import Final

from tablee_printables.quizzes.item import QuizItem

#: The choice's words may follow its letter.
_ANSWER: Final = re.compile(
    r"^[ \t]*+(?:ANSWER|R[ÉE]PONSE)[^\S\n]*+:[^\S\n]*+([A-Z](?:[ ,;]++[A-Z])*+)"
    r"(?:[.)](?: .*)?)?[^\S\n]*+$",
    re.IGNORECASE | re.MULTILINE,
)
_NUMBER: Final = re.compile(r"^\d{1,3}[.)] +(?=\D)")
_CHOICE: Final = re.compile(r"([A-Za-z])[.)]\s*(.*)")


def recognises(text: str) -> bool:
    return bool(_ANSWER.search(text) and re.search(r"(?im)^[^\S\n]*+A[.)]", text))


def read(text: str) -> Iterator[QuizItem]:
    """A question whose answer is missing has no right choice, and is left for its owner to mend."""
    start, apart = 0, False
    question: list[str] = []
    choices: dict[str, str] = {}

    def item(right: str = "") -> QuizItem:
        marked = tuple((choice, letter in right.upper()) for letter, choice in choices.items())
        return QuizItem(start, "\n".join(question), marked, skipped=None if choices else "text")

    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        choice = _CHOICE.fullmatch(line)
        if question and (answer := _ANSWER.match(line)):
            yield item(answer[1])
            question, choices = [], {}
        elif question and choice and ascii_uppercase.index(choice[1].upper()) == len(choices):
            choices[choice[1].upper()] = choice[2]
        elif line and question and not (choices or apart):
            question.append(line)
        elif line:
            if question:
                yield item()
            start, question, choices = number, [_NUMBER.sub("", line)], {}
        apart = not line
    if question:
        yield item()
