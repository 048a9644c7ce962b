"""An edition on its way in: rows that know where they came from, and what was said of them."""

from dataclasses import dataclass, field
from itertools import count
from typing import Any

from msgspec.structs import replace

from tablee_printables.spreadsheets.names import Name, fold
from tablee_printables.spreadsheets.remarks import Location, Remark

#: A row's values by column key. An empty cell has none.
Values = dict[str, Any]


@dataclass
class Row:
    values: Values
    place: Location
    #: The letter and the header of each column, by key.
    columns: dict[str, tuple[str, str | Name]] = field(default_factory=dict)
    #: Cells that could not be read. They have no value, and need no second message.
    faulty: set[str] = field(default_factory=set)

    def at(self, key: str) -> Location:
        letter, header = self.columns.get(key, ("", ""))
        return replace(self.place, column=letter, header=header, field=key)

    def get(self, key: str) -> Any:
        return self.values.get(key)

    def folded(self, key: str) -> str:
        return fold(self.values.get(key, ""))

    def lacks(self, key: str) -> bool:
        return key not in self.values and key not in self.faulty


@dataclass
class Rows:
    place: Location
    rows: list[Row]
    #: They were not sent, and come from the edition that is being changed.
    kept: bool = False


@dataclass
class Assembly:
    tables: dict[str, Rows] = field(default_factory=dict)
    #: The rows of the edition that is being changed, replaced or not.
    base: dict[str, list[Values]] = field(default_factory=dict)
    problems: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)

    def __getitem__(self, table: str) -> list[Row]:
        return self.tables[table].rows

    def values(self, table: str) -> list[Values]:
        return [row.values for row in self[table]]

    def fault(self, where: Location, key: str, /, **values: Any) -> None:
        self.problems.append(where.remark(key, **values))

    def note(self, where: Location, key: str, /, **values: Any) -> None:
        self.notes.append(where.remark(key, **values))

    def ignore(self, row: Row, *keys: str) -> None:
        """These cells mean nothing on such a row."""
        for key in keys:
            if row.values.pop(key, None):
                self.note(row.at(key), "ignored.cell")

    def require_rows(self, table: str, least: int, most: int | None = None) -> None:
        rows, where = len(self[table]), self.tables[table].place
        if rows < least:
            self.fault(where, "table.too_few", count=rows, least=least)
        elif most and rows > most:
            self.fault(where, "table.too_many", count=rows, most=most)

    def require_unique(self, key: str, *tables: str) -> None:
        """A clash with a row that was kept is blamed on the row that was sent."""
        first: dict[object, Row] = {}
        for table in sorted(tables, key=lambda table: not self.tables[table].kept):
            for row in self[table]:
                if key in row.values and first.setdefault(row.get(key), row) is not row:
                    other = first[row.get(key)].place
                    message = "row.twice" if other.table == table else "row.twice_elsewhere"
                    self.fault(row.at(key), message, row=str(other.row), sheet=other.sheet)

    def number(self, *tables: str) -> None:
        """Make sure that each card of these tables has a number of its own."""
        self.require_unique("number", *tables)
        rows = [row for table in tables for row in self[table]]
        taken = {row.get("number") for row in rows}
        free = (number for number in count(1) if number not in taken)
        for table in tables:
            if bare := [row for row in self[table] if row.lacks("number")]:
                for row in bare:
                    row.values["number"] = next(free)
                first = bare[0].get("number")
                where = self.tables[table].place
                self.note(where, "read.numbered", count=len(bare), first=first)
