"""Moodle XML: a `quiz` of `question` elements, some of which only name a category."""

import re
from collections.abc import Iterator
from typing import Final
from xml.etree.ElementTree import Element, ParseError, fromstring

from tablee_printables.quizzes import moodle
from tablee_printables.quizzes.item import QuizItem, Reason
from tablee_printables.quizzes.markup import plain
from tablee_printables.spreadsheets.remarks import Location, Unreadable

SIGN: Final = re.compile(r"\A\s*+(?:(?:<!--.*?-->|<(?!!--)[?!][^>]*+>)\s*+)*+<quiz[\s>]", re.DOTALL)
_PLAYED: Final = ("multichoice", "multichoiceset", "truefalse", "shortanswer", "numerical")
_TRUTHS: Final = {"true": True, "vrai": True, "false": False, "faux": False}
_REASONS: Final[dict[str, Reason]] = {
    "description": "text", "essay": "essay", "match": "matching", "matching": "matching",
    "cloze": "gaps", "multianswer": "gaps", "gapselect": "gaps", "ddwtos": "gaps",
}  # fmt: skip


def read(text: str) -> Iterator[QuizItem]:
    topic: tuple[str, ...] = ()
    rank = 0
    try:
        for element in fromstring(text.lstrip()).iterfind("question"):
            if element.get("type") == "category":
                topic = moodle.category(element.findtext("category/text", ""))
            else:
                yield _item(rank := rank + 1, element, topic)
    except (ParseError, ValueError, RecursionError) as error:
        line = error.position[0] if isinstance(error, ParseError) else None
        raise Unreadable(Location(row=line).remark("file.damaged")) from error


def _item(rank: int, element: Element, topic: tuple[str, ...]) -> QuizItem:
    kind = element.get("type", "")
    question = _text(element.find("questiontext")) or _text(element.find("name"))
    if kind not in _PLAYED:
        return QuizItem(rank, question, skipped=_REASONS.get(kind, "kind"))
    # Old exports keep a question's picture beside its text.
    if element.findtext("image", "").strip():
        return QuizItem(rank, question, skipped="picture")
    shown = kind.startswith("multichoice")
    answers = element.findall("answer")
    texts = _choices(element, answers) if shown else _typed(element, answers)
    percents = [float(one.get("fraction", 0)) for one in answers]
    choices = moodle.graded(list(zip(texts, percents, strict=True)), shown=shown)
    if not any(right for _, right in choices):
        return QuizItem(rank, question, skipped="no_answer")
    if kind == "truefalse":
        # Old exports have them in their owner's language, and then true comes first.
        said = choices[0][0]
        truth = _TRUTHS.get(said.lower(), said == texts[0])
        choices = moodle.true_or_false(question, truth=truth)
    return QuizItem(rank, question, choices, topic)


def _choices(question: Element, answers: list[Element]) -> list[str]:
    """One that names no syntax has its question's."""
    text = question.find("questiontext")
    syntax = "html" if text is None else text.get("format", "html")
    return [_text(one, syntax) for one in answers]


def _typed(question: Element, answers: list[Element]) -> list[str]:
    """A number is in its question's first unit."""
    unit = question.findtext("units/unit/unit_name", "").strip()
    texts = (
        moodle.within(moodle.typed(one.findtext("text", "")), one.findtext("tolerance", ""))
        for one in answers
    )
    return [f"{text} {unit}" if text and unit else text for text in texts]


def _text(element: Element | None, syntax: str = "html") -> str:
    if element is None or (text := element.find("text")) is None:
        return ""
    return plain("".join(text.itertext()), element.get("format", syntax))
