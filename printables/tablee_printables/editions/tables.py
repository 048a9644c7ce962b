"""Reading an edition's CSV tables."""

import csv
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

Row = dict[str, Any]


def read_table(path: Path) -> list[Row]:
    """Each row by column name. An empty cell is left out, so that its field takes its default."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [{name: cell for name, cell in row.items() if cell} for row in csv.DictReader(file)]


def placed(rows: Iterable[Row], column: str, squares: Iterable[Row]) -> list[Row]:
    """Give each row the number of the square that one of its columns names."""
    numbers: Mapping[str, int] = {square["name"]: n for n, square in enumerate(squares)}
    return [row | {"square": numbers[row[column]]} if column in row else row for row in rows]
