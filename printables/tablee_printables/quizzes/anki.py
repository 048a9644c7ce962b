"""Anki's notes or cards in plain text: `#key:value` lines, then a row of fields for each."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Final

from tablee_printables.quizzes import cloze
from tablee_printables.quizzes.item import QuizItem, accepting
from tablee_printables.quizzes.markup import MEDIA, plain
from tablee_printables.spreadsheets.limits import CHARACTERS
from tablee_printables.spreadsheets.remarks import Location, Unreadable

SIGN: Final = re.compile(
    r"^#(?:separator|html|columns|deck|notetype|tags|(?:deck|notetype|tags|guid) column):",
    re.IGNORECASE | re.MULTILINE,
)
#: Before 2.1.54 there were no such lines, but two fields, tags and markup tell it all the same.
OLD_SIGN: Final = re.compile(
    r"\A(?=[^\n\t]*+(?:\t[^\n\t]*+){1,2}\n).*?(?:<br>|</(?:div|b|i|u)>|&nbsp;|\{\{c\d+::)",
    re.DOTALL,
)
_SEPARATORS: Final = {
    "tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":",
}  # fmt: skip
#: What a spreadsheet adds to those lines when it saves the file again.
_PADDING: Final = re.compile(r"(?<=\w)[\t;,]++$")
_SOUND: Final = re.compile(r"\[sound:[^\]\[]*\]")


def read(text: str) -> Iterator[QuizItem]:
    lines = io.StringIO(text).readlines()
    sign = SIGN.search(text)
    title = text.count("\n", 0, sign.start()) if sign else 0
    yield from (
        QuizItem(n, s, skipped="text")
        for n, s in enumerate(lines[:title], 1)
        if s.strip(" \n")[:1] not in "#"
    )
    top = list(takewhile(lambda line: line.startswith("#") or line.isspace(), lines[title:]))
    pairs = (_PADDING.sub("", line[1:].rstrip("\n")).partition(":") for line in top)
    headers = {key.strip().lower(): value for key, _, value in pairs}
    start = title + len(top)
    rows = csv.reader(
        lines[start:], delimiter=_separator(headers, "".join(lines[start:][:1])), strict=True
    )
    line = start + 1
    try:
        for row in rows:
            if any(map(str.strip, row)) and not lines[line - 1].startswith("#"):
                yield from _items(line, row, headers)
            line = start + rows.line_num + 1
    except csv.Error as error:
        where = Location(row=line)
        raise Unreadable(where.remark("file.open_quote", text=lines[line - 1])) from error


def _separator(headers: dict[str, str], first: str) -> str:
    """The one that is declared, unless a spreadsheet has put another in its place."""
    said = headers.get("separator", "")
    declared = _SEPARATORS.get(said.strip().lower(), said[:1])
    if declared.strip('"') and declared in first:
        return declared
    return "\t" if "\t" in first else max("|;,", key=first.count)


def _items(line: int, row: list[str], headers: dict[str, str]) -> Iterator[QuizItem]:
    """A note's first two fields are its front and its back. A cloze gives a card for each gap."""
    roles = {value.strip(): key for key, value in headers.items() if key.endswith(" column")}
    cells = [(roles.get(str(at)), cell) for at, cell in enumerate(row, 1)]
    deck = dict(cells).get("deck column") or headers.get("deck", "")
    topic = tuple(filter(None, map(str.strip, deck.split("::"))))
    syntax = "plain" if headers.get("html", "").strip().lower() == "false" else "html"
    fields = [*(cell for role, cell in cells if not role), "", ""]
    front, back = (plain(_SOUND.sub("", field), syntax) for field in fields[:2])
    if not (gaps := list(cloze.cards(front[: 2 * CHARACTERS]))):
        answers = accepting([back.replace(MEDIA, "").strip() or back])
        yield QuizItem(line, front or MEDIA, answers, topic, None if answers else "no_answer")
    for question, answer in gaps:
        drawn = answer.startswith("image-occlusion")
        yield QuizItem(line, question, accepting([answer]), topic, "picture" if drawn else None)
