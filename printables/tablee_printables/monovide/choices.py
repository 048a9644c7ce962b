"""From a list of choices and a column that says which is right, to right and wrong answers."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Final
from zlib import crc32

from tablee_printables.editions.assembly import Assembly, Row
from tablee_printables.spreadsheets.names import fold

MOST_CHOICES: Final = 6
CHOICES: Final = tuple(f"choice_{n}" for n in range(1, MOST_CHOICES + 1))
RIGHT: Final = ("answer", *(f"also_{n}" for n in range(1, MOST_CHOICES)))
WRONG: Final = tuple(f"wrong_{n}" for n in range(1, MOST_CHOICES))

_WORD: Final = r"(?:r[ée]ponses?|choix|propositions?|options?|answers?|choices?)"
_AND: Final = r"(?:[\s,;/&+.)]|\b(?:et|ou|ni|and|or|nor)\b)"
#: What people write around a mark: `la réponse B`, `Rép. B`, `R2`, `n° 2`, `[B]`.
_AROUND: Final = re.compile(
    rf"\b(?:l[ae] |the )?(?:{_WORD}|r[ée]p\.?|r(?=\d)) ?|\bla |n° ?|[(\[\]]",
    re.IGNORECASE,
)
#: `B`, `2`, `1,3`; and `1.3`, which a French spreadsheet makes of that.
_MARKS: Final = re.compile(rf"(?:[a-f1-9](?:{_AND}++|$))++", re.IGNORECASE)
_MARK: Final = re.compile(r"\b[a-f]\b|\d", re.IGNORECASE)
#: A mark and its words: `B. Daphné`, `B (Daphné)`, `Réponse B : Daphné`.
_BOTH: Final = re.compile(rf"((?:{_WORD} )?[a-f1-6])[\s.):–-]+(?:\((.+)\)|(.+))", re.IGNORECASE)
#: What a list's items begin with: `a) `, `2. `.
_LABEL: Final = re.compile(r"(\(?[a-f1-6] ?[.)])\s+(.+)", re.IGNORECASE | re.DOTALL)
#: The headers that say that a column holds marks, as Kahoot's and Blooket's do.
_OF_MARKS: Final = re.compile(r"answer\(s\)|#|n°|\bno\b|num|ran[gk]|lett(?:re|er)", re.IGNORECASE)

#: Choices that speak of others: by their letters, or by where they stand.
_BY_LETTER: Final = re.compile(
    rf"(?<![\w'’])[A-F](?:, ?| ?[&+] ?|,? (?i:et|ou|ni|and|or|nor) )(?:la )?[A-F](?![\w'’])"
    rf"|(?i:\b{_WORD} [a-f1-6](?:$|,| et | ou | and | or ))"
    r"|^[a-f](?:, ?[a-f])* (?:et|ou|and|or) [a-f]$"
    r"|^(?:[A-F] (?:seule?|seulement|uniquement|only)|(?i:seulement|uniquement|only) [A-F])\W*$"
)
#: Among numbers, this is an answer like the others.
_BY_NUMBER: Final = re.compile(r"[1-5](?:, ?[1-5])* (?:et|and) [1-5]\W*")
_BY_PLACE: Final = re.compile(
    rf"ci[- ]dess(?:o?us)|\b(?:the|{_WORD}) (?:above|below)\b"
    rf"|\b(?:{_WORD}|deux|trois) précédente?s?\b"
    rf"|\b(?:tou(?:te)?s|aucune?|all|none)\b.{{0,20}}\b(?:{_WORD}|these|them)\b"
    rf"|^(?:(?:tou(?:te)?s )?les|aucune? des) (?:deux|trois|quatre|[2-4])"
    rf"(?: (?:{_WORD}|premi[eè]re?s|derni[eè]re?s|sont .+))?\W*$"
    r"|^(?:(?:both|neither)(?: of them| are .+)?|ni l['’]une? ni l['’]autre|tout cela"
    r"|aucune? de (?:ceux|celles)-(?:ci|là))\W*$",
    re.IGNORECASE,
)


def answer_cells(choices: Sequence[tuple[str, bool]]) -> dict[str, str]:
    """The cells that hold these choices, each given with whether it is right."""
    right = {at: text for at, (text, is_right) in enumerate(choices) if is_right}
    wrong = [text for text, is_right in choices if not is_right]
    cells = dict(zip(RIGHT, right.values(), strict=False)) | dict(zip(WRONG, wrong, strict=False))
    if wrong and _referring(choices):
        cells["answer_place"] = ", ".join(ascii_uppercase[at] for at in right)
    return cells


def _referring(choices: Sequence[tuple[str, bool]]) -> list[tuple[str, bool]]:
    """Those that speak of the others. If all seem to, they speak of something else."""
    found = [one for one in choices if _names_marks(one[0]) or _BY_PLACE.search(one[0])]
    if any(re.search(r"\d", one[0]) for one in choices if one not in found):
        found = [one for one in found if not _BY_NUMBER.fullmatch(one[0])]
    return found if len(found) < len(choices) else []


def _names_marks(choice: str) -> bool:
    return bool(_BY_LETTER.search(choice) or _BY_NUMBER.fullmatch(choice))


def marks_in(text: str) -> list[int]:
    """The places from 0 that a text such as `B` or `1,3` names; none if it is anything else."""
    if re.fullmatch("A?B?C?D?E?F?", text):
        text = " ".join(text)
    text = re.sub(r"^(\d)[.,]0+$", r"\1", _AROUND.sub("", text))
    found = _MARK.findall(text) if len(text) < 80 and _MARKS.fullmatch(text) else []
    if len({mark.isdecimal() for mark in found}) > 1:
        return []
    return [int(mark) - 1 if mark.isdecimal() else ord(mark.upper()) - ord("A") for mark in found]


@dataclass
class _Answer:
    """The two ways to read an answer among choices: as their words, and as their marks."""

    row: Row
    choices: dict[int, str]

    def __post_init__(self) -> None:
        self.text = " / ".join(text for text, right in _written(self.row) if right)
        quoted = self.text in self.choices.values() and _AROUND.search(self.text)
        self.marks = set(() if quoted else marks_in(self.text))
        self.as_marks = self.marks if self.marks <= self.choices.keys() else set()
        self.as_words = self._worded()
        self.in_digits = any(c.isdecimal() for c in self.text)
        self.in_letters = bool(self.marks) and not self.in_digits

    def _worded(self) -> set[int]:
        several = [] if self.marks else re.split(r"\s*(?:[,;/|\n]| et | and )\s*", self.text)
        for parts in ([self.text], several):
            if parts and None not in (found := [self._place_of(part) for part in parts]):
                return {at for at in found if at is not None}
        if not self.marks and (both := _BOTH.fullmatch(self.text)):
            return {at for at in marks_in(both[1]) if at == self._place_of(both[2] or both[3])}
        truths = {fold(choice): at for at, choice in self.choices.items()}
        if truths.keys() in ({"vrai", "faux"}, {"true", "false"}):
            return {at for word, at in truths.items() if word[0] == fold(self.text)}
        return set()

    def _place_of(self, text: str) -> int | None:
        """Signs count in a number: -1 is not 1."""
        forms: list[Callable[[str], str]] = [str, str.casefold, fold]
        for form in forms[:2] if re.search(r"\d", text) else forms:
            for at, choice in self.choices.items():
                if form(choice) == form(text):
                    return at
        return None

    @property
    def doubtful(self) -> bool:
        """Among numbers, `2` may be the answer even if it was forgotten in the choices."""
        if self.as_words:
            spelt_out = len(self.marks) > 1 and self.in_letters
            return bool(self.as_marks) and self.as_marks != self.as_words and not spelt_out
        numbers = all(re.fullmatch(r"[-−]?[\d\s.,]+", one) for one in self.choices.values())
        return bool(self.as_marks) and numbers and self.text[0].isdecimal()


def settle_choices(assembly: Assembly, rows: Sequence[Row]) -> None:
    """A cell that can be read both ways is read as the rest of its column is."""
    answers = [
        _Answer(row, _unlabelled(choices))
        for row in rows
        if (choices := {at: row.get(key) for at, key in enumerate(CHOICES) if row.get(key)})
        and row.get("answer")
        and row.faulty.isdisjoint(CHOICES)
    ]
    declared = bool(answers) and _headers_say_marks(answers[0].row)
    marked = [one for one in answers if one.as_marks and not one.as_words]
    strays = [one for one in answers if not (one.as_marks or one.as_words or one.in_letters)]
    # Some people give the answer and then only the wrong choices. A few strays are slips instead.
    unlisted = not declared and 2 * len(strays) > len(answers) and _answer_first(answers[0].row)
    in_words = unlisted or any(one.as_words and not one.as_marks for one in answers)
    in_marks = {one.in_digits for one in marked if not one.doubtful or len(marked) > 1}
    for one in answers:
        by_marks = (declared or one.in_digits in in_marks) and not in_words
        by_words = in_words and not (declared or one.in_digits in in_marks)
        doubtful = one.doubtful or (unlisted and one.as_marks and not one.as_words)
        if doubtful and not (by_marks or (by_words and one.as_words)):
            listed = [f"{ascii_uppercase[at]}. {text}" for at, text in one.choices.items()]
            where = one.row.at("answer")
            assembly.fault(where, "questions.rank_or_answer", text=one.text, choices=listed)
        elif not (one.as_marks or one.as_words or unlisted):
            assembly.fault(one.row.at("answer"), "questions.no_such_choice", text=one.text)
        else:
            right = one.as_marks if doubtful and by_marks else one.as_words or one.as_marks
            _take(assembly, one, right)


def _unlabelled(choices: dict[int, str]) -> dict[int, str]:
    """`a) Io`, `b) Pan` would keep their letters when shuffled."""
    found = {at: label for at, text in choices.items() if (label := _LABEL.fullmatch(text))}
    if len(found) == len(choices) > 1 and all(
        marks_in(one[1]) == [at] for at, one in found.items()
    ):
        return {at: label[2] for at, label in found.items()}
    return choices


def _answer_first(row: Row) -> bool:
    """In a file with headers. The editor's columns have no letters, and tell nothing."""
    letters = [row.columns[key][0].rjust(3) for key in ("answer", *CHOICES) if row.columns[key][0]]
    return len(letters) > 1 and letters[0] == min(letters)


