"""A board of squares, for the games that are played round one."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, Final

from tablee_printables.editions.assembly import Assembly, Row, Values
from tablee_printables.editions.cells import Choice, Fault, Whole
from tablee_printables.editions.columns import filled
from tablee_printables.editions.layout import Column, TableLayout, column
from tablee_printables.spreadsheets.names import Name, fold, named

FEWEST_SQUARES: Final = 12
MOST_SQUARES: Final = 80
LARGEST_SUM: Final = 1_000_000

_POSITION: Final = column(
    "number", "Case|Numéro|N°|No|#|Ordre|Position", "Square|Number|Order", Whole(0, MOST_SQUARES)
)
SQUARE_NAME: Final = column(
    "name", "Nom|Nom de la case|Lieu|Titre", "Name|Square name|Place", required=True
)


def kind(options: Choice) -> Column:
    return column("kind", "Type|Genre|Nature|Sorte|Type de case", "Kind|Type", options)


def amount(cell: Whole) -> Column:
    return column("amount", "Montant|Somme|Valeur", "Amount|Sum|Value", cell)


def table(kinds: Choice, *own: Column) -> TableLayout:
    name = Name("squares", "Plateau|Cases", "Board|Squares")
    columns = (_POSITION, SQUARE_NAME, kind(kinds), *own)
    return TableLayout(name, columns, opening=kinds.options[0], ordered=True, face="square")


class Board:
    """The squares in their order, each with its kind. The first kind is the start."""

    def __init__(self, assembly: Assembly, kinds: Choice, ordinary: str) -> None:
        self._assembly, self._kinds = assembly, kinds
        self.squares = assembly["squares"]
        self.place = assembly.tables["squares"].place
        assembly.require_rows("squares", FEWEST_SQUARES, MOST_SQUARES)
        self._first_number = self._put_in_order()
        self._guess_kinds(ordinary)
        self._check_start()

    def _put_in_order(self) -> int:
        numbers = [row.get("number") for row in self.squares]
        if None in numbers or not numbers:
            # Rows added in the editor have no number, and then the order is that of the rows.
            given = [number for number in numbers if number is not None]
            if given != sorted(given):
                for row in filter(lambda row: row.lacks("number"), self.squares):
                    self._assembly.fault(row.at("number"), "board.unnumbered")
            return 1 if given[:1] == [1] and numbers[0] == 1 else 0
        self._assembly.require_unique("number", "squares")
        self.squares.sort(key=lambda row: row.get("number"))
        if gaps := sorted(set(range(min(numbers), max(numbers))) - set(numbers)):
            self._assembly.note(self.place, "board.gaps", numbers=gaps)
        return int(min(numbers))

    def _guess_kinds(self, ordinary: str) -> None:
        known = {fold(one["name"]): one["kind"] for one in self._assembly.base.get("squares", ())}
        bare = [row for row in self.squares if row.lacks("kind") and row.get("name")]
        for row in bare:
            kind = named(re.sub(r"(?i)^case |\d+$", "", row.get("name")), self._kinds.options)
            row.values["kind"] = kind.key if kind else known.get(fold(row.get("name")), ordinary)
        start = self._kinds.options[0].key
        if bare and bare[0] is self.squares[0] and not self.of_kind(start):
            bare[0].values["kind"] = start
        if bare:
            counts = Counter(row.get("kind") for row in bare)
            kinds = [
                self.place.remark("board.so_many", count=count, kind=self._kinds.name(kind))
                for kind, count in counts.items()
            ]
            self._assembly.note(self.place, "board.kinds", kinds=kinds)

    def _check_start(self) -> None:
        start = self._kinds.options[0]
        for at, row in enumerate(self.squares):
            if row.get("kind") and (row.get("kind") == start.key) != (at == 0):
                key = "board.second_start" if at else "board.no_start"
                self._assembly.fault(row.at("kind"), key, kind=start)

    def of_kind(self, *kinds: str) -> dict[int, Row]:
        return {at: row for at, row in enumerate(self.squares) if row.get("kind") in kinds}

    def find(self, target: str) -> int | None:
        """The square that a card names or numbers. None if a faulty name may be the one."""
        numbers = [row.get("number") for row in self.squares]
        if None in numbers:
            numbers = list(range(self._first_number, self._first_number + len(numbers)))
        number = re.fullmatch(r"([0-9]{1,4})(?:[.,]0+)?", target)
        if number and int(number[1]) in numbers:
            return numbers.index(int(number[1]))
        return self._called(target)

    def follow(self, square: int) -> int | None:
        """Where a square of the former board is on this one."""
        name = self._assembly.base["squares"][square]["name"]
        if square == 0 or [row.get("name") for row in self.squares[square : square + 1]] == [name]:
            return square
        return self._called(name)

    def _called(self, name: str) -> int | None:
        found = [at for at, row in enumerate(self.squares) if row.folded("name") == fold(name)]
        if len(found) == 1:
            return found[0]
        if found:
            raise Fault("several_squares", text=name)
        if named(name, self._kinds.options[:1]):
            return 0
        if all(row.get("name") for row in self.squares):
            raise Fault("no_such_square", text=name)
        return None


def square_rows(squares: Sequence[Any]) -> list[Values]:
    return [filled(square, number=at) for at, square in enumerate(squares)]
