"""A file or a workbook's tab, as rows of cells."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Final, Literal

from msgspec import Struct

from tablee_printables.spreadsheets import limits
from tablee_printables.spreadsheets.formulas import CONVERTED, ERROR, unguarded
from tablee_printables.spreadsheets.remarks import Location, Remark

#: Room for a title, a header and the like, beyond a table's own rows.
HEADING_ROWS: Final = 30

_LINE_END: Final = re.compile("\r\n?|[\v\u2028\u2029]")
#: macOS keeps accents apart from their letters. Other scripts' marks are left as typed.
_ACCENTED: Final = re.compile("[A-Za-z][\u0300-\u036f]+")
_BLANK: Final = (
    " \t\n\f\u00a0\u1680\u202f\u205f\u3000\ufeff" + "".join(map(chr, range(0x2000, 0x200C)))
)  # fmt: skip


class Typed(Struct, frozen=True):
    """A cell that the spreadsheet holds as something else than text or a plain whole number."""

    kind: Literal["number", "truth", "date", "error", "formula", "converted"]
    text: str
    #: What a number looks like in its format, if we can tell.
    shown: str | None = None


Cell = str | Typed
#: As a file gives them, each with its number.
Rows = Iterable[tuple[int, Sequence[Cell]]]


class Sheet(Struct, frozen=True):
    #: What its owner calls it. Pasted rows have no name.
    name: str
    #: Those that hold something, by their number from 1.
    rows: dict[int, list[Cell]]
    #: Separators cut its cells, so one too many shifts the rest of its row.
    delimited: bool = False
    #: What was left out on the way.
    notes: list[Remark] = []
    #: What each column holds, for a sheet that was made from another format.
    keys: tuple[str, ...] = ()


def tidy(text: str) -> str:
    """The one form in which an edition holds a text."""
    text = _LINE_END.sub("\n", text).strip(_BLANK)
    return _ACCENTED.sub(lambda letter: unicodedata.normalize("NFC", letter[0]), text)


def with_plain_line_ends(text: str) -> str:
    """Old programs end a file with Ctrl-Z."""
    return re.sub(r"\r{0,2}\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a\n") + "\n"


def text_of(cell: Cell) -> str:
    return cell if isinstance(cell, str) else cell.text


def is_unticked(cell: Cell) -> bool:
    return text_of(cell).upper() in ("FALSE", "FAUX")


def filled_rows(name: str, rows: Rows, tally: limits.Budget) -> dict[int, list[Cell]]:
    """Stops reading as soon as a limit is passed."""
    where = Location(sheet=name)
    tally.add("sheets", 1, where)
    filled = {}
    for number, row in rows:
        tally.add("cells", len(row), where)
        if not any(row):
            continue
        if any(row[limits.COLUMNS :]):
            raise limits.exceeded("columns", limits.COLUMNS, Location(sheet=name, row=number))
        cells = [cell and _cleaned(cell) for cell in row[: limits.COLUMNS]]
        # An unticked box is FALSE, and people fill a column with them far below their last row.
        if any(cell and not is_unticked(cell) for cell in cells):
            filled[number] = cells
        if len(filled) > limits.ROWS + HEADING_ROWS:
            raise limits.exceeded("rows", limits.ROWS, where)
    return filled


def _cleaned(cell: Cell) -> Cell:
    # A text that is far too long will be refused by its column, and is not worth a look.
    if isinstance(cell, Typed) or len(cell) > 2 * limits.CHARACTERS:
        return cell
    text = tidy(cell)
    if ERROR.fullmatch(text):
        return Typed("error", text)
    return Typed("converted", text) if CONVERTED.fullmatch(text) else unguarded(text)
