"""Our edition of Al Masjid. It is model-written, and is not the publisher's."""

from functools import cache
from pathlib import Path

import msgspec

from tablee_events.al_masjid.edition import Edition
from tablee_printables.editions.tables import placed, read_table


@cache
def our_edition() -> Edition:
    folder = Path(__file__).parent
    squares = read_table(folder / "squares.csv")
    tables = {
        "squares": squares,
        "deeds": placed(read_table(folder / "deeds.csv"), "name", squares),
    }
    for deck in ("foi", "destin"):
        cards = placed(read_table(folder / f"{deck}.csv"), "target", squares)
        tables[deck] = [card | {"challenge": card.get("challenge") == "yes"} for card in cards]
    return msgspec.convert(tables, Edition, strict=False)
