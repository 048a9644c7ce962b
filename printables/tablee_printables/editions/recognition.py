"""Which table a sheet is, and which of its columns is which."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import PurePosixPath
from typing import Final
from unicodedata import normalize

from tablee_printables.editions.layout import Column, TableLayout
from tablee_printables.spreadsheets.names import fold
from tablee_printables.spreadsheets.remarks import Location, Unreadable
from tablee_printables.spreadsheets.sheet import HEADING_ROWS, Cell, Sheet, text_of

#: What people add to a header without changing what it means.
_ASIDE: Final = re.compile(
    r"[(\[]\s*(?:facultati\w+|option\w+|obligatoire|required|(?:en |in )?(?:dinars|sester\w+)"
    r"|only include answer)\W*$|(?:max\s*\d+\s*char\w+|choose\s*at\s*least\s*one)\W*$",
    re.IGNORECASE,
)
_QUESTION_NUMBER: Final = re.compile(r'[\s"]*question\s*(?:#|n°|no|number)[\s"]*', re.IGNORECASE)
_WORD: Final = re.compile(r"[^\W\d_]+")


@dataclass(frozen=True)
class Match:
    table: TableLayout
    #: The number of the header row; with no header, of the row before the first.
    top: int
    #: By position.
    columns: dict[int, Column]
    headed: bool = True
    #: Whether these are the editor's rows, which all keep their place.
    grid: bool = False

    @property
    def missing(self) -> list[Column]:
        found = {column.key for column in self.columns.values()}
        return [c for c in self.table.columns if c.required and c.key not in found]


def header_key(cell: Cell) -> str:
    text = _ASIDE.sub("", normalize("NFKC", text_of(cell)[:100]).replace("_", " "))
    return "number" if _QUESTION_NUMBER.fullmatch(text) else fold(text)


def recognise(sheet: Sheet, tables: Sequence[TableLayout], *, alone: bool) -> Match | None:
    """By its name or its title if they agree with its headers, or else by its headers alone."""
    if sheet.keys:
        table = next(table for table in tables if table.column.keys() >= set(sheet.keys))
        return Match(table, 0, dict(enumerate(map(table.column.__getitem__, sheet.keys))), False)
    heading = dict(islice(sheet.rows.items(), HEADING_ROWS))
    pasted = len(tables) == 1 and not sheet.name
    matches = [m for table in tables if (m := _headed(table, heading) or _listed(table, heading))]
    ranked = sorted(
        ((_rank(match, sheet.name, heading, pasted), match) for match in matches),
        key=lambda pair: pair[0],
        reverse=True,
    )
    headed = bool(ranked) and any(ranked[0][0])
    # Words that happen to be headers, such as "livre" and "book", name no column that is needed.
    needed = headed and any(column.required for column in ranked[0][1].columns.values())
    if alone and not needed and (guess := _guessed(sheet, tables)):
        return guess
    if headed:
        if len(best := [match for rank, match in ranked if rank == ranked[0][0]]) > 1:
            names = [match.table.name for match in best]
            raise Unreadable(Location(sheet=sheet.name).remark("table.which", tables=names))
        return best[0]
    if pasted:
        return _pasted(tables[0], heading)
    for table in tables:
        if fold(PurePosixPath(sheet.name).stem) in table.name.folded:
            expected = [column.name for column in table.columns if not column.spare]
            raise Unreadable(Location(sheet=sheet.name).remark("table.no_header", headers=expected))
    return None


def _headed(table: TableLayout, heading: dict[int, list[Cell]]) -> Match | None:
    """The row with most of the table's headers, if any of them says more than "number"."""
    best = None
    for number, row in heading.items():
        keys = enumerate(map(header_key, row))
        columns = {at: table.headers[key] for at, key in keys if key in table.headers}
        for at, cell in enumerate(_below(number, heading)):
            # Under "Square" people write its number, or its name.
            if at in columns and columns[at].key == "number" and _opens(table, cell):
                columns[at] = table.column["name"]
        for at in [at for at, column in columns.items() if column.first_counts][1:]:
            del columns[at]
        match = Match(table, number, columns)
        telling = any(column.key != "number" for column in columns.values())
        # A title such as "Board" or "Questions" stands alone above rows that are wider.
        alone = sum(map(bool, row)) == 1 and any(sum(map(bool, r)) > 1 for r in heading.values())
        if telling and not alone and (not best or len(columns) > len(best.columns)):
            best = match
    return best


def _listed(table: TableLayout, heading: dict[int, list[Cell]]) -> Match | None:
    """A board given as nothing but its squares' names, one under the other."""
    for number, row in heading.items():
        filled = [(at, cell) for at, cell in enumerate(row) if cell]
        if len(filled) == 1 and _opens(table, filled[0][1]):
            return Match(table, number - 1, {filled[0][0]: table.column["name"]}, headed=False)
    return None


def _opens(table: TableLayout, cell: Cell) -> bool:
    return bool(table.opening and header_key(cell) in table.opening.folded)


def _below(top: int, heading: dict[int, list[Cell]]) -> list[Cell]:
    return next((row for number, row in heading.items() if number > top), [])


def _rank(match: Match, name: str, heading: dict[int, list[Cell]], pasted: bool) -> tuple[int, ...]:
    """All zeros for a sheet that merely has a header in common with the table."""
    titles = (text_of(c) for number, row in heading.items() if number < match.top for c in row)
    path = PurePosixPath(name)
    signs = (
        fold(path.stem) in match.table.name.folded,
        any(_opens(match.table, cell) for cell in _below(match.top, heading)),
        _mentions(path.name, match.table),
        any(_mentions(title, match.table) for title in titles),
    )
    telling = [column for column in match.columns.values() if column.key != "number"]
    # In pasted rows, a cell such as "False" is likelier an answer than a header.
    expected = pasted and any(column.required or not match.missing for column in telling)
    if not (any(signs) or len(telling) > 1 or expected):
        return (0,)
    return signs[0], not match.missing, signs[1], len(telling), *signs[2:], not match.table.opening


def _mentions(text: str, table: TableLayout) -> bool:
    return any(fold(word) in table.name.folded for word in _WORD.findall(text[:200]))


def _guessed(sheet: Sheet, tables: Sequence[TableLayout]) -> Match | None:
    """Rows of another tool's, with no header. What stands alone above them is a title."""
    rows = {n: list(map(text_of, row)) for n, row in sheet.rows.items() if sum(map(bool, row)) > 1}
    for table in tables if rows else ():
        if columns := table.intake.guess_columns(table, sheet.name, list(rows.values())):
            return Match(table, min(rows) - 1, columns, headed=False)
    return None


def _pasted(table: TableLayout, heading: dict[int, list[Cell]]) -> Match:
    """Rows pasted with no header are taken in the order of the table's columns."""
    rows = list(heading.values())
    width = max(at + 1 for row in rows for at, cell in enumerate(row) if cell)
    number = [column for column in table.columns if column.key == "number"]
    numbered = width > 1 and all(text_of(row[0]).isdecimal() or not row[0] for row in rows)
    others = [column for column in table.columns if column.key != "number" and not column.spare]
    required = [column for column in others if column.required]
    front = number if numbered else []
    columns = front + (required if width - len(front) == len(required) else others)
    return Match(table, min(heading) - 1, dict(enumerate(columns[:width])), headed=False)
