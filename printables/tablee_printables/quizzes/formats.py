"""Which tool wrote a text. Its content tells, since most of them end in `.txt`."""

import re
from collections.abc import Callable, Iterator

from tablee_printables.quizzes import aiken, anki, gift, moodle_xml, quizlet
from tablee_printables.quizzes.item import QuizItem
from tablee_printables.spreadsheets.sheet import HEADING_ROWS, with_plain_line_ends


def read_quiz(
    text: str, name: str, is_header: Callable[[str], bool], *, alone: bool
) -> tuple[str, Iterator[QuizItem]] | None:
    """The format's name and its items, or None for what may be a table."""
    text = with_plain_line_ends(text)
    top = text.split("\n", HEADING_ROWS)[:HEADING_ROWS]
    if moodle_xml.SIGN.match(text):
        return "Moodle XML", moodle_xml.read(text)
    if anki.SIGN.search("\n".join(top)) and not _has_header(top[:1], is_header):
        return "Anki", anki.read(text)
    if _has_header(top, is_header):
        return None
    named_gift = name.lower().endswith(".gift")
    if aiken.recognises(text) and not named_gift:
        return "Aiken", aiken.read(text)
    if named_gift or gift.SIGN.search(text):
        return "GIFT", gift.read(text)
    if anki.OLD_SIGN.match(text):
        return "Anki", anki.read(text)
    # Any short note could pass for flashcards, so one that comes with other files does not.
    if alone and not name.lower().endswith(".csv") and quizlet.cards(text):
        return "Quizlet", quizlet.read(text)
    return None


def _has_header(lines: list[str], is_header: Callable[[str], bool]) -> bool:
    """Single letters do not count: they are headers, but choices too."""
    for line in lines:
        cells = list(filter(str.strip, re.split(r"[\t;,|]", line[:2000])))
        known = sum(is_header(cell) for cell in cells if len(cell.strip(" .")) > 1)
        if known >= max(2, len(cells) / 3) and not gift.SIGN.search(line):
            return True
    return False
