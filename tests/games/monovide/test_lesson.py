from datetime import timedelta

from tablee_events.monovide.events import QuestionDrawn
from tests.benchmarks.lesson import Lesson
from tests.support.monovide import ARCADIE, DELOS, ETNA, FORTUNA, Monovide
from tests.support.rules import HOST, Bench


def with_tablet(**options):
    table = Monovide(**options)
    table.do(HOST, "assign_device", device="tablet", role="shared")
    return table


def test_an_absent_player_is_skipped_keeps_a_title_and_its_rent_and_comes_back():
    table = Monovide()
    table.do(HOST, "correct_owner", square=DELOS, owner=1, reason="-")
    table.do(HOST, "mark", seat=1, absent=True)
    table.land(0, DELOS)
    assert table.state.turn == 2
    assert table.cash(1) == 24 + table.title(DELOS).rent
    assert table.state.track.held_by(1) == [DELOS]
    table.do(HOST, "mark", seat=1, absent=False)
    table.idle(2, 0)
    assert table.state.turn == 1


def test_a_player_who_is_absent_from_first_to_last_does_not_win():
    at_the_limit, stopped, left_early = (Monovide(rounds=rounds) for rounds in (1, 2, 2))
    for table in (at_the_limit, stopped):
        table.do(HOST, "mark", seat=2, absent=True)
        table.idle(0, 1)
    left_early.idle(0, 1, 2)
    left_early.do(HOST, "mark", seat=2, absent=True)
    for table in (stopped, left_early):
        table.do(HOST, "end")
    winners = [one.table.winners for one in (at_the_limit, stopped, left_early)]
    assert winners == [(0, 1), (0, 1), (0, 1, 2)]


def test_the_question_of_a_player_who_goes_absent_is_dropped_uncounted():
    table = Monovide()
    table.land(0, ETNA)
    table.do(HOST, "mark", seat=0, absent=True)
    assert (table.state.turn, table.state.question, table.state.answers) == (1, None, ())


def test_a_mark_made_in_a_pause_and_taken_back_leaves_the_question_open():
    table = Monovide()
    table.land(0, ETNA)
    question = table.state.question
    table.do(HOST, "pause")
    table.do(HOST, "mark", seat=0, absent=True)
    table.do(HOST, "mark", seat=0, absent=False)
    table.do(HOST, "resume")
    assert table.state.question == question is not None
    table.do(HOST, "pause")
    table.do(HOST, "mark", seat=0, absent=True)
    table.do(HOST, "resume")
    assert table.state.turn == 1
    assert table.table.just_resumed
    table.idle(1)
    assert not table.table.just_resumed


def test_an_undo_leaves_a_player_absent():
    table = Monovide()
    table.idle(0)
    table.do(HOST, "mark", seat=2, absent=True)
    table.do(HOST, "undo")
    table.idle(0, 1)
    assert table.state.turn == 0


def test_who_is_absent_from_the_start_has_a_stake_but_no_turn():
    table = Bench("monovide", 3)
    for seat in (0, 1):
        table.do(HOST, "mark", seat=seat, absent=True)
    table.do(HOST, "start")
    assert (table.state.turn, table.cash(0)) == (2, 24)


def test_with_everyone_absent_the_table_waits():
    table = Monovide(2)
    for seat in (1, 0):
        table.do(HOST, "mark", seat=seat, absent=True)
    assert (table.table.status, table.state.turn) == ("playing", 0)
    table.do(HOST, "mark", seat=1, absent=False)
    assert table.state.turn == 1


def test_an_absent_player_neither_reads_nor_has_their_place_taken():
    table = Monovide(4, cards="real")
    table.do(HOST, "appoint_banker", seat=1)
    table.do(HOST, "mark", seat=1, absent=True)
    table.draw(0, "take_place")
    assert [offer["target"] for offer in table.offered(0, "take_place")] == [2, 3]
    table.do(HOST, "skip")
    table.land(2, ETNA)
    table.do(2, "draw_question")
    assert table.state.prompt.reader == 3


def test_only_the_host_marks_a_player_absent():
    assert with_tablet().refusal("tablet", "mark", seat=1, absent=True) == "host_only"


def test_a_week_s_pause_in_mid_question_takes_nothing_from_the_limit():
    table = Monovide(2, minutes=5)
    table.land(0, ETNA)
    table.do(HOST, "pause")
    table.now += timedelta(days=7)
    table.do(HOST, "resume")
    table.do(HOST, "judge", correct=False)
    table.idle(1, 0)
    assert (table.table.status, table.state.last_round) == ("playing", False)
    table.now += timedelta(minutes=5)
    table.idle(1)
    assert table.table.play.ending.how == "limit"


def test_the_server_draws_from_the_chosen_books_alone_and_then_goes_round_again():
    table = Monovide(2, books=[0, 8])
    wanted = {q.number for q in table.state.edition.questions if q.book in (None, 8)}
    drawn = []
    for turn in range(len(wanted) + 2):
        events = table.land(turn % 2, ARCADIE)
        drawn += [event.question for event in events if isinstance(event, QuestionDrawn)]
        table.do(HOST, "judge", correct=False)
    assert set(drawn[:-2]) == wanted
    assert drawn[-2:] == drawn[:2]


def test_the_preset_brings_six_simulated_pupils_to_a_result_within_the_lesson():
    for seed in range(3):
        lesson = Lesson(f"lesson/{seed}")
        figures = lesson.figures()
        assert lesson.table.play.ending.how == "limit"
        assert 34 <= figures["minutes"] <= 40
        assert figures["equal turns"]


def test_the_stake_is_the_one_chosen():
    table = Monovide(starting_cash="48")
    assert [table.cash(seat) for seat in range(3)] == [48] * 3


def test_a_book_that_does_not_exist_is_refused():
    assert Bench("monovide", 2).refusal(HOST, "configure", options={"books": [16]}) == (
        "field_invalid"
    )


def test_a_shared_device_cannot_change_the_server_s_mark_but_the_host_can():
    table = with_tablet(answers="choices")
    table.land(0, ETNA)
    assert table.refusal("tablet", "judge", correct=True) == "host_only"
    table.do("tablet", "answer", choice=table.state.question.choices.index(1))
    assert table.refusal("tablet", "overrule") == "host_only"
    table.do(HOST, "overrule")
    assert table.state.verdict.correct


def test_a_shared_device_judges_a_spoken_answer_and_may_think_again():
    table = with_tablet(answers="spoken")
    table.land(0, ETNA)
    table.do("tablet", "judge", correct=False)
    table.do("tablet", "overrule")
    assert table.state.verdict.correct


def test_a_call_for_help_stands_until_it_is_answered_and_holds_nothing_up():
    table = with_tablet()
    table.do("tablet", "call", calling=True)
    table.land(0, FORTUNA)
    assert table.view(HOST).calling
    assert table.offered(HOST, "call") == [{"type": "call", "calling": False}]
    table.do(HOST, "call", calling=False)
    assert not table.view("tablet").calling
