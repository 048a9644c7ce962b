"""One report for a class, across its tables and its lessons."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, tzinfo
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tablee_events.chain import Entry
from tablee_projections.classes.attendance import no_shows
from tablee_projections.classes.classroom import Classroom
from tablee_projections.classes.lesson import Lesson, Lessons
from tablee_projections.classes.tallies import Answer
from tablee_projections.moves import Move, with_hindsight
from tablee_projections.table import Table

K = TypeVar("K")


class Score(Struct, frozen=True):
    asked: int
    right: int


class PupilLine(Struct, frozen=True):
    pupil: int
    name: str
    table: int
    asked: int
    right: int
    #: One for each of the report's lessons, and one for each of its topics.
    lessons: list[Score]
    topics: list[Score]
    #: Games that they took part in, on a device or on paper.
    games: int
    wins: int
    #: How many they laid.
    families: int


class TopicLine(Struct, frozen=True):
    """The questions of one topic, or of one book, or those with neither."""

    topic: str
    book: int | None
    asked: int
    right: int


class MissedQuestion(Struct, frozen=True):
    question: str
    answer: str
    reference: str
    topic: str
    book: int | None
    asked: int
    missed: int
    #: Who missed it.
    pupils: list[str]


class SheetLine(Struct, frozen=True):
    sheet: int
    table: int
    day: date
    pupils: list[int]
    winners: list[int]
    asked: int
    families: int
    dropped: bool
    revision: int


class ClassReport(Struct, frozen=True):
    name: str
    #: The days on which a question was answered.
    lessons: list[date]
    asked: int
    right: int
    families: int
    pupils: list[PupilLine]
    #: Empty if no question that was asked has a topic or a book.
    topics: list[TopicLine]
    #: The most often missed first.
    missed: list[MissedQuestion]
    #: The latest first.
    sheets: list[SheetLine]
    #: How many of its tables were deleted or cannot be read, and so count for nothing.
    lost: int


class _Result(Struct, frozen=True):
    """One game, on a device or on paper, by pupil."""

    pupils: Sequence[int]
    winners: Sequence[int]
    families: Mapping[int, int]
    answers: Sequence[tuple[date, Answer]]


def class_report(
    classroom: Classroom,
    records: Mapping[str, tuple[Table[Any], Sequence[Entry]]],
    lessons: Lessons,
    zone: tzinfo | None,
) -> ClassReport:
    """`records` holds each table that can still be read, with its events. Days are `zone`'s."""
    results = [
        _Result(one.pupils, one.winners, one.families, [(one.day, a) for a in one.answers])
        for one in classroom.tallies
        if not one.dropped
    ]
    results += [
        _result(
            lessons[table.game], table, with_hindsight(entries), classroom.lineups[table_id], zone
        )
        for table_id, (table, entries) in records.items()
        if table.state and not table.abandoned
    ]
    names = classroom.names()
    dated = [(day, one) for result in results for day, one in result.answers if one.pupil in names]
    answers = [one for _, one in dated]
    by_day, topics = _grouped(dated), _grouped((_topic(one), one) for one in answers)
    days = sorted(by_day)
    # Books in their order, then topics in the order of the alphabet, then the rest.
    headings = sorted(topics, key=lambda k: (k[1] is None, k[1], not k[0], k[0].casefold()))
    headings = headings if any(map(any, headings)) else []
    games = Counter(pupil for result in results for pupil in result.pupils)
    wins = Counter(pupil for result in results for pupil in result.winners)
    lines = [
        PupilLine(
            pupil.number,
            names[pupil.number],
            pupil.table,
            *_score(answers, pupil.number),
            lessons=[Score(*_score(by_day[day], pupil.number)) for day in days],
            topics=[Score(*_score(topics[key], pupil.number)) for key in headings],
            games=games[pupil.number],
            wins=wins[pupil.number],
            families=sum(result.families.get(pupil.number, 0) for result in results),
        )
        for pupil in classroom.pupils
    ]
    return ClassReport(
        classroom.name,
        days,
        *_score(answers),
        families=sum(line.families for line in lines),
        pupils=lines,
        topics=[TopicLine(*key, *_score(topics[key])) for key in headings],
        missed=sorted(_missed(answers, classroom.labels()), key=lambda q: (-q.missed, q.asked)),
        sheets=sorted(_sheets(classroom), key=lambda one: (one.day, one.sheet), reverse=True),
        lost=sum(bool(seats) and t not in records for t, seats in classroom.lineups.items()),
    )


def _result(
    lesson: Lesson[Any],
    table: Table[Any],
    moves: Sequence[Move],
    lineup: Mapping[int, int],
    zone: tzinfo | None,
) -> _Result:
    """An answer that was undone or overruled does not count."""
    game, away = table.state, no_shows(lesson, table, moves)
    scores = lesson.scores(game) if lesson.most_families else {}
    return _Result(
        pupils=[pupil for seat, pupil in lineup.items() if seat not in away],
        winners=[lineup[seat] for seat in table.winners if seat in lineup and seat not in away],
        families={pupil: scores.get(seat, 0) for seat, pupil in lineup.items()},
        answers=[
            (move.time.astimezone(zone).date(), replace(answer, pupil=lineup[answer.pupil]))
            for move in moves
            for event in (move.events if move.stands else ())
            if (answer := lesson.answer_in(game, event)) and answer.pupil in lineup
        ],
    )


def _grouped(keyed: Iterable[tuple[K, Answer]]) -> dict[K, list[Answer]]:
    groups: defaultdict[K, list[Answer]] = defaultdict(list)
    for key, answer in keyed:
        groups[key].append(answer)
    return groups


def _topic(answer: Answer) -> tuple[str, int | None]:
    """A question that has both a topic and a book goes under its topic."""
    return answer.topic, None if answer.topic else answer.book


def _score(answers: Iterable[Answer], pupil: int | None = None) -> tuple[int, int]:
    """How many were asked and how many were right, of one pupil or of all."""
    verdicts = [one.correct for one in answers if pupil in (None, one.pupil)]
    return len(verdicts), sum(verdicts)


def _missed(answers: Iterable[Answer], labels: dict[int, str]) -> Iterator[MissedQuestion]:
    """A question is known by its words, since its number may differ between editions."""
    for asked in _grouped(((one.question, one.answer), one) for one in answers).values():
        last, missers = asked[-1], [one.pupil for one in asked if not one.correct]
        if last.question and missers:
            who = [label for pupil, label in labels.items() if pupil in missers]
            words = (last.question, last.answer, last.reference)
            yield MissedQuestion(*words, *_topic(last), len(asked), len(missers), who)


def _sheets(classroom: Classroom) -> Iterator[SheetLine]:
    for sheet, one in classroom.sheets.items():
        yield SheetLine(
            sheet=sheet,
            table=one.table,
            day=one.day,
            pupils=sorted(one.named),
            winners=list(one.winners),
            asked=len(one.answers),
            families=sum(one.families.values()),
            dropped=one.dropped,
            revision=one.revision,
        )
