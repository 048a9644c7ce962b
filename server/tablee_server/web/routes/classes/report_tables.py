"""A class's report as rows and columns, for a page, a CSV file or a workbook."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Final

from tablee_printables.spreadsheets.writing import Heading, Rows
from tablee_projections.classes.classroom import Classroom
from tablee_projections.classes.report import ClassReport, MissedQuestion, Score, TopicLine
from tablee_server.registry import LESSONS
from tablee_templates.translator import Translator

Tab = tuple[list[Heading], Rows]

#: The columns of text, each with its width. The others hold figures.
_WIDTHS: Final = {
    "pupil": 30, "question": 60, "answer": 28, "reference": 28, "missed_by": 40, "topic": 24,
}  # fmt: skip
_FIGURE_WIDTH: Final = 13
_NUMERALS: Final = "I II III IV V VI VII VIII IX X XI XII XIII XIV XV"


def topic_name(line: TopicLine | MissedQuestion, say: Translator) -> str:
    if line.book:
        return say("classes.report.book", number=_NUMERALS.split()[line.book - 1])
    return line.topic or say("classes.report.other_topics")


def report_values(classroom: Classroom, report: ClassReport, say: Translator) -> dict[str, Any]:
    """What the page and the PDF are given. The class's game has its columns even while empty."""
    lesson = LESSONS[classroom.game]
    return {
        "report": report,
        "topic_names": [topic_name(topic, say) for topic in report.topics],
        "quizzed": bool(report.asked or lesson.questions),
        "laid": bool(report.families or lesson.most_families),
    }


def csv_rows(report: ClassReport, say: Translator) -> Iterator[Sequence[str | int]]:
    """The pupils, then an empty row, then the questions."""
    (of_pupils, pupils), (of_questions, questions) = _pupils(report, say), _missed(report, say)
    yield [heading.label for heading in of_pupils]
    yield from pupils
    yield []
    yield [heading.label for heading in of_questions]
    yield from questions


def workbook_tabs(report: ClassReport, say: Translator) -> dict[str, Tab]:
    tabs = {"pupils": _pupils(report, say), "missed": _missed(report, say)}
    if report.topics:
        tabs["topics"] = _topics(report, say)
    return {say(f"classes.workbook.{name}"): tab for name, tab in tabs.items()}


def _pupils(report: ClassReport, say: Translator) -> Tab:
    headings = _headings(say, "pupil", "table", "asked", "right", "games", "wins", "families")
    rows: Rows = [
        [
            *(line.name, line.table, line.asked, line.right, line.games, line.wins, line.families),
            *_figures(line.lessons),
        ]
        for line in report.pupils
    ]
    return headings + _pairs(say, map(str, report.lessons)), rows


def _topics(report: ClassReport, say: Translator) -> Tab:
    names = (topic_name(topic, say) for topic in report.topics)
    rows: Rows = [[line.name, *_figures(line.topics)] for line in report.pupils]
    return _headings(say, "pupil") + _pairs(say, names), rows


def _missed(report: ClassReport, say: Translator) -> Tab:
    names = ("question", "answer", "times_asked", "times_missed", "reference", "missed_by", "topic")
    rows: Rows = [
        [
            *(one.question, one.answer, one.asked, one.missed, one.reference),
            say.listed(one.pupils),
            topic_name(one, say) if report.topics else "",
        ]
        for one in report.missed
    ]
    return _headings(say, *names), rows


def _headings(say: Translator, *names: str) -> list[Heading]:
    return [
        Heading(say(f"classes.column.{name}"), _WIDTHS.get(name, _FIGURE_WIDTH), name in _WIDTHS)
        for name in names
    ]


def _pairs(say: Translator, subjects: Iterable[str]) -> list[Heading]:
    labels = [f"{h.label} {one}" for one in subjects for h in _headings(say, "asked", "right")]
    return [Heading(label, len(label) + 2, text=False) for label in labels]


def _figures(scores: Iterable[Score]) -> list[int]:
    return [count for score in scores for count in (score.asked, score.right)]
