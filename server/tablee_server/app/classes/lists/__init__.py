"""Reading a class list as it comes out of a spreadsheet or an email.

It is guesswork, so every line comes back with what was made of it, for the teacher to amend.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from tablee_printables.spreadsheets.names import fold
from tablee_server.app.classes.lists.headers import is_header
from tablee_server.app.classes.lists.layouts import NameEntry, entries_in
from tablee_server.app.classes.lists.names import (
    CIVILITY,
    FORM,
    halves,
    may_be_cut_wrong,
    parts_of,
    split,
)
from tablee_server.app.classes.lists.rows import read_rows
from tablee_server.app.classes.lists.titles import is_title, may_be_a_name
from tablee_server.engine import fields
from tablee_server.errors import Malformed

Doubt = Literal["left_out", "unusual", "repeated", "cut"]

_MOST_WORDS: Final = 7
#: With fewer lines, nothing is the list's habit.
_FEWEST_ALIKE: Final = 3
_YEAR: Final = re.compile(r"\b20\d\d\b")
_SEX_LETTER: Final = re.compile(r" [FMG]$")


class ListLine(Struct, frozen=True):
    text: str
    #: Whether it is taken for a pupil.
    kept: bool
    #: The given name is the whole name where its parts cannot be told apart.
    given: str
    family: str
    #: The given and the family name if they are the other way round. A single word has none.
    swapped: tuple[str, str] | None
    doubt: Doubt | None = None


class ClassList(Struct, frozen=True):
    #: Given name and family name, for each line that is kept.
    names: list[tuple[str, str]]
    #: The lines that were taken for a title, a header or a greeting.
    ignored: list[str]
    lines: list[ListLine]


class _Typed(Struct):
    given: fields.Name
    family: fields.Label


def read_class_list(text: str) -> ClassList:
    rows, closing = read_rows(text)
    entries = [
        replace(entry, aside=True) if is_title(entry.text) else entry for entry in entries_in(rows)
    ]
    lines = list(_with_doubts(list(_judged(_without_habits(entries)))))
    lines += [_left_out(line.strip()) for line in closing]
    names = [(line.given, line.family) for line in lines if line.kept]
    return ClassList(names, [line.text for line in lines if not line.kept], lines)


def _without_habits(entries: list[NameEntry]) -> list[NameEntry]:
    """A lone `Mme` is the teacher, and a lone `M` an initial. On most lines, they are neither."""
    for habit, share in ((CIVILITY, 0.5), (_SEX_LETTER, 0.9), (FORM, 0.5)):
        texts = [entry.text for entry in entries if not entry.aside]
        count = sum(bool(habit.search(text)) and len(text.split()) > 2 for text in texts)
        if count >= _FEWEST_ALIKE and count > share * len(texts):
            entries = [
                entry if entry.aside else replace(entry, text=habit.sub("", entry.text).strip())
                for entry in entries
            ]
    return entries


def _judged(entries: list[NameEntry]) -> Iterator[ListLine]:
    plain = [n for n, entry in enumerate(entries) if not (entry.aside or entry.partial)]
    for index, entry in enumerate(entries):
        given, family = entry.parts or parts_of(entry.text)
        at_an_end = bool(plain) and not plain[0] < index < plain[-1]
        if entry.aside or not any(map(str.isalpha, given)):
            is_namelike = bool(family) and not any(map(is_header, entry.text.split()))
            is_namelike |= may_be_a_name(entry.text)
            yield _left_out(entry.text, "left_out" if is_namelike else None)
        elif _is_unlikely(entry, given, family) or (
            entry.partial and at_an_end and not family and " " in given
        ):
            yield _left_out(entry.text, "left_out")
        else:
            given, family = _checked(given, family)
            first, second = (given, family) if family else entry.halves or halves(given)
            swapped = (second, first) if first and second else None
            doubt: Doubt | None = "unusual" if entry.partial and not family else None
            yield ListLine(entry.text, True, given, family, swapped, doubt)


def _is_unlikely(entry: NameEntry, given: str, family: str) -> bool:
    if len(f"{given} {family}".split()) > _MOST_WORDS or ":" in entry.text:
        return True
    dated = not family and (FORM.search(entry.text) or _YEAR.search(given))
    return not entry.parts and bool(CIVILITY.match(entry.text) or dated)


def _left_out(text: str, doubt: Doubt | None = None) -> ListLine:
    """It comes with the name that it would be, should the teacher put it back."""
    given, family = (part[: fields.LONGEST_NAME] for part in split(text))
    given = given or text[: fields.LONGEST_NAME]
    return ListLine(text, False, given, family, (family, given) if family else None, doubt)


def _with_doubts(lines: list[ListLine]) -> Iterator[ListLine]:
    kept = [line for line in lines if line.kept]
    shapes = Counter(map(_shape, kept))
    names = Counter(fold(f"{line.given} {line.family}") for line in kept)
    for line in lines:
        doubt = line.doubt
        if line.kept and len(kept) > _FEWEST_ALIKE and 4 * shapes[_shape(line)] <= len(kept):
            doubt = "unusual"
        elif line.kept and names[fold(f"{line.given} {line.family}")] > 1:
            doubt = "repeated"
        elif line.kept and may_be_cut_wrong(line.family):
            doubt = "cut"
        yield replace(line, doubt=doubt)


def _shape(line: ListLine) -> tuple[bool, bool]:
    """What most names of one list have in common."""
    return bool(line.family), bool(re.search(r"[^\w\s'’.-]|\d", line.given + line.family))


def _checked(given: str, family: str) -> tuple[str, str]:
    try:
        typed = fields.decode(_Typed, {"given": given, "family": family})
    except Malformed as error:
        name = f"{given} {family}".strip()[:60]
        raise Malformed("class_list_name", name=name, most=fields.LONGEST_NAME) from error
    return typed.given, typed.family
