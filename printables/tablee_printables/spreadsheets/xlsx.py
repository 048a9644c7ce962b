"""Excel workbooks, transitional or strict. The two differ by namespaces, which we ignore."""

import io
import re
from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from posixpath import join, normpath
from typing import Final
from xml.etree.ElementTree import Element, fromstring, iterparse

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils import coordinate_to_tuple
from openpyxl.utils.escape import unescape

from tablee_printables.spreadsheets.formats import formatted, shifted
from tablee_printables.spreadsheets.limits import COLUMNS, Budget
from tablee_printables.spreadsheets.sheet import Cell, Rows, Sheet, Typed
from tablee_printables.spreadsheets.tabs import Tab, number_cell

_LAST_ROW: Final = 1_048_576
_LONGEST_FORMAT: Final = 255
_TRUE: Final = ("1", "true")


def read_xlsx(members: Mapping[str, bytes], tally: Budget) -> Iterator[Sheet]:
    links = fromstring(members["xl/_rels/workbook.xml.rels"])
    paths = {one.get("Id"): normpath(join("/xl", one.attrib["Target"]))[1:] for one in links}
    kinds = {one.attrib["Type"].rpartition("/")[2]: paths[one.get("Id")] for one in links}
    strings, styles = (
        fromstring(members.get(kinds.get(kind, ""), b"<none/>"))
        for kind in ("sharedStrings", "styles")
    )
    texts, formats = [_text(one) for one in strings], _formats(styles)
    for sheet in fromstring(members["xl/workbook.xml"]).iterfind("{*}sheets/{*}sheet"):
        link = next((value for key, value in sheet.items() if key.endswith("}id")), "")
        tab = Tab(sheet.attrib["name"], sheet.get("state", "visible") == "visible")
        # Popped, so that no sheet is read again under another name.
        xml = members[paths.pop(link)] if tab.visible else b""
        yield tab.sheet(_rows(xml, tab, texts, formats), tally)


def _formats(styles: Element) -> list[str]:
    """The number format of each style."""
    known = {str(key): code for key, code in BUILTIN_FORMATS.items()}
    for one in styles.iterfind("{*}numFmts/{*}numFmt"):
        known[one.attrib["numFmtId"]] = one.attrib["formatCode"][:_LONGEST_FORMAT]
    used = styles.iterfind("{*}cellXfs/{*}xf")
    return [known.get(style.get("numFmtId", "0"), "General") for style in used]


def _rows(xml: bytes, tab: Tab, texts: list[str], formats: list[str]) -> Rows:
    number = 0
    for _, element in iterparse(io.BytesIO(xml)):
        if element.tag.endswith("}mergeCell"):
            corners = [coordinate_to_tuple(one) for one in element.attrib["ref"].split(":")]
            tab.merges.append((corners[0][0], corners[-1][0], corners[0][1] - 1))
        if not element.tag.endswith("}row"):
            continue
        if (number := int(element.get("r", number + 1))) > _LAST_ROW:
            raise ValueError("no spreadsheet has such a row")
        if element.get("hidden") in _TRUE:
            tab.hidden.append(number)
        cells: list[Cell] = []
        column = 0
        for child in element:
            column = coordinate_to_tuple(child.attrib["r"])[1] if child.get("r") else column + 1
            if cell := len(child) and _cell(child, texts, formats):
                cells += [*[""] * (min(column - 1, COLUMNS) - len(cells)), cell]
            if len(cells) > COLUMNS:
                break
        yield number, cells
        element.clear()


def _cell(cell: Element, texts: list[str], formats: list[str]) -> Cell:
    kind, value, formula = cell.get("t"), cell.findtext("{*}v"), cell.findtext("{*}f")
    if (inline := cell.find("{*}is")) is not None:
        return _text(inline)
    if not value:
        return "" if formula is None or kind == "str" else Typed("formula", f"={formula}")
    match kind:
        case "s":
            return texts[int(value)]
        case "str":
            return unescape(value)
        case "b":
            return Typed("truth", str(value in _TRUE))
        case "e" | "d":
            return Typed("error" if kind == "e" else "date", value)
    number, style = float(value), formats[int(cell.get("s", 0))] if formats else "General"
    if re.fullmatch(r'"(TRUE|VRAI)";"\1";"(FALSE|FAUX)"', style):
        return Typed("truth", str(bool(number)))
    if is_date_format(style):
        day = datetime.fromisoformat("1899-12-30") + timedelta(max(0, min(number, 2e6)))
        return Typed("date", str(day).removesuffix(" 00:00:00").removeprefix("1899-12-30 "))
    return number_cell(number, formatted(number, style))


def _text(string: Element) -> str:
    text = string.findtext("{*}t", "")
    for run in string.iterfind("{*}r"):
        piece, aligned = run.findtext("{*}t", ""), run.find("{*}rPr/{*}vertAlign")
        how = "baseline" if aligned is None else aligned.get("val")
        text += piece if how == "baseline" else shifted(piece, up=how == "superscript")
    return unescape(text)
