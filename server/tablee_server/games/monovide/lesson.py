"""Monovide in a class."""

from tablee_events.event import Event
from tablee_events.monovide import edition
from tablee_events.monovide.events import Answered
from tablee_projections.classes.lesson import Lesson
from tablee_projections.classes.tallies import Answer, Question
from tablee_projections.monovide.state import Monovide
from tablee_server.games.monovide.rules.setup import Options


def _question(one: edition.Question) -> Question:
    return Question(one.number, one.question, one.solution, one.reference, one.topic, one.book)


def _answer_in(state: Monovide, event: Event) -> Answer | None:
    if not isinstance(event, Answered):
        return None
    question = None if event.question is None else _question(state.edition.question[event.question])
    return Answer.to(question, event.seat, correct=event.correct)


LESSON: Lesson[Monovide] = Lesson(
    participants=lambda state, event, present: state.rolled,
    options=Options.LESSON,
    edition_options=("books", "topics"),
    scores=lambda state: {seat: state.worth(seat) for seat in state.playing},
    currency="roman",
    round=lambda state: state.turns.round,
    is_last_round=lambda state: state.last_round,
    questions=lambda played: map(_question, played.questions),
    answer_in=_answer_in,
    owns_old_sheet=lambda tally: bool(tally.answers),
)
