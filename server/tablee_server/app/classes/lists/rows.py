"""Cutting pasted text into rows and cells."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Final

from msgspec import Struct

from tablee_printables.spreadsheets.delimited import read_delimited
from tablee_printables.spreadsheets.limits import Budget
from tablee_printables.spreadsheets.remarks import Unreadable
from tablee_printables.spreadsheets.sheet import text_of
from tablee_server.app.classes.lists.headers import is_header
from tablee_server.app.classes.lists.titles import (
    introduces_pupils,
    is_farewell,
    is_label,
    is_title,
)
from tablee_server.errors import Malformed

BETWEEN: Final = re.compile(r"[,;]| (?:et|and|&) ")
_RECIPIENT: Final = re.compile(
    r'(?:"([^"\n]{0,99})"|([^,;<>"\n\t]{0,99})) ?<([^<>\s@]{1,99}@[^<>\s]{1,99})> ?[,;]?'
)
#: A quoted email's margin or a bullet; a rank; and what introduces names on their own line.
_MARGIN: Final = re.compile(r"^[> \ufeff]*+(?:[-–•*·] *+(?!-))?")
_RANK: Final = re.compile(r"^\d{1,3}(?: ?[.)/–-] *+| ++)(?=\D)")
_LEAD: Final = re.compile(r"^[^\t;,:]*+:(?= *[^\s;,])")
#: What comes along with a list copied from a chat: a fence around it, and bold type.
_MARKDOWN: Final = re.compile(r"^```\w*|\*\*", re.MULTILINE)
_QUOTED: Final = re.compile(r'"[^"]*"')


class ListRow(Struct, frozen=True):
    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return " ".join(self.filled)

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def read_rows(text: str) -> tuple[list[ListRow], list[str]]:
    """The rows, and the lines of an email's closing."""
    lines = list(_lines(text))
    end = next((n for n, line in enumerate(lines) if is_farewell(line)), len(lines))
    body = "\n".join([*_declaration(lines[:end]), *lines[:end]])
    try:
        sheet = read_delimited(body, "", is_header, Budget())
    except Unreadable as error:
        if error.remark.key == "file.open_quote":
            raise Malformed("class_list_quote", text=error.remark.values["text"][:40]) from error
        raise Malformed("too_large") from error
    rows = [
        ListRow(n, [" ".join(text_of(c).split()) for c in row]) for n, row in sheet.rows.items()
    ]
    return rows, lines[end:]


def _lines(text: str) -> Iterator[str]:
    plain = _MARKDOWN.sub("", unicodedata.normalize("NFC", text).replace("\u00a0", " "))
    for line in _RECIPIENT.sub(_recipient, plain).splitlines():
        bare = re.sub(" {3,}", "\t", _MARGIN.sub("", line).strip(" "))
        # In "28 élèves" or "6 A", the number is no rank.
        bare = _RANK.sub("", bare) if "\t" in bare or not is_title(bare) else bare
        lead = _LEAD.match(bare)
        if lead and introduces_pupils(lead[0], rest := bare[lead.end() :]) and "\t" not in rest:
            yield from BETWEEN.split(rest)
        elif bare.strip():
            yield bare


def _recipient(found: re.Match[str]) -> str:
    name = _LEAD.sub("", (found[1] or found[2] or "").replace(",", " ")).strip(" '")
    return f"\n{name or found[3]}\n"


def _declaration(lines: list[str]) -> list[str]:
    """Names the separator, since titles and footers may outnumber the rows that show it."""
    if any(line.lower().lstrip('"').startswith("sep=") for line in lines[:1]):
        return []
    body = [_QUOTED.sub(lambda q: re.sub("[\t;|,]", " ", q[0]), x) for x in lines if _has_data(x)]
    for separator in "\t;|,":
        counts = [count for line in body if (count := line.count(separator))]
        if counts and 2 * len(counts) >= len(body):
            return ["sep=\t" if separator == "," and _is_one_column(body) else f"sep={separator}"]
    return []


def _is_one_column(lines: list[str]) -> bool:
    """Whether its commas are those of a sentence, or of `Smith, John` under a lone header."""
    counts = [line.count(",") for line in lines]
    if any(sum(map(is_header, line.split(","))) > 1 for line in lines):
        return False
    runs_on = lines[0].endswith(",") and counts[-1] < counts[0]
    return runs_on or len(set(counts) - {0}) > 1 or (is_header(lines[0]) and not counts[0])


def _has_data(line: str) -> bool:
    cells = [cell.strip('" ') for cell in re.split("[\t;,|]", line)]
    is_heading = any(map(is_header, cells)) and not any(map(str.isdecimal, cells))
    return is_heading or not (is_label(cells[0]) or all(map(is_title, cells)))
