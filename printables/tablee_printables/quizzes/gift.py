"""Moodle's GIFT: `::Title:: Who? {=Daphne ~Io #feedback}`, with a blank line between questions."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Final

from tablee_printables.quizzes import moodle
from tablee_printables.quizzes.item import QuizItem, Reason
from tablee_printables.quizzes.markup import plain
from tablee_printables.spreadsheets.remarks import Location, Unreadable

SIGN: Final = re.compile(
    r"\{\s*+(?:[=~#]|(?:T|F|TRUE|FALSE)\s*+[#}])|^ *+(?:\$CATEGORY:|::[^:\n]++::)",
    re.IGNORECASE | re.MULTILINE,
)
#: An escaped sign is moved among the private characters until its question has been cut up.
_ESCAPED: Final = re.compile(r"\\([\\:#={}~n])")
_PRIVATE: Final = 0xF0000
_RESTORED: Final = {_PRIVATE + ord(c): "\n" if c == "n" else c for c in "\\:#={}~n"}
_HEAD: Final = re.compile(r"(?:::.*?::)?\s*(?:\[(html|moodle|plain|markdown)\])?", re.IGNORECASE)
_ANSWER: Final = re.compile(r"([=~]?)\s*(?:%(-?\d+(?:\.\d+)?)%)?([^=~#]*)(?:#[^=~]*)?")
_MOST_ANSWERS: Final = 100
_TRUTHS: Final = {"T": True, "TRUE": True, "F": False, "FALSE": False}


def read(text: str) -> Iterator[QuizItem]:
    topic: tuple[str, ...] = ()
    for line, block in _blocks(_ESCAPED.sub(lambda sign: chr(_PRIVATE + ord(sign[1])), text)):
        if _is_category(block):
            topic = moodle.category(block.partition(":")[2].translate(_RESTORED))
        else:
            yield _item(line, block, topic)


def _is_category(line: str) -> bool:
    return line[:10].upper() == "$CATEGORY:"


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """Each on one line. Moodle wants a blank line between two and none within; people forget."""
    lines: list[str] = []
    start = opened = closed = 0
    for number, line in enumerate(map(str.strip, [*text.split("\n"), "$CATEGORY:"]), 1):
        if line.startswith("//"):
            continue
        inside = opened > closed
        ended = closed and lines[-1].endswith("}") and ("{" in line or line.startswith("::"))
        if inside and (_is_category(line) or "{" in line):
            raise Unreadable(Location(row=start).remark("quiz.open_brace"))
        titled = len(lines) == 1 and lines[0].endswith("::")
        if lines and (_is_category(line) or not (inside or titled or (line and not ended))):
            yield start, " ".join(lines)
            lines, opened, closed = [], 0, 0
        if _is_category(line):
            yield number, line
        elif line:
            start = start if lines else number
            lines.append(line)
            opened, closed = opened + line.count("{"), closed + line.count("}")


def _item(line: int, block: str, topic: tuple[str, ...]) -> QuizItem:
    head = _HEAD.match(block)
    assert head, "all its parts are optional"
    syntax = (head[1] or "moodle").lower()
    before, brace, rest = block[head.end() :].partition("{")
    answers, _, after = rest.partition("}")
    question = _text(f"{before}_____{after}" if _text(after, syntax) else before + after, syntax)
    answers = answers.partition("####")[0].strip()
    skipped: Reason | None = (
        "text" if not brace
        else "gaps" if "{" in after
        else "essay" if not answers
        else "matching" if "->" in answers and "=" in answers and "~" not in answers
        else None
    )  # fmt: skip
    if (truth := _TRUTHS.get(answers.partition("#")[0].strip().upper())) is not None:
        return QuizItem(line, question, moodle.true_or_false(question, truth=truth), topic, skipped)
    if len(re.findall("[=~]", answers)) > _MOST_ANSWERS:
        return QuizItem(line, question, skipped=skipped or "too_many")
    choices = _choices(answers, syntax)
    if not (skipped or any(right for _, right in choices)):
        skipped = "no_answer"
    return QuizItem(line, question, choices, topic, skipped)


def _choices(answers: str, syntax: str) -> tuple[tuple[str, bool], ...]:
    numeric = answers.startswith("#")
    shown = "~" in answers and not numeric
    worded = _number if numeric else partial(_text, syntax=syntax) if shown else _typed
    weighed = [
        (worded(text), float(percent or 100 * (sign != "~")))
        for sign, percent, text in _ANSWER.findall(answers.removeprefix("#"))
        if text.strip()
    ]
    return moodle.graded(weighed, shown=shown)


def _typed(text: str) -> str:
    return moodle.typed(_text(text, "plain"))


def _number(text: str) -> str:
    number, _, tolerance = text.strip().partition(":")
    return moodle.within(moodle.typed(number).replace("..", " – "), tolerance)


def _text(text: str, syntax: str) -> str:
    """An answer may have a syntax of its own."""
    own = re.match(r"\s*\[(html|moodle|plain|markdown)\]", text)
    return plain(text[own.end() if own else 0 :].translate(_RESTORED), own[1] if own else syntax)
