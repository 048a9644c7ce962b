"""Our edition of Monovide. It is model-written, and is not the authors'."""

from functools import cache
from pathlib import Path

import msgspec

from tablee_events.monovide.edition import Edition
from tablee_printables.editions.tables import placed, read_table


@cache
def our_edition() -> Edition:
    folder = Path(__file__).parent
    squares = read_table(folder / "squares.csv")
    tables = {
        "squares": squares,
        "titles": placed(read_table(folder / "titles.csv"), "name", squares),
        "fortuna": placed(read_table(folder / "fortuna.csv"), "target", squares),
        "questions": [
            row | {"wrong": [cell for name, cell in row.items() if name.startswith("wrong_")]}
            for row in read_table(folder / "questions.csv")
        ],
    }
    return msgspec.convert(tables, Edition, strict=False)
