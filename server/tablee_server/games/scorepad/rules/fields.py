"""Scores and rows, read as people type them."""

import re
from typing import Annotated, Final

from tablee_events.scorepad import LARGEST_SCORE, MOST_ROUNDS
from tablee_server.engine.fields import OR_TEXT, ReadBy, read_names
from tablee_server.errors import Malformed

MOST_ROWS: Final = 30
_LONGEST_SUM: Final = 200
_FIGURE = r"(?:[1-9]\d{0,2}(?:[\s,]\d{3})+|\d+)"
_SUM = re.compile(rf"(?:[+-]\s*)?{_FIGURE}(?:\s*[+-]\s*{_FIGURE})*")


def read_score(value: object) -> int:
    """A whole number, or a sum of them such as `3+6-2`."""
    if isinstance(value, str) and len(value) <= _LONGEST_SUM:
        text = re.sub("[−–]", "-", value.strip())
        if _SUM.fullmatch(text):
            value = sum(map(int, re.findall(r"-?\d+", re.sub(r"[\s,]", "", text))))
    if not isinstance(value, int) or isinstance(value, bool):
        raise Malformed("scorepad_not_a_score")
    if abs(value) > LARGEST_SCORE:
        raise Malformed("scorepad_out_of_range", least=-LARGEST_SCORE, most=LARGEST_SCORE)
    return value


def _read_rounds(value: object) -> int:
    if not 1 <= (count := read_score(value)) <= MOST_ROUNDS:
        raise Malformed("scorepad_rounds", most=MOST_ROUNDS)
    return count


def _read_rows(value: object) -> object:
    """A list of names, or a text that has commas between them."""
    if isinstance(value, str):
        value = [name for name in re.split("[,;\n]", value) if name.strip()]
    names = read_names(list(value) if isinstance(value, tuple) else value)
    if isinstance(names, list):
        if len(names) > MOST_ROWS:
            raise Malformed("scorepad_too_many_rows", most=MOST_ROWS)
        folded = [str(name).casefold() for name in names]
        for name, key in zip(names, folded, strict=True):
            if folded.count(key) > 1:
                raise Malformed("scorepad_row_twice", name=str(name)[:40])
    return names


Points = Annotated[int, OR_TEXT, ReadBy(read_score)]
Rounds = Annotated[int, OR_TEXT, ReadBy(_read_rounds)]
RowNames = Annotated[tuple[str, ...], OR_TEXT, ReadBy(_read_rows)]
