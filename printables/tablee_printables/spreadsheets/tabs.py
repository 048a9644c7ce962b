"""What the two kinds of workbook share.

We read their XML ourselves. python-calamine gives bare values: 10 for a cell that shows `10 %`,
nothing for `#REF!`, and no word of superscripts or hidden rows. openpyxl finds no sheet in a
strict workbook, and refuses a whole file over a style or a print title that it does not expect.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from tablee_printables.spreadsheets.limits import Budget
from tablee_printables.spreadsheets.remarks import Location
from tablee_printables.spreadsheets.sheet import Cell, Rows, Sheet, Typed, filled_rows, text_of


@dataclass
class Tab:
    name: str
    visible: bool
    #: Filled while its rows are read: the hidden rows, and the top, bottom and column of cells
    #: merged downwards, whose text its owner sees on each of those rows.
    hidden: list[int] = field(default_factory=list)
    merges: list[tuple[int, int, int]] = field(default_factory=list)

    def sheet(self, rows: Rows, tally: Budget) -> Sheet:
        where = Location(sheet=self.name)
        if not self.visible:
            tally.add("sheets", 1, where)
            return Sheet(self.name, {}, notes=[where.remark("ignored.hidden")])
        filled = filled_rows(self.name, self._weighed(rows, tally), tally)
        for top, bottom, column in self.merges:
            tally.add("cells", max(bottom - top, 0), where)
            if not any(merged := filled.get(top, [])[column : column + 1]):
                continue
            for row in filter(None, map(filled.get, range(top + 1, bottom + 1))):
                row += [""] * (column + 1 - len(row))
                row[column] = merged[0]
        if not (hidden := [number for number in self.hidden if filled.pop(number, None)]):
            return Sheet(self.name, filled)
        where = Location(sheet=self.name, row=hidden[0])
        note = where.remark("ignored.hidden_rows", count=len(hidden), rows=hidden)
        return Sheet(self.name, filled, notes=[note])

    def _weighed(self, rows: Rows, tally: Budget) -> Iterator[tuple[int, list[Cell]]]:
        """A workbook holds a text once, however many cells show it."""
        for number, row in rows:
            tally.add("text", sum(len(text_of(cell)) for cell in row), Location(sheet=self.name))
            yield number, list(row)


def number_cell(number: float, shown: str | None) -> Cell:
    """Fifteen digits are all that a spreadsheet keeps."""
    text = f"{number:.15g}"
    if not number.is_integer() or re.sub(r"[\s,.'’]", "", shown or "") != text:
        return Typed("number", text, shown)
    # What parts thousands in one language marks decimals in another.
    return text if shown == text else Typed("number", text, text)
