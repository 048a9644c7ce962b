"""Quizlet's export: a term and its definition for each card, with no header and no quoting.

Its owner picks the separators. With the default ones, a tab and a new line, it is a plain table,
unless its terms are numbers. A card's own line ends are written as they are, so it takes an empty
line between cards to tell whose they are.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Final

from tablee_printables.quizzes.item import QuizItem, accepting
from tablee_printables.spreadsheets.limits import ROWS

#: A comma of the text has a space after it, and Quizlet's has none.
_BETWEEN: Final = tuple(map(re.compile, (r"\t", r",(?!\s)(?!(?<=\d,)\d)", r",(?!\s)", r" [-–] ")))

_NUMBERED: Final = re.compile(r"\d+\t[^\t]*[^\t?]")
#: A cell of several lines, as a spreadsheet writes it.
_QUOTED: Final = re.compile(r'(?:^|\t)"(?:[^"\t\n]|"")*+\n', re.MULTILINE)


def cards(text: str) -> list[list[str]] | None:
    """None unless one separator cuts every card in two."""
    rows = _pieces(text, "\n")
    if len(rows) == 1 and ";" in rows[0]:
        rows = _pieces(rows[0], ";")
    elif "\t" in text and (tabbed := _unlike_a_table(text, rows)):
        rows = tabbed
    elif "\t" in text or all(";" in row for row in rows):
        return None
    if any(row.startswith('"') or row.endswith('"') for row in rows) and "\t" not in text:
        return None
    for between in _BETWEEN:
        if all(len(between.findall(row)) == 1 for row in rows):
            return [between.split(row) for row in rows]
    return None


def _unlike_a_table(text: str, lines: list[str]) -> list[str] | None:
    if _QUOTED.search(text):
        return None
    # Numbers in front of questions are the numbers of those questions.
    if all(_NUMBERED.fullmatch(line.rstrip(" ")) for line in lines):
        return lines
    blocks = [block.strip("\n") for block in _pieces(text, "\n\n")]
    apart = 1 < len(blocks) < len(lines) and all(block.count("\t") == 1 for block in blocks)
    return blocks if apart else None


def _pieces(text: str, end: str) -> list[str]:
    """One more than a table may have is enough to refuse it."""
    return list(islice(filter(str.strip, text.split(end)), ROWS + 1))


def read(text: str) -> Iterator[QuizItem]:
    for rank, (term, definition) in enumerate(cards(text) or (), 1):
        yield QuizItem(rank, term, accepting([definition]))
