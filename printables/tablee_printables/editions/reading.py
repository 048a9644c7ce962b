"""From files or the editor's grids to an edition, with all that there is to say about them."""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Generic

import msgspec

from tablee_printables.editions.album import Album
from tablee_printables.editions.assembly import Assembly, Row, Rows, Values
from tablee_printables.editions.layout import E, Grids, Layout, TableLayout, Walk
from tablee_printables.editions.recognition import Match, header_key, recognise
from tablee_printables.editions.rows import RowReader
from tablee_printables.spreadsheets.archives import File, files_at
from tablee_printables.spreadsheets.limits import Budget
from tablee_printables.spreadsheets.remarks import Location, Remark, Unreadable
from tablee_printables.spreadsheets.sheet import Sheet, tidy
from tablee_printables.spreadsheets.upload import Upload
from tablee_templates.translator import Translator


@dataclass(frozen=True)
class Reading(Generic[E]):
    #: None if there is any problem.
    edition: E | None
    problems: list[Remark]
    #: What was understood, kept, guessed and ignored.
    notes: list[Remark]
    #: The tables that were sent, faulty or not.
    grids: Grids
    #: Those that came with them, by SHA-256.
    pictures: dict[str, bytes]
    #: What the edition was called when it was exported.
    name: str = ""


def read_files(
    layout: Layout[E],
    files: Iterable[File],
    base: E | None = None,
    stored: Container[str] = (),
    table: str | None = None,
) -> Reading[E]:
    """The tables that are not among the files are kept from `base`, by default our edition.

    Pasted rows are a file with no name. `table` says which table a lone sheet is.
    """
    return _take_files(layout, files, stored, table).finish(base)


def read_rows(
    layout: Layout[E], files: Iterable[File], stored: Container[str] = (), table: str | None = None
) -> Reading[E]:
    """Rows that are to join others. They make no edition, and each is checked alone."""
    return _take_files(layout, files, stored, table).reading(None)


def _take_files(
    layout: Layout[E], files: Iterable[File], stored: Container[str], table: str | None
) -> "_Reader[E]":
    tables = [layout.table(table)] if table else layout.tables
    known = {header for one in tables for header in one.headers}
    formats = [one.intake.read_text for one in tables]
    upload = Upload(files, lambda text: header_key(text) in known, formats)
    reader = _Reader(layout, Album(upload.pictures, stored, upload.tally))
    reader.name = upload.name
    reader.assembly.problems += upload.problems
    reader.assembly.notes += upload.notes
    sheets = [sheet for sheet in upload.sheets if sheet.rows]
    for sheet in upload.sheets:
        alone = len(sheets) == 1
        reader.take_sheet(sheet, tables if alone else layout.tables, alone=alone)
    if reader.grids and not any(reader.grids.values()):
        for rows in reader.assembly.tables.values():
            reader.assembly.fault(rows.place, "table.no_rows")
    if not reader.grids and not reader.assembly.problems:
        headers = list(map(_expected, tables))
        where = Location(sheet=upload.sheets[0].name if len(upload.sheets) == 1 else "")
        reader.assembly.fault(where, "table.none" if sheets else "file.empty", tables=headers)
    return reader


def read_path(layout: Layout[E], path: Path, table: str | None = None) -> Reading[E]:
    try:
        return read_files(layout, files_at(path), table=table)
    except Unreadable as refusal:
        return Reading(None, [refusal.remark], [], {}, {})


def read_grids(
    layout: Layout[E], grids: Grids, base: E | None = None, stored: Container[str] = ()
) -> Reading[E]:
    reader = _Reader(layout, Album({}, stored, Budget()))
    for key, grid in grids.items():
        table = layout.table(key)
        rows = ([tidy(row.get(column.key, "")) for column in table.columns] for row in grid)
        sheet = Sheet("", {n: list(cells) for n, cells in enumerate(rows, 1)})
        reader.take(sheet, Match(table, 0, dict(enumerate(table.columns)), headed=False, grid=True))
    return reader.finish(base)


def layout_of(
    edition: type[E],
    tables: tuple[TableLayout, ...],
    assemble: Callable[[Assembly], Values],
    take_apart: Callable[[E], dict[str, list[Values]]],
    beside: str,
    walk: Walk | None = None,
) -> Layout[E]:
    """The layout of a game whose own edition is the CSV files in `edition/`, `beside` a module."""
    folder = Path(beside).with_name("edition")

    @cache
    def ours() -> E:
        files = [(f"{t.key}.csv", (folder / f"{t.key}.csv").read_bytes()) for t in tables]
        reading = read_files(layout, files)
        if reading.edition is None:
            raise ValueError("\n".join(one.worded(Translator("en")) for one in reading.problems))
        return reading.edition

    layout = Layout(edition, tables, assemble, take_apart, ours, walk)
    return layout


