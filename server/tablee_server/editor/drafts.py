"""Reading the editor's tables, and saying what is wrong with them."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct

from tablee_printables.editions.layout import Grids, Layout
from tablee_printables.editions.reading import Reading, read_grids
from tablee_printables.editions.writing import grids_of
from tablee_printables.spreadsheets import limits
from tablee_printables.spreadsheets.remarks import Remark
from tablee_server.errors import Malformed
from tablee_server.registry import LAYOUTS
from tablee_templates.translator import Translator


class EditionDraft(Struct, frozen=True):
    """Tables as the browser sent them, with what it takes to read them and to answer."""

    game: str
    json: bytes
    #: The hashes of the pictures in the store.
    stored: set[str]
    language: str

    @property
    def layout(self) -> Layout[Any]:
        return LAYOUTS[self.game]

    def read(self, grids: Grids | None = None, base: object = None) -> Reading[Any]:
        return read_grids(self.layout, self.grids() if grids is None else grids, base, self.stored)

    def grids(self) -> Grids:
        try:
            grids = msgspec.json.decode(self.json, type=Grids)
        except (ValueError, RecursionError) as error:
            raise Malformed("field_invalid", field="tables") from error
        columns = {table.key: table.column for table in self.layout.tables}
        for key, rows in grids.items():
            if key not in columns:
                raise Malformed("field_unknown", field=key[:40])
            if len(rows) > limits.ROWS:
                raise Malformed("too_many_rows", most=limits.ROWS)
            if unknown := {field for row in rows for field in row} - columns[key].keys():
                raise Malformed("field_unknown", field=min(unknown)[:40])
        return grids

    def report_on(self, reading: Reading[Any]) -> "DraftReport":
        """The editor counts and numbers its rows itself, so it need not be told of that."""
        notes = [note for note in reading.notes if note.key not in ("read.table", "read.numbered")]
        return report_on(reading.problems, notes, self.language)

    def nearest(self, reading: Reading[Any], base: object = None) -> Any:
        """Its edition, if need be without the faulty cells, then without the faulty rows."""
        for whole_rows in (False, True):
            if reading.edition is None:
                reading = self.read(_without_faults(reading, whole_rows=whole_rows), base)
        return reading.edition


def _without_faults(reading: Reading[Any], *, whole_rows: bool) -> Grids:
    grids = {key: [dict(row) for row in rows] for key, rows in reading.grids.items()}
    for problem in reading.problems:
        if problem.index is not None and whole_rows:
            grids[problem.table][problem.index].clear()
        elif problem.index is not None:
            grids[problem.table][problem.index].pop(problem.field, None)
    return grids


class Problem(Struct):
    #: With its sheet, row and column, and without.
    text: str
    message: str
    #: Where it is in the editor's tables, as far as it has a place.
    table: str
    index: int | None
    field: str


class DraftReport(Struct, omit_defaults=True):
    problems: list[Problem]
    notes: list[str]
    #: The tables that the draft should now have in place of its own.
    tables: Grids | None = None
    #: The table and the row where what was imported begins.
    first: tuple[str, int] | None = None
    #: What the imported edition was called when it was exported.
    name: str = ""
    #: Texts that can be played on screens, but would not print.
    misprints: list[Problem] = []


def report_on(problems: Sequence[Remark], notes: Sequence[Remark], language: str) -> DraftReport:
    say = Translator(language)
    return DraftReport(
        [Problem(p.worded(say), p.message(say), p.table, p.index, p.field) for p in problems],
        [note.worded(say) for note in notes],
    )


def read_draft(draft: EditionDraft, base: object = None) -> tuple[DraftReport, Any]:
    """With the edition, if there is no problem. Tables that it lacks are kept from `base`."""
    reading = draft.read(base=base)
    return draft.report_on(reading), reading.edition


def complete(draft: EditionDraft) -> DraftReport:
    """A few tables, or a board alone, become all those of an edition."""
    report, edition = read_draft(draft)
    report.tables = edition and grids_of(draft.layout, edition)
    return report
