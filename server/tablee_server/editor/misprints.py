"""Texts that would not print, as problems of the cells that hold them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from tablee_printables.editions.layout import Grids
from tablee_printables.press.unprintable import Misprint, OutOfOrder, spelt
from tablee_printables.proofreading import misprints
from tablee_server.editor.drafts import DraftReport, EditionDraft, Problem
from tablee_server.registry import BOXES, LAYOUTS
from tablee_templates.translator import Translator

#: A table, a row from 0, and a column.
_Cell = tuple[str, int, str]


def misprints_in(game: str, edition: object) -> list[Misprint]:
    return misprints(BOXES[game], edition, LAYOUTS[game].ours()) if game in BOXES else []


def proofread(draft: EditionDraft, base: object = None) -> tuple[DraftReport, Any]:
    """As `read_draft`, with `misprints` in the report. A computer that cannot print has none."""
    reading = draft.read(base=base)
    report = draft.report_on(reading)
    if reading.edition is not None:
        with suppress(OutOfOrder):
            found = misprints_in(draft.game, reading.edition)
            report.misprints = _problems(found, reading.grids, Translator(draft.language))
    return report, reading.edition


def _problems(found: Sequence[Misprint], grids: Grids, say: Translator) -> list[Problem]:
    """One for each cell and cause, though a text may be on several pieces."""
    cells = {
        (table, index, field): _bare(text)
        for table, rows in (grids.items() if found else ())
        for index, row in enumerate(rows)
        for field, text in row.items()
        if field != "number"
    }
    problems: dict[object, Problem] = {}
    # A card's own face, named by its number, speaks before the family or the page that it is on.
    for misprint in sorted(found, key=lambda one: isinstance(one.piece[1], str)):
        kind, which = misprint.piece
        message = say(
            "editor.misprint." + ("no_font" if misprint.letters else "too_long"),
            piece=say(f"print.named.{kind}", which=which),
            letters=misprint.letters and spelt(misprint.letters),
        )
        cell = _source(misprint, cells, grids)
        problem = Problem(message, message, *cell or ("", None, ""))
        problems.setdefault((cell or misprint.piece, misprint.letters), problem)
    return list(problems.values())


def _source(misprint: Misprint, cells: dict[_Cell, str], grids: Grids) -> _Cell | None:
    """The longest cell that is part of the text; among equals, one of the row that it names."""
    printed, which = _bare(misprint.text), str(misprint.piece[1])

    def likelihood(cell: _Cell) -> tuple[int, bool]:
        row = grids[cell[0]][cell[1]]
        return len(cells[cell]), which in (row.get("number"), row.get("name"))

    held = (cell for cell, text in cells.items() if text and text in printed)
    return max(held, key=likelihood, default=None)


def _bare(text: str) -> str:
    """Without the spaces and emoji that layout changes."""
    return "".join(filter(str.isalnum, text)) or text.strip()