def _expected(table: TableLayout) -> Remark:
    columns = [c for c in table.columns if c.required] or table.columns
    return Location().remark("table.expected", table=table.name, headers=[c.name for c in columns])


def _joins(match: Match, earlier: Rows) -> bool:
    """Several quizzes make one table. Two that are numbered are likelier two versions of one."""
    numbered = any(column.key == "number" for column in match.columns.values())
    twice = numbered and any("number" in row.values for row in earlier.rows)
    return match.table.intake.joins and not twice


class _Reader(Generic[E]):
    def __init__(self, layout: Layout[E], album: Album) -> None:
        self.assembly = Assembly()
        self.grids: Grids = {}
        self.name = ""
        self._layout, self._album = layout, album

    def take_sheet(self, sheet: Sheet, tables: Sequence[TableLayout], *, alone: bool) -> None:
        where = Location(sheet=sheet.name)
        self.assembly.notes += sheet.notes
        if sheet.keys and not sheet.rows:
            return self.assembly.fault(where, "quiz.nothing", skipped=sheet.notes[1:4])
        if not sheet.rows:
            return None if sheet.notes else self.assembly.note(where, "ignored.empty")
        try:
            match = recognise(sheet, tables, alone=alone)
        except Unreadable as refusal:
            return self.assembly.problems.append(refusal.remark)
        if match is None:
            return self.assembly.note(where, "ignored.sheet")
        if (other := self.assembly.tables.get(match.table.key)) and not _joins(match, other):
            name = match.table.name
            return self.assembly.fault(where, "table.twice", table=name, other=other.place.sheet)
        if not (match.headed or sheet.keys):
            columns = [column.name for column in match.columns.values()]
            self.assembly.note(where, "read.no_header", headers=columns)
        return self.take(sheet, match)

    def take(self, sheet: Sheet, match: Match) -> None:
        key = match.table.key
        reader = RowReader(sheet, match, self.assembly, self._album, len(self.grids.get(key, ())))
        try:
            rows = reader.read()
        except Unreadable as refusal:
            return self.assembly.problems.append(refusal.remark)
        self.assembly.tables.setdefault(key, Rows(rows.place, [])).rows += rows.rows
        self.grids.setdefault(key, []).extend(reader.grid)
        where = Location(sheet=sheet.name, table=key)
        return self.assembly.note(where, "read.table", table=match.table.name, count=len(rows.rows))

    def finish(self, base: E | None) -> Reading[E]:
        assembly, layout = self.assembly, self._layout
        # A table that is missing may be the file that could not be read, and checking the others
        # against a stand-in would only mislead.
        whole = len(assembly.tables) == len(layout.tables)
        fields = None
        if whole or all(problem.table in assembly.tables for problem in assembly.problems):
            self._keep(base)
            fields = layout.assemble(assembly)
        return self.reading(None if assembly.problems else msgspec.convert(fields, layout.edition))

    def reading(self, edition: E | None) -> Reading[E]:
        assembly, layout = self.assembly, self._layout
        if unused := self._album.unused:
            assembly.note(Location(), "ignored.pictures", files=unused)
        order = {table.key: n for n, table in enumerate(layout.tables)}
        assembly.problems.sort(
            key=lambda p: (order.get(p.table, -1), p.row or 0, p.column.rjust(3))
        )
        assembly.notes.sort(
            key=lambda n: (n.key == "read.kept", order.get(n.table, -1), n.key != "read.table")
        )
        return Reading(
            edition, assembly.problems, assembly.notes, self.grids, self._album.pictures, self.name
        )

    def _keep(self, base: E | None) -> None:
        assembly, layout = self.assembly, self._layout
        if missing := [table for table in layout.tables if table.key not in assembly.tables]:
            assembly.base = layout.take_apart(layout.ours() if base is None else base)
        for table in missing:
            where = Location(sheet=table.name, table=table.key)
            rows = [Row(dict(values), where) for values in assembly.base[table.key]]
            assembly.tables[table.key] = Rows(where, rows, kept=True)
            assembly.note(Location(table=table.key), "read.kept", table=table.name, count=len(rows))
