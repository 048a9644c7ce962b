"""Topics, several right answers, and choices that keep their order."""

import pytest

from tablee_events.monovide.edition import Question
from tablee_events.monovide.events import QuestionDrawn
from tests.support.board import BoardBench
from tests.support.monovide import Monovide
from tests.support.other_boards import ovid_board
from tests.support.rules import HOST

LAND = 6
TOPICS = ("Arbres", "Bêtes", "", "Arbres", "Bêtes")
QUESTIONS = tuple(Question(n, "Qui ?", "Io", book=n, topic=one) for n, one in enumerate(TOPICS, 1))


def edition_of(*questions):
    return ovid_board("SaaFiGbbIiTMb", questions=questions)


def asking(question, answers="choices"):
    table = Monovide(edition=edition_of(question), cards="server", answers=answers)
    table.land(0, LAND)
    table.do(0, "quote", price=5, rent=7)
    return table


@pytest.mark.parametrize(
    ("options", "numbers"),
    [({"topics": ["Arbres"]}, {1, 4}), ({"topics": ["Bêtes", ""]}, {2, 3, 5}),
     ({"topics": ["Arbres"], "books": [4, 5]}, {4}), ({"topics": []}, {1, 2, 3, 4, 5})],
)  # fmt: skip
def test_the_server_draws_from_the_chosen_topics_alone(options, numbers):
    table, drawn = Monovide(2, edition=edition_of(*QUESTIONS), **options), set()
    for turn in range(6):
        events = table.land(turn % 2, LAND)
        events += [] if turn else table.do(0, "quote", price=5, rent=7)
        drawn |= {event.question for event in events if isinstance(event, QuestionDrawn)}
        table.do(HOST, "judge", correct=False)
    assert drawn == numbers


def test_a_game_does_not_start_on_topics_that_have_no_question():
    table = BoardBench("monovide", 2, edition_of(*QUESTIONS), topics=["Fleuves"])
    assert table.refusal(HOST, "start") == "no_question_on_topics"


@pytest.mark.parametrize(("word", "correct"), [("Io", True), ("Écho", True), ("Pan", False)])
def test_any_one_of_several_right_answers_is_enough(word, correct):
    table = asking(Question(1, "Une nymphe ?", "Io", ("Pan",), also=("Écho",)))
    table.do(0, "answer", choice=table.view(0).play.question.choices.index(word))
    verdict = table.view(1).play.verdict
    assert (verdict.correct, verdict.answer) == (correct, "Io / Écho")


def test_with_right_answers_alone_the_reader_sees_them_all_and_nobody_gets_choices():
    table = asking(Question(1, "Le dieu des mers ?", "Neptune", also=("Poséidon",)))
    assert table.view(0).play.question.choices == []
    assert table.view(HOST).play.question.answer == "Neptune / Poséidon"


def test_the_reader_of_a_spoken_question_alone_has_its_choices_to_read_out():
    question = Question(1, "Lequel ?", "A et B", ("Daphné", "Myrrha", "Io"), order=(1, 2, 3, 0))
    table = asking(question, "spoken")
    assert table.view(HOST).play.question.to_read == ("Daphné", "Myrrha", "Io", "A et B")
    assert table.view(0).play.question.to_read == table.view(1).play.question.to_read == ()


def test_choices_that_have_an_order_are_never_shuffled():
    table = asking(Question(1, "Qui ?", "A et B", ("Daphné", "Myrrha", "Io"), order=(1, 2, 3, 0)))
    for turn in range(1, 5):
        assert table.view(0).play.question.choices == ["Daphné", "Myrrha", "Io", "A et B"]
        table.do((turn - 1) % 3, "answer", choice=0)
        assert not table.state.verdict.correct
        table.land(turn % 3, LAND)
