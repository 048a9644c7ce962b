"""From an edition to the editor's grids, CSV files, a zip or a workbook."""

import io
from collections.abc import Iterator, Mapping
from typing import Final
from zipfile import ZIP_DEFLATED, ZipFile

from tablee_events.pictures import media_type, pictures_in
from tablee_printables.editions.cells import Choice
from tablee_printables.editions.layout import Column, E, Grids, Layout, TableLayout
from tablee_printables.spreadsheets.labels import LABEL_FILE, label_file
from tablee_printables.spreadsheets.writing import Heading, csv_bytes, xlsx_bytes

_WIDTHS: Final = {"prose": 60, "text": 26, "square": 22, "choice": 20, "picture": 14}


def grids_of(layout: Layout[E], edition: E) -> Grids:
    parts = layout.take_apart(edition)
    return {
        table.key: [
            {c.key: str(c.cell.write(row[c.key], None)) for c in table.columns if c.key in row}
            for row in parts[table.key]
        ]
        for table in layout.tables
    }


def as_files(
    layout: Layout[E], edition: E, language: str, pictures: Mapping[str, bytes], name: str = ""
) -> dict[str, bytes]:
    """A CSV file for each table, its owner's own pictures and its name, by file name."""
    files = {
        f"{table.key}.csv": csv_bytes([[c.name.label(language) for c in columns], *rows], language)
        for table, columns, rows in _tables(layout, edition, language)
    }
    for code in sorted(pictures_in(edition) & pictures.keys()):
        suffix = "png" if media_type(pictures[code]) == "image/png" else "jpg"
        files[f"pictures/{code}.{suffix}"] = pictures[code]
    if name:
        files[LABEL_FILE] = label_file(name)
    return files


def as_zip(
    layout: Layout[E], edition: E, language: str, pictures: Mapping[str, bytes], name: str = ""
) -> bytes:
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for path, data in as_files(layout, edition, language, pictures, name).items():
            archive.writestr(path, data)
    return file.getvalue()


def as_xlsx(
    layout: Layout[E],
    edition: E,
    language: str,
    pictures: Mapping[str, bytes] | None = None,
    name: str = "",
) -> bytes:
    """A tab for each table, and one for its owner's own pictures."""
    tabs = {
        table.name.label(language): ([_heading(c, language) for c in columns], rows)
        for table, columns, rows in _tables(layout, edition, language)
    }
    used = pictures_in(edition)
    return xlsx_bytes(tabs, name, [one for code, one in (pictures or {}).items() if code in used])


def _tables(
    layout: Layout[E], edition: E, language: str
) -> Iterator[tuple[TableLayout, list[Column], list[list[str | int]]]]:
    parts = layout.take_apart(edition)
    for table in layout.tables:
        rows = parts[table.key]
        columns = [c for c in table.columns if not c.spare or any(c.key in row for row in rows)]
        cells = [
            [c.cell.write(row[c.key], language) if c.key in row else "" for c in columns]
            for row in rows
        ]
        yield table, columns, cells


def _heading(column: Column, language: str) -> Heading:
    cell, label = column.cell, column.name.label(language)
    options = cell.options if isinstance(cell, Choice) else ()
    width = max(_WIDTHS.get(cell.kind, 0), len(label) + 4)
    return Heading(label, width, cell.kind != "number", tuple(o.label(language) for o in options))
