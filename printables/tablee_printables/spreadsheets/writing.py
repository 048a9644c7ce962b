"""CSV and workbooks that open properly in French or in English, and where text stays text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Final

from msgspec import Struct

from tablee_printables.spreadsheets.formulas import CONVERTED, ERROR, guarded, unguarded
from tablee_printables.spreadsheets.labels import KEYWORD
from tablee_printables.spreadsheets.limits import ROWS
from tablee_printables.spreadsheets.remarks import column_letter

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

_ROW_PIXELS: Final = 20
#: How a workbook spells a character by its code, which a text must not seem to do.
_ESCAPE: Final = re.compile("_(?=x[0-9A-Fa-f]{4}_)")


class Heading(Struct, frozen=True):
    label: str
    #: In characters.
    width: int
    #: Whether what is typed in this column must stay as typed.
    text: bool = True
    choices: tuple[str, ...] = ()


Rows = Sequence[Sequence[str | int]]


def csv_bytes(
    rows: Iterable[Iterable[str | int | datetime | None]],
    language: str,
    guard: Callable[[str], str] = guarded,
) -> bytes:
    text = io.StringIO()
    # Every text is quoted, so that a spreadsheet set to the other separator cannot split it.
    writer = csv.writer(
        text, delimiter=";" if language == "fr" else ",", quoting=csv.QUOTE_NONNUMERIC
    )
    writer.writerows([guard(c) if isinstance(c, str) else c for c in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def xlsx_bytes(
    tabs: Mapping[str, tuple[Sequence[Heading], Rows]],
    title: str = "",
    pictures: Sequence[bytes] = (),
) -> bytes:
    # Imported late, as it is slow to import and seldom needed.
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    book.remove(book.worksheets[0])
    wrapped = Alignment(wrap_text=True, vertical="top")
    for name, (headings, rows) in tabs.items():
        sheet = book.create_sheet(name)
        sheet.freeze_panes = "A2"
        for index, heading in enumerate(headings):
            letter = column_letter(index)
            column = sheet.column_dimensions[letter]
            column.width, column.alignment = heading.width, wrapped
            column.number_format = "@" if heading.text else "General"
            top = sheet.cell(1, index + 1, heading.label)
            top.font, top.fill = Font(bold=True), PatternFill("solid", fgColor="F3E7CF")
            if heading.choices:
                menu = DataValidation("list", formula1=f'"{",".join(heading.choices)}"')
                menu.add(f"{letter}2:{letter}{ROWS + 1}")
                sheet.add_data_validation(menu)
            for number, row in enumerate(rows, 2):
                cell = sheet.cell(number, index + 1)
                cell.alignment, cell.number_format = wrapped, column.number_format
                if isinstance(value := row[index], int):
                    cell.value = value
                elif value:
                    cell.value, cell.data_type = _literal(value), "s"
    if title:
        book.properties.title, book.properties.keywords = title, KEYWORD
    if pictures:
        _add_pictures(book.create_sheet("Images"), pictures)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _add_pictures(sheet: "Worksheet", pictures: Sequence[bytes]) -> None:
    """One under the other, and large: Excel compresses again any that is finely printed."""
    from openpyxl.drawing.image import Image

    row = 1
    for content in pictures:
        picture = Image(io.BytesIO(content))
        picture.width, picture.height = -(-picture.width * 2 // 3), -(-picture.height * 2 // 3)
        sheet.add_image(picture, f"A{row}")
        row += picture.height // _ROW_PIXELS + 2


def _literal(text: str) -> str:
    """A workbook's cell can say that it is text, so few need the apostrophe."""
    needs_guard = unguarded(text) != text or ERROR.fullmatch(text) or CONVERTED.fullmatch(text)
    return _ESCAPE.sub("_x005F_", guarded(text) if needs_guard else text)