def _headers_say_marks(row: Row) -> bool:
    """Quizizz's header does not, but its template is known by its other columns."""
    answer, kind, first = (row.columns[key][1] for key in ("answer", "question_type", CHOICES[0]))
    quizizz = isinstance(kind, str) and isinstance(first, str) and fold(first) == "option1"
    header = answer if isinstance(answer, str) else answer.label("en")
    return quizizz or bool(_OF_MARKS.search(header))


def _take(assembly: Assembly, answer: _Answer, right: set[int]) -> None:
    row = answer.row
    choices = [(text, at in right) for at, text in answer.choices.items()]
    if not right:
        assembly.note(row.at("answer"), "questions.not_a_choice", text=answer.text)
    _rewrite(assembly, row, choices + [one for one in _written(row) if not (right and one[1])])


def _written(row: Row) -> list[tuple[str, bool]]:
    return [(row.get(key), key in RIGHT) for key in (*RIGHT, *WRONG) if row.get(key)]


def _rewrite(assembly: Assembly, row: Row, choices: list[tuple[str, bool]]) -> None:
    if len(choices) > MOST_CHOICES:
        assembly.fault(row.at("answer"), "questions.too_many_choices", most=MOST_CHOICES)
    elif row.faulty.isdisjoint((*RIGHT, *WRONG)):
        kept = {key: v for key, v in row.values.items() if key not in (*CHOICES, *RIGHT, *WRONG)}
        row.values = kept | answer_cells(choices)


def settle_order(assembly: Assembly, row: Row) -> None:
    """Right and wrong answers have no order, yet "All of the above" needs one: it goes last.

    The others stay as they were written if letters name them. If not, the right answer must not
    always be the first.
    """
    choices = _written(row)
    referring = _referring(choices)
    if (
        not (referring and row.get("answer") and row.lacks("answer_place"))
        or row.values.keys() & CHOICES
    ):
        return
    others = [one for one in choices if one not in referring]
    if not any(right or _names_marks(text) for text, right in referring):
        others.sort(key=lambda one: crc32(f"{row.get('question')}{one[0]}".encode()))
    _rewrite(assembly, row, others + sorted(referring, key=lambda one: not _names_marks(one[0])))
