"""Rulings 6, 7 and 15: the question, its reader, and who may see its answer."""

import pytest
from msgspec.structs import replace

from tablee_printables.monovide.layout import LAYOUT
from tablee_projections.monovide.report import report
from tablee_server.views.table import as_json, live_view
from tests.support.monovide import DELOS, IN_INFEROS, TOWNS, Monovide
from tests.support.rules import HOST, payments

VIEWERS = (HOST, 0, 1, 2, "tablet", "tv")


def who_sees(table):
    return [viewer for viewer in VIEWERS if table.view(viewer).play.question.answer]


def right_choice(table):
    shown = table.view(0).play.question
    return shown.choices.index(LAYOUT.ours().question[shown.number].answer)


@pytest.mark.parametrize("square", [DELOS, TOWNS[0]])
def test_ruling_6_right_and_able_to_pay_one_may_buy_from_the_first_roll(square):
    table = Monovide()
    table.do(0, "roll", dice=[square // 2] * 2)
    assert table.refusal(0, "buy") == "awaiting_answer"
    table.do(HOST, "judge", correct=True)
    assert payments(table.do(0, "buy")) == [
        ("seat:0", "bank", table.title(square).price, "purchase")
    ]
    assert table.owner(square) == 0


def test_ruling_6_right_and_unable_when_the_verdict_falls_earns_one_sestertius():
    table = Monovide()
    table.land(0, DELOS)
    table.set_cash(0, table.title(DELOS).price - 1)
    assert payments(table.do(HOST, "judge", correct=True)) == [("bank", "seat:0", 1, "answer")]
    assert (table.owner(DELOS), table.awaiting) == (None, ("roll", 1))


def test_ruling_6_wrong_or_unwilling_brings_nothing_and_one_may_try_again_another_time():
    table = Monovide(2)
    table.land(0, DELOS)
    table.do(HOST, "judge", correct=False)
    table.land(1, DELOS)
    table.do(HOST, "judge", correct=True)
    table.do(1, "decline")
    table.land(0, DELOS)
    assert (table.cash(0), table.cash(1), table.awaiting) == (24, 24, ("answer", 0))


def test_ruling_15_a_host_who_does_not_play_reads_and_alone_sees_the_answer():
    table = Monovide()
    table.do(HOST, "assign_device", device="tablet", role="shared")
    table.land(0, DELOS)
    assert who_sees(table) == [HOST]
    assert {table.refusal(seat, "judge", correct=True) for seat in (0, 1)} == {"reader_only"}
    assert table.refusal(0, "answer", choice=0) == "answer_aloud"
    question = LAYOUT.ours().question[table.state.question.question]
    table.do(HOST, "judge", correct=False)
    verdict = table.view("tv").play.verdict
    assert (verdict.answer, verdict.reference) == (question.answer, question.reference)


@pytest.mark.parametrize(("argentarius", "reader"), [(2, 2), (0, 1)])
def test_ruling_7_the_argentarius_reads_or_the_next_player_when_they_are_asked(argentarius, reader):
    table = Monovide()
    table.do(HOST, "appoint_banker", seat=argentarius)
    table.land(0, DELOS)
    assert who_sees(table) == [reader]
    assert table.refusal(0, "judge", correct=True) == table.refusal(0, "peek") == "reader_only"


def test_ruling_7_a_host_who_plays_does_not_see_the_answer_to_their_own_question():
    table = Monovide()
    table.do(HOST, "assign_device", seat=0, role="host")
    table.land(0, DELOS)
    assert who_sees(table) == [1]
    assert table.refusal(0, "peek") == "reader_only"


def test_the_reader_changes_with_the_argentarius_and_is_never_one_who_left_or_is_asked():
    table = Monovide()
    table.land(0, DELOS)
    for argentarius, reader in ((2, 2), (0, 1), (2, 2)):
        table.do(HOST, "appoint_banker", seat=argentarius)
        assert who_sees(table) == [reader]
    table.do(2, "retire")
    assert who_sees(table) == [1]
    table.do(HOST, "appoint_banker")
    table.do(HOST, "judge", correct=False)
    table.do(HOST, "appoint_banker", seat=0)
    assert table.refusal(0, "overrule") == "reader_only"


def test_a_verdict_that_ends_the_game_can_still_be_overruled():
    table = Monovide(2, rounds=1)
    table.idle(0)
    table.land(1, DELOS)
    table.do(HOST, "judge", correct=False)
    assert (table.finished, len(table.offered(HOST, "overrule"))) == (True, 1)
    table.do(HOST, "overrule")
    assert (table.finished, table.awaiting) == (False, ("purchase", 1))


def test_an_overruling_is_told_to_the_host_who_may_undo_it_as_it_is_in_the_history():
    table = Monovide()
    table.land(0, DELOS)
    table.do(HOST, "judge", correct=True)
    table.do(HOST, "overrule")
    view = table.view(HOST)
    assert view.undoable[0].takes_back == view.history[0].takes_back != ()


def test_ruling_7_a_bankrupt_argentarius_reads_on():
    table = Monovide()
    table.do(HOST, "appoint_banker", seat=0)
    table.set_cash(0, 0)
    table.land(0, 7)
    table.land(1, DELOS)
    assert (table.state.playing, who_sees(table)) == ((1, 2), [0])


def test_ruling_7_no_question_comes_again_before_all_were_asked_even_after_an_undo():
    table, asked = Monovide(), []
    table.put(0, DELOS - 3)
    for _ in range(77):
        table.do(0, "roll", dice=[1, 2])
        asked.append(table.state.question.question)
        assert table.refusal(0, "undo") == "undo_revealed"
        table.do(HOST, "undo")
    assert (sorted(asked[:76]), asked[76]) == (list(range(1, 77)), asked[0])


def test_ruling_7_a_real_cards_number_is_always_accepted():
    table = Monovide(cards="real")
    for seat in (0, 1):
        table.land(seat, DELOS)
        assert table.refusal(seat, "draw_question", card=77) == "no_such_card"
        table.do(seat, "draw_question", card=12)
        assert table.view("tv").play.question.text == LAYOUT.ours().question[12].question
        table.do(HOST, "judge", correct=False)


def test_with_the_published_box_the_reader_just_gives_the_verdict():
    table = Monovide(cards="box")
    table.land(0, DELOS)
    assert table.view(HOST).play.question is None
    table.do(HOST, "judge", correct=True)
    assert table.awaiting == ("purchase", 0)


def test_choices_are_shuffled_and_marked_by_the_server():
    table, places = Monovide(answers="choices"), set()
    for _ in range(20):
        table.land(0, DELOS)
        assert who_sees(table) == []
        places.add(choice := right_choice(table))
        table.do(0, "answer", choice=choice)
        assert table.awaiting == ("purchase", 0)
        table.do(HOST, "skip")
        table.idle(1, 2)
    assert places == {0, 1, 2, 3}


def test_the_reader_may_overrule_until_something_else_is_played():
    table = Monovide(answers="choices")
    table.land(0, DELOS)
    table.do(0, "answer", choice=(right_choice(table) + 1) % 4)
    assert table.refusal(0, "overrule") == "reader_only"
    table.do(HOST, "overrule")
    assert table.awaiting == ("purchase", 0)
    assert [verdict.correct for verdict in report(table.state)[0].asked] == [True]
    table.do(0, "buy")
    assert table.refusal(HOST, "overrule") == "nothing_to_overrule"
    table.do(HOST, "undo")
    table.do(HOST, "undo")
    assert table.awaiting == ("answer", 0)


def on_one_tablet(**options):
    table = Monovide(**options)
    table.do(HOST, "assign_device", device="tablet", role="shared")
    for seat in range(3):
        table.do(HOST, "move_seat", seat=seat)
    table.do("tablet", "roll", dice=[4, 4])
    return table


def test_on_a_shared_device_multiple_choice_is_the_default():
    assert len(on_one_tablet().view("tablet").play.question.choices) == 4


def test_on_a_shared_device_a_spoken_answer_takes_a_look_that_everyone_is_told_of():
    table = on_one_tablet(answers="spoken")
    assert who_sees(table) == []
    table.do("tablet", "peek")
    assert who_sees(table) == ["tablet"]
    assert table.view("tv").history[0].phrases[0].key == "secret.seen"
    table.do(HOST, "pause")
    assert who_sees(table) == []


@pytest.mark.parametrize("answers", ["spoken", "choices"])
def test_changing_which_answer_is_right_changes_nothing_that_anyone_else_receives(answers):
    table = Monovide(answers=answers)
    table.do(HOST, "appoint_banker", seat=2)
    table.land(0, IN_INFEROS)
    table.land(1, DELOS)
    game, drawn = table.state, table.state.question
    questions = list(game.edition.questions)
    first, second, *rest = questions[drawn.question - 1].choices
    questions[drawn.question - 1] = replace(
        questions[drawn.question - 1], answer=second, wrong=(first, *rest)
    )
    swapped = replace(
        game,
        edition=replace(game.edition, questions=tuple(questions)),
        question=replace(drawn, choices=tuple({0: 1, 1: 0}.get(c, c) for c in drawn.choices)),
    )
    other = replace(table.table, play=replace(table.table.play, state=swapped))
    differs = [
        device
        for device in ("host", "phone-0", "phone-1", "phone-2", "tv")
        if len({as_json(live_view(t, t.roster.actor(device))) for t in (table.table, other)}) > 1
    ]
    assert differs == (["phone-2"] if answers == "spoken" else [])
