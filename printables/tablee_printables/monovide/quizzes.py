"""Questions as other tools write them: their text files, their templates, and rows of those."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Final

from msgspec import structs

from tablee_printables.editions.assembly import Assembly, Row
from tablee_printables.editions.layout import Column, Intake, TableLayout
from tablee_printables.monovide.choices import (
    CHOICES,
    MOST_CHOICES,
    RIGHT,
    WRONG,
    answer_cells,
    marks_in,
    settle_choices,
    settle_order,
)
from tablee_printables.quizzes.formats import read_quiz
from tablee_printables.quizzes.item import QuizItem, Reason, accepting
from tablee_printables.quizzes.markup import MEDIA
from tablee_printables.spreadsheets import limits
from tablee_printables.spreadsheets.names import Name, fold
from tablee_printables.spreadsheets.remarks import Location, Unreadable
from tablee_printables.spreadsheets.sheet import Cell, Sheet, tidy

_KEYS: Final = ("question", "topic", "answer_place", *RIGHT, *WRONG, *CHOICES)
_RANK: Final = Name("answer", "N° de la bonne réponse", "Number of the right answer")

#: Quizizz's kinds of question, and how the row under its header begins, folded.
_CHOSEN: Final = ("multiplechoice", "checkbox")
_INSTRUCTIONS: Final = ("textofthequestion", "textofthequestionrequired")
_TYPED: Final = "fillintheblank"
_UNMARKED: Final[dict[str, Reason]] = {"poll": "no_answer", "openended": "essay", "draw": "kind"}
#: Headers, folded, only as a pair: each word alone may be on a flashcard.
_PAIRS: Final = frozenset({
    ("terme", "definition"), ("term", "definition"), ("mot", "definition"), ("word", "definition"),
    ("mot", "traduction"), ("word", "translation"), ("recto", "verso"), ("front", "back"),
    ("affirmation", "vraioufaux"), ("affirmation", "vraifaux"), ("statement", "trueorfalse"),
})  # fmt: skip


class QuizIntake(Intake):
    joins = True
    tools = "monovide.quiz_tools"

    def read_text(
        self, text: str, name: str, is_header: Callable[[str], bool], alone: bool
    ) -> Sheet | None:
        if not (quiz := read_quiz(text, name, is_header, alone=alone)):
            return None
        try:
            items = list(islice(quiz[1], limits.ROWS + 1))
        except Unreadable as refusal:
            raise Unreadable(structs.replace(refusal.remark, sheet=name)) from refusal
        if len(items) > limits.ROWS:
            raise limits.exceeded("rows", limits.ROWS, Location(sheet=name))
        return _as_sheet(name, quiz[0], items)

    def guess_columns(
        self, table: TableLayout, name: str, rows: Sequence[Sequence[str]]
    ) -> dict[int, Column] | None:
        rows = [row for row in rows if not all(cell.isdecimal() for cell in row if cell)]
        width = max((at + 1 for row in rows for at, cell in enumerate(row) if cell), default=0)
        columns = [[row[at] if at < len(row) else "" for row in rows] for at in range(width)]
        start = 0
        while start < width and all(cell.isdecimal() for cell in columns[start] if cell):
            start += 1
        if keys := _template(name, columns[start:]):
            known = table.column | {"answer": replace(table.column["answer"], name=_RANK)}
            return {at: known[key] for at, key in enumerate(keys, start) if key}
        # Flashcards have no header. Anki's third column holds tags.
        cards = re.search(r"\.(txt|tsv|tab)$|quizlet|anki", name.lower())
        paired = tuple(fold(column[0]) for column in columns[start : start + 2]) in _PAIRS
        if width - start in (2, 3) and (cards or paired):
            return {start: table.column["question"], start + 1: table.column["answer"]}
        return None

    def reason_to_skip(self, cells: Mapping[str, str]) -> str | None:
        pair = (fold(cells.get("question", "")), fold(cells.get("answer", "")))
        if pair[0] in _INSTRUCTIONS or pair in _PAIRS:
            return "text"
        return None if cells.get("answer") else _UNMARKED.get(fold(cells.get("question_type", "")))

    def settle(self, assembly: Assembly, rows: Sequence[Row]) -> None:
        for row in rows:
            if row.values.pop("image_link", None):
                assembly.note(row.at("image_link"), "questions.without_picture")
            if fold(row.values.pop("question_type", "")) == _TYPED and row.lacks("answer"):
                row.values |= answer_cells(accepting(row.values.pop(key, "") for key in CHOICES))
        settle_choices(assembly, rows)
        for row in rows:
            settle_order(assembly, row)


def _template(name: str, columns: list[list[str]]) -> list[str] | None:
    """The keys of these columns, if they are a question, its choices, and the right ones' marks."""
    kinds = {fold(cell) for cell in columns[1] if cell} if len(columns) > 2 else set()
    if kinds and kinds <= {*_CHOSEN, _TYPED, *_UNMARKED}:
        return ["question", "question_type", *CHOICES[:5], "answer"]
    if len(columns) < 4:
        return None
    marks = [marks_in(cell) for cell in columns[-1] if cell]
    count = min(len(columns) - 2, 4) if _are_seconds(columns) else len(columns) - 2
    if count > MOST_CHOICES or not all(one and max(one) < count for one in marks):
        return None
    if not _are_seconds(columns) and all(cell.isdecimal() for cell in columns[-1] if cell):
        numbers = all(cell.isdecimal() for column in columns[1:] for cell in column if cell)
        # The last of several numbers may be a wrong answer, and a sixth column may be a book.
        if numbers or len(columns) == 6:
            raise Unreadable(Location(sheet=name).remark("questions.last_column"))
    return ["question", *CHOICES[:count], *[""] * (len(columns) - count - 2), "answer"]


def _are_seconds(columns: list[list[str]]) -> bool:
    """Kahoot and Blooket put a time limit between four choices and their marks."""
    return len(columns) == 7 and all(c.isdecimal() and int(c[:4]) >= 5 for c in columns[5] if c)


def _as_sheet(name: str, tool: str, items: Sequence[QuizItem]) -> Sheet:
    notes = [Location(sheet=name).remark("read.format", tool=tool)]
    rows: dict[int, list[Cell]] = {}
    topics = dict(_topics({item.topic for item in items}))
    number = 0
    for item in items:
        if reason := _unplayable(item):
            text = item.question.replace(MEDIA, "").strip()
            notes.append(Location(sheet=name, row=item.line).remark(f"skipped.{reason}", text=text))
            continue
        cells = _answers(item) | {"question": item.question, "topic": topics[item.topic]}
        number = max(item.line, number + 1)
        rows[number] = [tidy(cells.get(key, "")) for key in _KEYS]
    return Sheet(name, rows, notes=notes, keys=_KEYS)


def _answers(item: QuizItem) -> dict[str, str]:
    if not any(right for _, right in item.choices):
        return dict(zip(CHOICES, (text for text, _ in item.choices), strict=False))
    return answer_cells(list(dict.fromkeys(item.choices)))


def _unplayable(item: QuizItem) -> Reason | None:
    if item.skipped:
        return item.skipped
    if MEDIA in item.question or any(MEDIA in text for text, _ in item.choices):
        return "picture"
    offered = not all(right for _, right in item.choices)
    return "too_many" if offered and len(item.choices) > MOST_CHOICES else None


def _topics(paths: set[tuple[str, ...]]) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each goes by its last name, or by its whole path if another ends alike."""
    endings = Counter(path[-1:] for path in paths)
    return ((path, " / ".join(path if endings[path[-1:]] > 1 else path[-1:])) for path in paths)
