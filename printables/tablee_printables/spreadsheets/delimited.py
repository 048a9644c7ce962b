"""CSV and its kin.

Neither library can cut its cells. `csv` drops the quotes of `"Carpe diem" means?`, as people type
it and spreadsheets paste it, or refuses the row if it is strict. CleverCSV keeps them, but lets an
unclosed quote swallow the rows below without a word, and refuses sound files if it is strict.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Final

from tablee_printables.spreadsheets.limits import COLUMNS, Budget
from tablee_printables.spreadsheets.remarks import Location, Unreadable, column_letter
from tablee_printables.spreadsheets.sheet import (
    HEADING_ROWS,
    Sheet,
    filled_rows,
    with_plain_line_ends,
)

_SEPARATORS: Final = "\t;,|"
#: Stands for the separator of a file that has one column.
_NONE: Final = "\n"
_DECLARED: Final = re.compile(r'"?sep=(.)"?[\t;,]*\n', re.IGNORECASE)
#: What comes along with a table copied from a chat: a fence around it, a rule under its header.
_FENCE: Final = re.compile(r"\A```\w*$|^```(?=\n\Z)", re.MULTILINE)
_RULE: Final = re.compile(r"^\|(?: *:?-{3,}:? *\|)+$", re.MULTILINE)
_BLANK_LINES: Final = re.compile(r"(?:[\t;, ]*+\n)*+")


def read_delimited(text: str, name: str, is_header: Callable[[str], bool], tally: Budget) -> Sheet:
    text = _FENCE.sub("", with_plain_line_ends(text))
    if declared := _DECLARED.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = _separator(text, is_header)
    if separator == "|":
        text = _RULE.sub("", text)
    return Sheet(name, filled_rows(name, _rows(text, separator, name), tally), delimited=True)


def _separator(text: str, is_header: Callable[[str], bool]) -> str:
    """The one that brings out most headers, or else the one that cuts every row alike."""
    samples = {one: _sample(text, one) for one in (_NONE, *_SEPARATORS)}
    headers = {
        one: max((sum(map(is_header, row[:COLUMNS])) for row in rows), default=0)
        for one, rows in samples.items()
    }
    best = max(headers, key=headers.__getitem__)
    if headers[best] > 1:
        return best
    for one in _SEPARATORS:
        widths = [len(row) for row in samples[one]]
        cut = [width for width in widths if width > 1]
        if cut and (one == "\t" or (len(set(cut)) == 1 and len(cut) > 2 * len(widths) / 3)):
            return one
    return best


def _sample(text: str, separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    with suppress(Unreadable):
        for _, row in islice(_rows(text, separator, ""), HEADING_ROWS):
            rows.append(row)
    return rows


def _rows(text: str, separator: str, name: str) -> Iterator[tuple[int, list[str]]]:
    end = re.escape(separator) + r"\n"
    field = re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *+|([^{end}]*+))([{end}])')
    at, number = 0, 0
    while True:
        if blank := _BLANK_LINES.match(text, at):
            at, number = blank.end(), number + blank[0].count("\n") + 1
        if at == len(text):
            return
        line = text[at : text.index("\n", at)]
        if '"' not in line:
            at += len(line) + 1
            yield number, line.rstrip(separator).split(separator) + _trailing(line, separator)
            continue
        row: list[str] = []
        for found in field.finditer(text, at):
            quoted, plain, ending = found.groups()
            if quoted is None and plain.lstrip().startswith('"') and plain.count('"') % 2:
                where = Location(sheet=name, row=number, column=column_letter(len(row)))
                raise Unreadable(where.remark("file.open_quote", text=plain))
            row.append(plain if quoted is None else quoted.replace('""', '"'))
            if ending == "\n":
                at = found.end()
                break
        yield number, row


def _trailing(line: str, separator: str) -> list[str]:
    """The empty cells that end a line. Some programs write thousands."""
    return [""] * min(len(line) - len(line.rstrip(separator)), COLUMNS)
