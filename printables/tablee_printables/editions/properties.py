"""Each square for sale gets its deed or title, from its own table or from the board alone."""

from collections.abc import Sequence
from itertools import cycle
from typing import Final, get_args

from tablee_events.board import Band
from tablee_printables.editions.assembly import Assembly, Row
from tablee_printables.editions.board import LARGEST_SUM, Board
from tablee_printables.editions.cells import Whole
from tablee_printables.editions.columns import colours
from tablee_printables.editions.layout import Column, column
from tablee_printables.spreadsheets.names import Name

_GROUP: Final = 3

COLOUR: Final = column("colour", "Couleur", "Colour|Color", colours(Band))


def price(units: dict[Name, int]) -> Column:
    return column("price", "Prix|Prix d’achat|Coût", "Price|Cost", Whole(1, LARGEST_SUM, units))


def place_properties(
    assembly: Assembly, board: Board, table: str, for_sale: dict[int, Row], shared: Sequence[str]
) -> None:
    """`shared` are the columns that the board may fill in place of the properties' table."""
    cards = assembly.tables[table]
    for at, square in enumerate(board.squares):
        if at not in for_sale and square.get("kind"):
            assembly.ignore(square, *shared)
    if not for_sale and all(square.get("kind") for square in board.squares):
        assembly.fault(board.place, "board.nothing_for_sale")
    former = {card.get("square"): card.get("colour") for card in cards.rows}
    bare = _pair_by_name(cards.rows, for_sale)
    if strays := [row for row in cards.rows if row.get("name") and row.lacks("square")]:
        bare = _settle_strays(assembly, board, table, strays, bare)
    made = [Row({"name": row.get("name"), "square": at}, row.place) for at, row in bare.items()]
    if made:
        assembly.note(cards.place, "board.cards_made", names=[row.get("name") for row in made])
    if made and cards.kept:
        _join(assembly, table, made, former, shared)
    else:
        cards.rows += made
    for row in cards.rows:
        if "square" in row.values:
            _take_from_board(assembly, row, for_sale[row.get("square")], shared, kept=cards.kept)
    assembly.number(table)


def _join(
    assembly: Assembly, table: str, made: list[Row], former: dict[int, Band], shared: Sequence[str]
) -> None:
    """Add new cards to those that were kept, and number them all along the board."""
    cards = assembly.tables[table]
    squares = [row.get("square") for row in cards.rows]
    if len(squares) > len(made) and squares == sorted(squares):
        # The same board, retouched: a new name joins the group of the one that it replaces.
        for row in made:
            if row.get("square") in former:
                row.values["colour"] = former[row.get("square")]
    elif cards.rows:
        # Another board: a name in common says nothing of its price or its group.
        for row in cards.rows:
            for key in (*shared, "group"):
                row.values.pop(key, None)
        assembly.note(cards.place, "board.terms_dropped", names=[r.get("name") for r in cards.rows])
    cards.rows[:] = sorted(cards.rows + made, key=lambda row: row.get("square"))
    for number, row in enumerate(cards.rows, 1):
        row.values["number"] = number


def _pair_by_name(cards: list[Row], for_sale: dict[int, Row]) -> dict[int, Row]:
    """Gives back the squares that no card names."""
    waiting: dict[str, list[int]] = {}
    for at, square in for_sale.items():
        waiting.setdefault(square.folded("name"), []).append(at)
    for card in cards:
        card.values.pop("square", None)
        if card.get("name") and (squares := waiting.get(card.folded("name"))):
            card.values["square"] = squares.pop(0)
    return {at: for_sale[at] for at in sorted(at for left in waiting.values() for at in left)}


def _settle_strays(
    assembly: Assembly, board: Board, table: str, strays: list[Row], bare: dict[int, Row]
) -> dict[int, Row]:
    """Cards that name no square for sale. What was sent prevails over what was kept."""
    cards, names = assembly.tables[table], [row.get("name") for row in strays]
    if cards.kept:
        cards.rows[:] = [row for row in cards.rows if "square" in row.values]
        assembly.note(cards.place, "board.cards_left_out", names=names)
        return bare
    if assembly.tables["squares"].kept and len(strays) == len(bare):
        for card, (at, square) in zip(strays, bare.items(), strict=True):
            assembly.note(
                card.at("name"), "board.renamed", old=square.get("name"), new=card.get("name")
            )
            card.values["square"], square.values["name"] = at, card.get("name")
        return {}
    # A square whose name or kind could not be read may be the one.
    unread = {s.folded("name") for s in board.squares if s.faulty & {"name", "kind"}}
    for card in strays:
        if not unread & {"", card.folded("name")}:
            free = [square.get("name") for square in bare.values()]
            key = "board.stray_or" if free else "board.stray"
            assembly.fault(card.at("name"), key, text=card.get("name"), names=free)
    return bare


def _take_from_board(
    assembly: Assembly, card: Row, square: Row, shared: Sequence[str], *, kept: bool
) -> None:
    for key in filter(square.values.__contains__, shared):
        if not kept and card.values.get(key, square.get(key)) != square.get(key):
            where = card.place
            assembly.fault(square.at(key), "board.disagree", sheet=where.sheet, row=str(where.row))
        card.values[key] = square.get(key)


def colour_groups(assembly: Assembly, table: str) -> None:
    """Properties that have no colour are grouped in threes along the board."""
    rows = sorted(assembly[table], key=lambda row: row.get("square") or 0)
    if bare := [row for row in rows if row.lacks("colour")]:
        used = {row.get("colour") for row in rows}
        bands = cycle(sorted(get_args(Band), key=lambda band: (band in used, band == "grey")))
        groups = [bare[start : start + _GROUP] for start in range(0, len(bare), _GROUP)]
        if len(groups) > 1 and len(groups[-1]) == 1:
            groups[-1].insert(0, groups[-2].pop())
        for group, band in zip(groups, bands, strict=False):
            for row in group:
                row.values["colour"] = band
        assembly.note(assembly.tables[table].place, "board.grouped", count=len(bare))


def note_unpriced(assembly: Assembly, table: str, *sums: str) -> None:
    if unpriced := [row.get("name") for row in assembly[table] if any(map(row.lacks, sums))]:
        assembly.note(assembly.tables[table].place, "board.unpriced", names=unpriced)
