"""The score sheet, and mending it."""

import pytest

from tests.support.rules import HOST
from tests.support.rummy import STEP_1, Rummy


def sheet(players=3, **options):
    return Rummy(players, log="scores", **options)


def test_one_entry_a_round_moves_the_markers_and_the_deal():
    table = sheet()
    assert (table.shown.dealer, table.shown.piles, table.table.turn) == (2, None, None)
    table.do(1, "score", laid=[0, 2], out=2)
    assert (table.steps, table.shown.dealer, table.shown.round) == ([2, 1, 2], 0, 2)
    table.score([1], [], [0])
    assert table.steps == [3, 2, 2]
    assert [line.dealer for line in table.shown.sheet] == [2, 0, 1, 2]


def test_ruling_11_going_out_is_worth_the_step_and_nothing_more():
    table = sheet()
    table.do(0, "score", laid=[1, 1], out=0)
    assert (table.shown.sheet[0].laid, table.state.scores) == ((1, 0), {0: 1, 1: 1, 2: 0})


def test_a_round_entered_on_two_phones_counts_once():
    table = sheet()
    (offer,) = table.offered(0, "score")
    table.do(0, "score", out=0, prompt=offer["prompt"])
    assert table.refusal(1, "score", out=0, prompt=offer["prompt"]) == "already_answered"


def test_a_sheet_takes_no_cards_no_stranger_and_no_unknown_seat():
    table = sheet()
    assert table.refusal(0, "draw") == "score_sheet_only"
    assert table.refusal("passer-by", "score", out=0) == "not_at_table"
    assert table.refusal(0, "score", laid=[3]) == "unknown_seat"


def test_the_first_through_the_fourteen_steps_wins():
    table = sheet(2)
    table.score(*[[0]] * 13)
    assert (table.table.status, table.steps) == ("playing", [14, 1])
    table.score([1, 0])
    assert (table.table.winners, table.steps) == ((0,), [15, 2])


def test_ruling_12_when_several_lay_the_last_step_the_sheet_asks_who_was_first():
    table = sheet(at=(14, 14, 13))
    assert table.refusal(0, "score", laid=[0, 1, 2], out=0) == "who_laid_first"
    assert table.refusal(0, "score", laid=[0, 1, 2], first=2) == "who_laid_first"
    table.do(0, "score", laid=[0, 1, 2], out=0, first=1)
    assert (table.table.winners, table.steps) == ((1,), [14, 15, 14])


def test_with_go_out_there_is_nothing_to_ask():
    table = sheet(at=(14, 14), go_out=True)
    table.score([2, 0, 1])
    assert table.steps == [14, 14, 2]
    table.score([1, 0])
    assert table.table.winners == (1,)


def test_a_mistake_three_rounds_back_is_mended_and_the_later_rounds_stand():
    table = sheet()
    table.score([0], [0, 1], [1], [2, 1], [0])
    later = [(line.laid, line.out, line.dealer) for line in table.shown.sheet[2:]]
    table.correct("correct_round", round=2, laid=[0, 2], out=0)
    assert table.steps == [4, 3, 3]
    assert [(line.laid, line.out, line.dealer) for line in table.shown.sheet[2:]] == later
    assert [line.steps[1] for line in table.shown.sheet] == [1, 1, 1, 2, 3]
    assert (table.shown.round, table.shown.dealer) == (6, 1)
    table.do(HOST, "undo")
    assert table.steps == [4, 4, 2]


def test_a_mend_can_take_the_win_away_and_play_goes_on():
    table = sheet(steps=2)
    table.score([0], [0])
    table.correct("correct_round", round=1, out=1)
    assert (table.table.status, table.steps) == ("playing", [2, 2, 1])
    assert (table.shown.round, table.shown.dealer) == (3, 1)
    table.score([1])
    assert table.table.winners == (1,)


def test_a_mend_can_bring_a_win_forward_or_give_it_to_another():
    table = sheet(steps=2)
    table.score([0], [1], [2])
    table.correct("correct_round", round=3, laid=[1], out=2)
    assert table.table.winners == (1,)
    table.correct("correct_round", round=2, laid=[0], out=1)
    assert (table.table.winners, table.steps) == ((0,), [3, 2, 2])


def test_a_mend_that_makes_two_finish_together_asks_who_was_first():
    table = sheet(steps=2)
    table.score([2], [0, 1])
    mend = {"round": 1, "laid": [0, 1], "reason": "-"}
    assert table.refusal(HOST, "correct_round", **mend) == "who_laid_first"
    table.do(HOST, "correct_round", first=1, **mend)
    assert table.table.winners == (1,)


@pytest.mark.parametrize(("number", "rounds"), [(1, ([0], [], [0, 1])), (3, ([0], [1], [0]))])
def test_a_mend_that_gives_the_winner_a_rival_asks_who_was_first(number, rounds):
    table = sheet(steps=2)
    table.score(*rounds)
    mend = {"round": number, "laid": [0, 1], "reason": "-"}
    assert table.refusal(HOST, "correct_round", **mend) == "who_laid_first"
    table.do(HOST, "correct_round", first=1, **mend)
    table.correct("correct_round", round=3, laid=[0, 1, 2], out=0)
    assert table.table.winners == (1,)


def test_a_marker_put_by_hand_stays_when_an_earlier_round_is_mended():
    table = sheet()
    table.score([0], [0])
    table.correct("correct_step", seat=0, step=7)
    table.score([0])
    table.correct("correct_round", round=1, out=1)
    assert table.steps == [8, 2, 1]


def test_a_full_logs_past_round_is_mended_without_touching_the_cards_in_play():
    table = Rummy()
    table.correct("close_round", out=0)
    table.lay(STEP_1)
    table.correct("correct_round", round=1, out=2)
    assert (table.steps, table.melds, table.state.turn) == ([1, 1, 2], STEP_1, 1)


@pytest.mark.parametrize(
    ("command", "fields", "code"),
    [
        ("correct_round", {"round": 0}, "no_such_round"),
        ("correct_round", {"round": 3}, "no_such_round"),
        ("correct_round", {"round": 1, "out": 5}, "unknown_seat"),
        ("correct_step", {"seat": 1, "step": 3}, "no_such_step"),
        ("correct_step", {"seat": 0, "step": 1}, "mend_the_winning_round"),
    ],
)
def test_a_mend_must_make_sense(command, fields, code):
    table = sheet(steps=2)
    table.score([0], [0])
    assert table.refusal(HOST, command, reason="-", **fields) == code
