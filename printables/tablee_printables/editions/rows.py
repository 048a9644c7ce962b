"""From a recognised sheet's cells to rows of values, with every fault and everything left out."""

import re
from typing import Final

from msgspec.structs import replace

from tablee_printables.editions.album import Album
from tablee_printables.editions.assembly import Assembly, Row, Rows
from tablee_printables.editions.cells import Fault
from tablee_printables.editions.layout import Column
from tablee_printables.editions.recognition import Match, header_key
from tablee_printables.spreadsheets import limits
from tablee_printables.spreadsheets.names import Name
from tablee_printables.spreadsheets.remarks import Location, column_letter
from tablee_printables.spreadsheets.sheet import Cell, Sheet, Typed, is_unticked, text_of

#: What is left of a text saved in an encoding that lacks its letters, or read in the wrong one.
_LOST: Final = re.compile(r"^\?{3}|\ufffd|Ã[©¨ª§´®¢]|â€")
_TRUTHS: Final = {"True": Name("", "VRAI", "TRUE"), "False": Name("", "FAUX", "FALSE")}


class RowReader:
    def __init__(
        self, sheet: Sheet, match: Match, assembly: Assembly, album: Album, before: int
    ) -> None:
        """`before` counts the rows that other sheets have given to the same table."""
        self._before = before
        self._above: dict[int, Cell] = {}
        #: Each row as text, the faulty cells as they came.
        self.grid: list[dict[str, str]] = []
        self._sheet, self._match, self._draft, self._album = sheet, match, assembly, album
        self._place = Location(sheet=sheet.name or match.table.name, table=match.table.key)
        self._header = sheet.rows.get(match.top, []) if match.headed else []
        self._columns: dict[str, tuple[str, str | Name]] = {
            column.key: ("", column.name)
            for column in (*match.table.columns, *match.columns.values())
        }

    def read(self) -> Rows:
        body = {n: cells for n, cells in self._sheet.rows.items() if n > self._match.top}
        if self._before + len(body) > limits.ROWS:
            raise limits.exceeded("rows", limits.ROWS, self._place)
        self._read_header()
        body = {n: cells for n, cells in body.items() if not self._is_header(n, cells)}
        self._note_ignored(body)
        self._check_widths(body)
        body = {n: cells for n, cells in body.items() if not self._is_skipped(n, cells)}
        # Only the editor's grid has blank rows. They keep their place in it, and count for nothing.
        rows = [self._row(number, cells) for number, cells in body.items()]
        filled = [row for row, cells in zip(rows, body.values(), strict=True) if any(cells)]
        self._match.table.intake.settle(self._draft, filled)
        for row in filled:
            self._require(row)
        for row, texts in zip(rows, self.grid, strict=True):
            for key, value in row.values.items():
                texts[key] = str(self._match.table.column[key].cell.write(value, None))
        return Rows(self._place, filled)

    def _read_header(self) -> None:
        top = replace(self._place, row=self._match.top if self._header else None)
        letters: dict[str, str] = {}
        for at, column in self._match.columns.items() if self._header else ():
            letter, header = column_letter(at), text_of(self._header[at])
            self._columns[column.key] = (letter, header)
            if letters.setdefault(column.key, letter) != letter:
                where = replace(top, column=letter, header=header)
                self._draft.fault(where, "table.column_twice", other=letters[column.key])
        for column in self._match.missing:
            self._draft.fault(top, "table.column_missing", header=column.name)

    def _is_header(self, number: int, cells: list[Cell]) -> bool:
        """Pasting two lists one under the other repeats it. `livre;book` is a flashcard."""
        table = self._match.table
        named = [table.headers.get(header_key(cell)) for cell in cells if cell]
        needed = [column for column in self._match.columns.values() if column.required]
        if not self._header or len(named) < 2 or not all(named):
            return False
        if {column.key for column in needed} - {column.key for column in named if column}:
            return False
        where = replace(self._place, row=number)
        if all(self._header[at : at + 1] == [cell] for at, cell in enumerate(cells) if cell):
            self._draft.note(where, "ignored.header")
        else:
            self._draft.fault(where, "table.second_header")
        return True

    def _note_ignored(self, body: dict[int, list[Cell]]) -> None:
        for number, cells in self._sheet.rows.items():
            if number < self._match.top + (not self._match.headed):
                title = " ".join(text_of(cell) for cell in cells if cell)
                self._draft.note(replace(self._place, row=number), "ignored.title", text=title)
        filled = {at for cells in body.values() for at, cell in enumerate(cells) if cell}
        for at in sorted(filled - self._match.columns.keys()):
            if not self._overflows(at):
                header = "".join(map(text_of, self._header[at : at + 1]))
                where = replace(self._place, column=column_letter(at), header=header)
                self._draft.note(where, "ignored.column")

    def _check_widths(self, body: dict[int, list[Cell]]) -> None:
        """An unquoted separator pushes a row's last cell out, which shows even if it is empty."""
        if not (self._sheet.delimited and self._header):
            return
        width = len(self._header)
        regular = 2 * sum(len(cells) == width for cells in body.values()) >= len(body)
        for number, cells in body.items():
            where = replace(self._place, row=number)
            if beyond := [at for at, cell in enumerate(cells) if cell and at >= width]:
                where = replace(where, column=column_letter(beyond[0]))
                self._draft.fault(where, "row.too_wide", text=text_of(cells[beyond[0]]))
            elif regular and len(cells) > width:
                self._draft.fault(where, "row.extra_separator")

    def _is_skipped(self, number: int, cells: list[Cell]) -> bool:
        table, columns = self._match.table, self._match.columns
        texts = {columns[at].key: text_of(c) for at, c in enumerate(cells) if c and at in columns}
        if self._match.grid:
            return False
        if reason := table.intake.reason_to_skip(texts):
            where = replace(self._place, row=number)
            self._draft.note(where, f"skipped.{reason}", text=next(iter(texts.values())))
            return True
        # A template's unused row has a number, a box to tick, or a default in another column.
        used = {key for key, text in texts.items() if not is_unticked(text)}
        return used <= (set() if table.opening else {"number"})

    def _overflows(self, at: int) -> bool:
        return self._sheet.delimited and 0 < len(self._header) <= at

    def _row(self, number: int, cells: list[Cell]) -> Row:
        index = self._before + len(self.grid)
        row = Row({}, replace(self._place, row=number, index=index), self._columns)
        row.faulty = {column.key for column in self._match.missing}
        self.grid.append({})
        for at, column in self._match.columns.items():
            cell = cells[at] if at < len(cells) else ""
            if column.runs_on:
                cell = self._above[at] = (cell or self._above.get(at, "")) if any(cells) else ""
            if cell:
                self._take(cell, column, row)
        return row

    def _require(self, row: Row) -> None:
        for column in self._match.table.columns:
            if column.required and row.lacks(column.key):
                self._draft.fault(row.at(column.key), "cell.empty")
                row.faulty.add(column.key)

    def _take(self, cell: Cell, column: Column, row: Row) -> None:
        try:
            text = cell if isinstance(cell, str) else self._as_text(cell, column, row)
            value = column.cell.read(text)
            row.values[column.key] = (
                self._album.find(value) if column.cell.kind == "picture" else value
            )
        except Fault as fault:
            self._draft.fault(row.at(column.key), fault.key, **fault.values)
            row.faulty.add(column.key)
            self.grid[-1][column.key] = text_of(cell)
            return
        if _LOST.search(text):
            self._draft.note(row.at(column.key), "read.letters_lost", text=text)

    def _as_text(self, cell: Typed, column: Column, row: Row) -> str:
        if cell.kind in ("date", "error", "formula"):
            raise Fault(cell.kind, text=cell.text)
        if column.cell.kind not in ("text", "prose"):
            # A sum counts by its value, however it is shown. A picture's code may begin with 0.
            shown = cell.shown or ""
            return shown if "%" in shown or shown.lstrip("0") == cell.text else cell.text
        if cell.kind == "truth":
            return _TRUTHS[cell.text].label(self._language())
        text = cell.shown if cell.kind == "number" else cell.text
        if not text:
            raise Fault("number_format", text=cell.text)
        if cell.kind == "number" and self._language() == "fr" and "," not in text:
            text = re.sub(r"(?<=\d)%", " %", re.sub(r"(?<=\d)\.(?=\d)", ",", text))
        self._draft.note(row.at(column.key), f"read.{cell.kind}", text=text)
        return text

    def _language(self) -> str:
        """That of the headers, which is likely that of the spreadsheet."""
        english = (
            header_key(self._header[at]) not in column.name.spellings("fr")
            for at, column in self._match.columns.items()
        )
        return "en" if self._header and any(english) else "fr"
