"""LibreOffice workbooks, read as a stream: a file may say that a cell repeats a billion times."""

import io
from collections.abc import Iterator
from typing import Final
from xml.etree.ElementTree import Element, iterparse

from tablee_printables.spreadsheets.formats import formatted, shifted
from tablee_printables.spreadsheets.limits import CHARACTERS, COLUMNS, Budget
from tablee_printables.spreadsheets.sheet import Cell, Rows, Sheet, Typed
from tablee_printables.spreadsheets.tabs import Tab, number_cell

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{space}:1.0}}"
    for space in ("office", "style", "table", "text")
)
_MARKS: Final = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
_MOST_MARKS: Final = 10 * CHARACTERS

#: What each style says, by its name.
Styles = dict[str | None, dict[str, str]]


def read_ods(content: bytes, tally: Budget) -> Iterator[Sheet]:
    events = iterparse(io.BytesIO(content), ("start", "end"))
    styles: Styles = {}
    for event, element in events:
        if element.tag == f"{_STYLE}style" and event == "end":
            styles[element.attrib[f"{_STYLE}name"]] = dict(p for e in element for p in e.items())
        elif element.tag == f"{_TABLE}table" and event == "start":
            style = styles.get(element.get(f"{_TABLE}style-name"), {})
            tab = Tab(element.get(f"{_TABLE}name", ""), style.get(f"{_TABLE}display") != "false")
            yield tab.sheet(_rows(events, tab, styles), tally)


def _rows(events: Iterator[tuple[str, Element]], tab: Tab, styles: Styles) -> Rows:
    """Those of the table that has just begun."""
    number = 1
    for event, element in events:
        if element.tag == f"{_TABLE}table":
            return
        if element.tag != f"{_TABLE}table-row" or event == "start":
            continue
        cells: list[Cell] = []
        column = 0
        for child in element:
            repeated = _count(child, f"{_TABLE}number-columns-repeated")
            if cell := child.tag == f"{_TABLE}table-cell" and _cell(child, styles):
                cells += [""] * (min(column, COLUMNS) - len(cells))
                cells += [cell] * min(repeated, max(COLUMNS + 1 - len(cells), 0))
                if (spanned := _count(child, f"{_TABLE}number-rows-spanned")) > 1:
                    tab.merges.append((number, number + spanned - 1, column))
            column += repeated
        repeated = _count(element, f"{_TABLE}number-rows-repeated")
        for row in range(number, number + repeated) if cells else ():
            if element.get(f"{_TABLE}visibility", "visible") != "visible":
                tab.hidden.append(row)
            yield row, cells
        number += repeated
        element.clear()


def _count(element: Element, attribute: str) -> int:
    return max(int(element.get(attribute, 1)), 1)


def _cell(cell: Element, styles: Styles) -> Cell:
    if sum(_count(mark, f"{_TEXT}c") for mark in cell.iter() if mark.tag in _MARKS) > _MOST_MARKS:
        raise ValueError("no spreadsheet has so many spaces in a cell")
    shown = "\n".join(_text(line, styles) for line in cell.findall(f"{_TEXT}p"))
    match cell.get(f"{_OFFICE}value-type"):
        case "float" | "currency" | "percentage":
            return _number(float(cell.attrib[f"{_OFFICE}value"]), shown.strip())
        case "boolean":
            return Typed("truth", str(cell.attrib[f"{_OFFICE}boolean-value"] == "true"))
        case "date" | "time":
            return Typed("date", shown or cell.get(f"{_OFFICE}date-value", ""))
        case None if not shown and cell.find(f"{_TEXT}p") is None:
            formula = cell.get(f"{_TABLE}formula", "")
            return formula and Typed("formula", formula.removeprefix("of:"))
    return shown or cell.get(f"{_OFFICE}string-value", "")


def _number(value: float, shown: str) -> Cell:
    """Only what is shown tells FALSE from 0."""
    if shown.upper() in ("TRUE", "VRAI", "FALSE", "FAUX"):
        return Typed("truth", str(bool(value)))
    return number_cell(value, shown or formatted(value, "General"))


def _text(element: Element, styles: Styles) -> str:
    if element.tag in _MARKS:
        return _MARKS[element.tag] * _count(element, f"{_TEXT}c")
    text = (element.text or "") + "".join(_text(e, styles) + (e.tail or "") for e in element)
    height = styles.get(element.get(f"{_TEXT}style-name"), {}).get(f"{_STYLE}text-position", "0")
    return text if height[0] == "0" else shifted(text, up=not height.startswith(("sub", "-")))
