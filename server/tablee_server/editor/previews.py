"""Checking a draft as it is typed, and finding how the row in hand would print."""

from tablee_events.pictures import pictures_in
from tablee_printables.editions.layout import TableLayout
from tablee_printables.editions.writing import grids_of
from tablee_printables.press.art import Art, faces_in
from tablee_printables.press.parts import Part
from tablee_server.editor.drafts import DraftReport, EditionDraft
from tablee_server.registry import BOXES


def check(draft: EditionDraft, card: tuple[str, int]) -> tuple[DraftReport, Art | None, set[str]]:
    """`card` is a table and a row. Its art comes with the uploaded pictures that it needs."""
    reading = draft.read()
    report = draft.report_on(reading)
    faulty = {(problem.table, problem.index) for problem in reading.problems}
    if card in faulty or draft.game not in BOXES:
        return report, None, set()
    table, index = card
    cells = next(iter(reading.grids.get(table, [])[index:]), None)
    edition = cells and draft.nearest(reading)
    rows = grids_of(draft.layout, edition)[table] if edition else []
    if not cells or not rows:
        return report, None, set()
    # Rows may have been numbered, sorted or left out on their way into the edition.
    place = max(range(len(rows)), key=lambda n: len(rows[n].items() & cells.items()))
    parts = BOXES[draft.game].chosen_parts(edition, ())
    art = _art(parts, draft.layout.table(table), place, rows[place])
    drawn = repr(art)
    return report, art, {code for code in pictures_in(edition) if code in drawn}


def _art(parts: list[Part], table: TableLayout, place: int, row: dict[str, str]) -> Art | None:
    """Its card, its square of the board, or else the first card that names it."""
    decks = [part for part in parts if part.layout == "deck"]
    board = next((part.pieces[0].front for part in parts if part.layout == "board"), None)
    own = next((deck for deck in decks if deck.name == table.key), None)
    name = (table.face, row.get("name", place + 1))
    if own is None and board:
        return next((face for face in faces_in(board) if face.name == name), board)
    pieces = [piece for deck in ([own] if own else decks) for piece in deck.pieces]
    if "number" in row:
        return next((piece.front for piece in pieces if str(piece.number) == row["number"]), None)
    if own:
        return pieces[place].front
    return next((p.front for p in pieces if any(f.name == name for f in faces_in(p.front))), None)
