"""Finding the names among a list's rows, with a header or without."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Final, TypeVar

from msgspec import Struct

from tablee_printables.spreadsheets.names import fold
from tablee_server.app.classes.lists.headers import is_header, name_columns
from tablee_server.app.classes.lists.names import FORM, WORD, is_family_name, split
from tablee_server.app.classes.lists.rows import BETWEEN, ListRow
from tablee_server.app.classes.lists.titles import is_label, is_title

T = TypeVar("T")

#: How many rows above a lone header such as `Nom` may be taken for titles, whatever they say.
_MOST_TITLES: Final = 4
#: What an export says of a pupil besides their name.
_ATTRIBUTE: Final = re.compile(
    "feminin|masculin|fille|garcon|female|male|girl|boy|femme|homme|mme|mlle|madame|monsieur"
    "|oui|non|yes|no|externe.*|interne|demipension.*|dp|ext|present|presente|absent|absente"
    "|anglais|allemand|espagnol|italien|latin|grec"
)


class NameEntry(Struct, frozen=True):
    """What may be one pupil's name."""

    #: Where it comes in the list.
    row: int
    text: str
    #: The given name and the family name, where columns say which is which.
    parts: tuple[str, str] | None = None
    #: Its two cells, where nothing says which is which.
    halves: tuple[str, str] | None = None
    #: Its row lacks a cell that the others have.
    partial: bool = False
    #: It is a header, or stands where no name does.
    aside: bool = False


def entries_in(rows: list[ListRow]) -> list[NameEntry]:
    header = _header(rows)
    start = rows.index(header) + 1 if header else 0
    body = [row for row in rows[start:] if not _is_aside(row, header)]
    found = list(_under(name_columns(header.cells), body) if header else _without_header(body))
    kept = {row.number for row in body}
    found += [NameEntry(row.number, row.text, aside=True) for row in rows if row.number not in kept]
    return sorted(found, key=lambda entry: entry.row)


def _header(rows: list[ListRow]) -> ListRow | None:
    """The first row that names most columns. A title may say `Élèves`, and so may a total."""
    candidates, above = [], 0
    for row in rows[:-1] or rows:
        count = len(name_columns(row.cells))
        if count > 1 or (count and above <= _MOST_TITLES and not _is_total(row)):
            candidates.append(row)
        above += not _is_aside(row, None)
    return max(candidates, key=lambda r: (len(name_columns(r.cells)), len(r.filled)), default=None)


def _is_total(row: ListRow) -> bool:
    return len(row.filled) == 2 and is_header(row.filled[0]) and row.filled[1].isdecimal()


def _is_aside(row: ListRow, header: ListRow | None) -> bool:
    if header and row.filled == header.filled:
        return True
    cells = row.filled
    return not cells or _is_total(row) or is_label(cells[0]) or all(map(is_title, cells))


def _under(columns: dict[str, int], rows: list[ListRow]) -> Iterator[NameEntry]:
    def first(row: ListRow, *kinds: str) -> str:
        cells = (row.cell(columns[kind]) for kind in kinds if kind in columns)
        return next((cell for cell in cells if any(map(str.isalpha, cell))), "")

    families = ("usual_family", "family", "legal_family")
    if "whole" in columns and "given" not in columns and "family" in columns:
        # Beside `Surname`, `Name` is the given name.
        pairs = ((first(row, "whole"), first(row, "family")) for row in rows)
        if not _mostly([pair for pair in pairs if all(pair)], lambda p: p[1] in p[0]):
            columns = columns | {"given": columns["whole"]}
    in_two = "given" in columns and not columns.keys().isdisjoint(families)
    for row in rows:
        given, family = first(row, "usual_given", "given"), first(row, *families)
        whole = first(row, "whole", *(() if "given" in columns else families[1:]))
        if not given and first(row, "usual_family") and _is_whole(whole):
            given = split(whole)[0]
        if given and family:
            yield NameEntry(row.number, f"{family} {given}", parts=(given, family))
        elif given and whole and given != whole:
            yield NameEntry(row.number, whole, parts=(given, split(whole)[1] or whole))
        else:
            text = given or whole or family
            yield NameEntry(row.number, text or row.text, partial=in_two, aside=not text)


def _without_header(rows: list[ListRow]) -> Iterator[NameEntry]:
    # A row of one cell may be a title, which says nothing of the columns.
    full = [row for row in rows if len(row.filled) > 1] or rows
    width = max((len(row.cells) for row in full), default=0)
    columns = _with_names({n: [r.cell(n) for r in full if r.cell(n)] for n in range(width)})
    in_capitals = [n for n, cells in columns.items() if _mostly(cells, is_family_name)]
    others = [n for n in columns if n not in in_capitals]
    if in_capitals and others:
        yield from _under({"family": in_capitals[0], "given": others[0]}, rows)
    elif len(columns) == 2 and len(full) > 1 and not all(map(_are_spaced, columns.values())):
        for row in rows:
            one, other = map(row.cell, columns)
            if one and other:
                yield NameEntry(row.number, f"{one} {other}", halves=(one, other))
            else:
                yield NameEntry(row.number, row.text, partial=True, aside=not (one or other))
    else:
        yield from _cell_by_cell(rows, list(columns), has_details=width > len(columns))


def _cell_by_cell(
    rows: list[ListRow], columns: list[int], *, has_details: bool
) -> Iterator[NameEntry]:
    for column in columns:
        for row in rows:
            cell = row.cell(column)
            parts = BETWEEN.split(cell)
            # "MARTIN, Léa" is one pupil.
            whole = len(parts) == 2 and "," in cell and (len(rows) > 2 or split(cell)[1])
            # Several columns of pupils are read one after the other.
            place = row.number if len(columns) == 1 else rows[0].number
            partial = has_details and len(row.filled) == 1
            for part in [cell] if whole or is_title(cell) else parts:
                if part.strip():
                    yield NameEntry(place, part.strip(), partial=partial)
    for row in rows:
        if not any(map(row.cell, columns)):
            yield NameEntry(row.number, row.text, aside=True)


def _with_names(columns: dict[int, list[str]]) -> dict[int, list[str]]:
    named = {n: cells for n, cells in columns.items() if _holds_names(cells)}
    if whole := {n: cells for n, cells in named.items() if _mostly(cells, _is_whole)}:
        return whole
    varied = {n: cells for n, cells in named.items() if len(cells) == 1 or len(set(cells)) > 1}
    named = varied if len(varied) > 1 else named
    spaced = {n: cells for n, cells in named.items() if len(cells) > 3 and _are_spaced(cells)}
    return spaced or named or {n: cells for n, cells in columns.items() if cells}


def _is_whole(cell: str) -> bool:
    return bool(split(cell)[1])


def _holds_names(cells: Sequence[str]) -> bool:
    """Not ranks, dates, addresses, or what many have in common: a sex, a form, a language."""
    kinds = set(map(fold, cells))
    varied = len(cells) < 6 or len(kinds) > min(len(cells) / 4, 6)
    wordy = _mostly(cells, lambda c: WORD.search(FORM.sub("", c)) and not re.search(r"^\d|@", c))
    return varied and wordy and not all(map(_ATTRIBUTE.fullmatch, kinds))


def _are_spaced(cells: Sequence[str]) -> bool:
    """As whole names are. A few family names have a space too."""
    return 4 * sum(" " in cell for cell in cells) > 3 * len(cells)


def _mostly(cells: Sequence[T], test: Callable[[T], object]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)
