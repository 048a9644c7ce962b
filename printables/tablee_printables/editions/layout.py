"""How a game describes its tables. Reading, writing, messages and the editor all follow it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, TypeVar

from tablee_printables.editions.assembly import Assembly, Row, Values
from tablee_printables.editions.cells import LINE, CellType
from tablee_printables.spreadsheets.names import Name
from tablee_printables.spreadsheets.sheet import Sheet

E = TypeVar("E")

#: Each table's rows as text: what the editor shows and sends back.
Grids = dict[str, list[dict[str, str]]]


@dataclass(frozen=True)
class Column:
    name: Name
    cell: CellType
    required: bool = False
    #: Understood when it is there, but shown and written only if some row fills it.
    spare: bool = False
    #: An empty cell says the same as the one above.
    runs_on: bool = False
    #: Of several columns that could be this one, as "Chapter" and "Lesson" could, the first counts.
    first_counts: bool = False
    #: It stands for its row on a phone, until the row is opened, as a `name` or a `text` does.
    leading: bool = False

    @property
    def key(self) -> str:
        return self.name.key


def column(key: str, fr: str, en: str, cell: CellType = LINE, **traits: bool) -> Column:
    return Column(Name(key, fr, en), cell, **traits)


class Intake:
    """How a table takes in what other tools write. By default it takes nothing."""

    #: Whether several files or tabs may each give some of its rows.
    joins = False
    #: The prefix of two messages that name the tools it reads: `short` and `long`.
    tools = ""

    def read_text(
        self, text: str, name: str, is_header: Callable[[str], bool], alone: bool
    ) -> Sheet | None:
        """A text that is in a format of its own, and not rows."""
        return None

    def guess_columns(
        self, table: "TableLayout", name: str, rows: Sequence[Sequence[str]]
    ) -> dict[int, Column] | None:
        """By position, for rows that have no header."""
        return None

    def reason_to_skip(self, cells: Mapping[str, str]) -> str | None:
        """A message under `sheets.skipped`, for a row that is of no use to the game."""
        return None

    def settle(self, assembly: Assembly, rows: Sequence[Row]) -> None:
        """Put one sheet's rows in the table's own terms, before they are mixed with others."""


@dataclass(frozen=True)
class TableLayout:
    name: Name
    columns: tuple[Column, ...]
    #: What its first row holds, which tells it from tables with the same headers.
    opening: Name | None = None
    intake: Intake = field(default_factory=Intake)
    #: Most people come to change it, so the editor opens on it.
    shown_first: bool = False
    #: Its numbers give its order, and so change when a row moves.
    ordered: bool = False
    #: Where it is no deck, the kind of the face that draws a row, by the row's name or its rank.
    face: str = ""
    #: With a `family` column, how many rows make one, and the columns in which they all agree.
    family_size: int = 0
    of_a_family: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return self.name.key

    @cached_property
    def column(self) -> dict[str, Column]:
        return {column.key: column for column in self.columns}

    @cached_property
    def headers(self) -> dict[str, Column]:
        """By folded spelling."""
        return {spelling: column for column in self.columns for spelling in column.name.folded}


@dataclass(frozen=True)
class Walk:
    """What the editor's guided walk asks about a board, whose table is `squares`."""

    #: The table of the properties, which is made anew from the squares.
    properties: str
    #: By kind of square, what there is to ask beside its name. The first kind is the commonest.
    fields: dict[str, tuple[str, ...]]
    #: A kind that is not offered, since others say more.
    vague: str = ""


@dataclass(frozen=True)
class Layout(Generic[E]):
    edition: type[E]
    tables: tuple[TableLayout, ...]
    #: Checks the rows against each other, and shapes them as the edition's fields.
    assemble: Callable[[Assembly], Values]
    #: The other way: each table's rows.
    take_apart: Callable[[E], dict[str, list[Values]]]
    ours: Callable[[], E]
    walk: Walk | None = None

    @property
    def tools(self) -> str:
        return next((table.intake.tools for table in self.tables if table.intake.tools), "")

    def table(self, key: str) -> TableLayout:
        return {table.key: table for table in self.tables}[key]
