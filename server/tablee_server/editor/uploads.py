"""Files and pasted rows go into the editor's tables, faults and all, to be mended there.

Each job gives its report, and the pictures that came in the files.
"""

from typing import Any

from msgspec.structs import replace

from tablee_printables.editions.layout import Grids
from tablee_printables.editions.reading import Reading, read_files, read_rows
from tablee_printables.editions.writing import grids_of
from tablee_printables.spreadsheets.archives import File
from tablee_server.editor.drafts import DraftReport, EditionDraft, report_on
from tablee_server.engine.fields import LONGEST_NAME

Imported = tuple[DraftReport, dict[str, bytes]]


def replace_tables(draft: EditionDraft, files: list[File], table: str | None) -> Imported:
    before = draft.read()
    unfinished = {problem.table for problem in before.problems}
    sound = {key: rows for key, rows in before.grids.items() if key not in unfinished}
    base = draft.nearest(before) or draft.read(sound).edition
    reading = read_files(draft.layout, files, base, draft.stored, table)
    report = report_on(reading.problems, reading.notes, draft.language)
    if not _can_be_mended(reading):
        return report, {}
    edition = replace(draft, stored={*draft.stored, *reading.pictures}).nearest(reading, base)
    # Other tables follow a new board, unless that would replace work that is still faulty.
    whole = grids_of(draft.layout, edition) if edition else {}
    followed = {k: rows for k, rows in whole.items() if k in reading.grids or k not in unfinished}
    report.tables = followed | reading.grids if reading.problems else followed
    report.first = (_first_table(reading), 0)
    report.name = reading.name[:LONGEST_NAME]
    return report, reading.pictures


def add_rows(draft: EditionDraft, files: list[File], table: str | None) -> Imported:
    reading = read_rows(draft.layout, files, draft.stored, table)
    report = report_on(reading.problems, reading.notes, draft.language)
    if not _can_be_mended(reading):
        return report, {}
    own: Grids = {key: [] for key in reading.grids} | draft.grids()
    for problem in report.problems:
        if problem.index is not None:
            problem.index += len(own[problem.table])
    report.tables = {key: _appended(own[key], rows) for key, rows in reading.grids.items()}
    report.first = (first := _first_table(reading), len(own[first]))
    return report, reading.pictures


def _appended(own: list[dict[str, str]], added: list[dict[str, str]]) -> list[dict[str, str]]:
    """A row whose number is taken loses it, and will be given a free one."""
    taken = {("number", row.get("number")) for row in own}
    return own + [dict(cell for cell in row.items() if cell not in taken) for row in added]


def _first_table(reading: Reading[Any]) -> str:
    return next(key for key, rows in reading.grids.items() if rows)


def _can_be_mended(reading: Reading[Any]) -> bool:
    """The editor cannot show a file that was unreadable, a lost column or a row that spilt over."""
    return all(
        problem.field
        or problem.index is not None
        or (problem.row is None and reading.grids.get(problem.table))
        for problem in reading.problems
    )
