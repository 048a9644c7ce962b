"""How much we agree to read. Each is far above real use."""

from collections import Counter
from typing import Final

from tablee_printables.spreadsheets.remarks import Location, Unreadable

MEGA: Final = 1_000_000

#: Of all that is sent at once. Bytes as sent, once out of a zip, as CSV, and as a workbook's XML.
UPLOAD: Final = 50 * MEGA
UNPACKED: Final = 100 * MEGA
TEXT: Final = 10 * MEGA
XML: Final = 20 * MEGA
FILES: Final = 1_000
SHEETS: Final = 50
CELLS: Final = 1_000_000
ALL_PIXELS: Final = 1_000 * MEGA

#: Of one table, one cell, one picture.
ROWS: Final = 5_000
COLUMNS: Final = 100
CHARACTERS: Final = 2_000
PIXELS: Final = 65 * MEGA
#: A JPEG can be decoded at an eighth of its size.
JPEG_PIXELS: Final = 170 * MEGA

_TOTALS: Final = {
    "upload": UPLOAD, "unpacked": UNPACKED, "text": TEXT, "xml": XML,
    "files": FILES, "sheets": SHEETS, "cells": CELLS, "all_pixels": ALL_PIXELS,
}  # fmt: skip


def exceeded(limit: str, most: int, where: Location) -> Unreadable:
    return Unreadable(where.remark(f"limit.{limit}", most=most, millions=most // MEGA))


class Budget:
    """What one upload has used so far."""

    def __init__(self) -> None:
        self._used: Counter[str] = Counter()

    def add(self, limit: str, amount: int, where: Location) -> None:
        self._used[limit] += amount
        if self._used[limit] > _TOTALS[limit]:
            raise exceeded(limit, _TOTALS[limit], where)

    @property
    def spent(self) -> bool:
        return any(used > _TOTALS[limit] for limit, used in self._used.items())
