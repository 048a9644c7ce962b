"""Ruling 13: coming and going."""

import pytest

from tests.support.rules import HOST
from tests.support.rummy import STEP_1, Rummy

both_logs = pytest.mark.parametrize("log", ["scores", "full"])


def finish_round(table, out):
    if table.state.options.log == "scores":
        table.score([out])
    else:
        table.correct("close_round", out=out)


@both_logs
def test_a_fifth_player_starts_on_step_1_and_brings_out_the_third_deck(log):
    table = Rummy(4, log=log)
    finish_round(table, 0)
    table.arrives("Maryam")
    assert (table.steps, table.shown.decks, table.shown.dealer) == ([2, 1, 1, 1, 1], 3, 0)
    table.do(2, "retire")
    assert (table.shown.decks, table.shown.round) == (2, 2)


@both_logs
def test_the_table_chooses_a_newcomers_step_and_chair(log):
    table = Rummy(log=log)
    finish_round(table, 0)
    hugo = table.arrives("Hugo")
    assert table.refusal(HOST, "place", seat=hugo, step=15) == "no_such_step"
    assert table.refusal(HOST, "place", seat=hugo, step=5, left_of=hugo) == "left_of_oneself"
    assert table.refusal(hugo, "place", seat=hugo, step=5) == "host_only"
    table.do(HOST, "place", seat=hugo, step=5, left_of=0)
    assert table.state.turn == (hugo if log == "full" else None)
    finish_round(table, hugo)
    assert (table.steps, table.shown.dealer) == ([2, 1, 1, 6], hugo)
    assert table.refusal(HOST, "place", seat=hugo, step=9) == "not_a_newcomer"


@both_logs
def test_whoever_sits_out_is_passed_over_and_comes_back_at_their_old_step(log):
    table = Rummy(log=log)
    finish_round(table, 1)
    table.do(1, "retire")
    finish_round(table, 0)
    assert table.shown.dealer == 2
    table.do(1, "enter")
    assert table.refusal(1, "enter") == "already_playing"
    finish_round(table, 1)
    assert table.steps == [2, 3, 1]
    assert [list(line.steps) for line in table.shown.sheet] == [[0, 1, 2], [0, 2], [0, 1, 2]]


@both_logs
def test_a_seventh_person_replaces_one_who_sits_out_and_six_play_at_once(log):
    table = Rummy(6, log=log)
    assert table.refusal(HOST, "add_seat", name="Jade") == "table_full"
    table.do(2, "retire")
    jade = table.arrives("Jade")
    assert table.state.open_round.seats == (0, 1, 3, 4, 5, jade)
    assert len({seat.colour for seat in table.table.roster.seats}) == 7
    assert table.refusal(HOST, "add_seat", name="Yanis") == "table_full"
    assert (table.refusal(2, "enter"), table.offered(2, "enter")) == ("table_full", [])
    finish_round(table, jade)
    table.do(0, "retire")
    table.do(2, "enter")
    assert (table.state.playing, table.steps[jade]) == ((1, 2, 3, 4, 5, jade), 2)


def test_undoing_a_replacement_never_brings_seven_into_the_game():
    table = Rummy(6, log="scores")
    table.do(2, "retire")
    jade = table.arrives("Jade")
    table.do(HOST, "undo")
    table.do(HOST, "undo")
    assert table.state.playing == (0, 1, 2, 3, 4, 5)
    assert table.refusal(jade, "enter") == "not_at_table"
    assert table.refusal(HOST, "add_seat", name="Jade") == "table_full"


def test_twelve_seats_are_the_most_however_many_have_left():
    table = Rummy(6, log="scores")
    for seat in range(6):
        table.do(seat, "retire")
        table.arrives(f"Cousin {seat}")
    table.do(6, "retire")
    assert table.refusal(HOST, "add_seat", name="Treize") == "no_seat_left"


def test_a_dealer_who_sits_out_hands_the_deal_to_the_left_and_cannot_score():
    table = Rummy(log="scores")
    table.do(2, "retire")
    assert table.shown.dealer == 0
    assert table.refusal(0, "score", out=2) == "not_dealt_in"


@both_logs
def test_with_one_player_left_the_game_waits_for_a_second(log):
    table = Rummy(2, log=log)
    finish_round(table, 0)
    table.do(1, "retire")
    assert (table.table.status, table.shown.dealer, table.shown.prompt) == ("playing", None, None)
    table.arrives("Inès")
    assert (table.shown.round, table.shown.dealer, table.state.playing) == (2, 0, (0, 2))


def test_whoever_comes_in_mid_round_waits_for_the_next_deal():
    table = Rummy(2)
    table.pass_turns("5H")
    table.arrives("Inès")
    table.pass_turns("6H")
    assert (table.state.turn, table.hands) == (0, [13, 13, None])
    table.lay(STEP_1)
    table.go_out()
    assert table.hands == [13, 13, 13]


def test_whoever_leaves_in_mid_round_leaves_their_melds_and_keeps_the_step_laid():
    table = Rummy()
    table.lay(STEP_1)
    table.do(0, "retire")
    assert (table.state.turn, table.melds, table.shown.piles.stock) == (1, STEP_1, 67 + 5)
    table.do(1, "retire")
    assert (table.steps, table.shown.sheet[0].out, table.shown.dealer) == ([2, 1, 1], None, None)


def test_a_round_before_someone_came_is_mended_without_moving_them():
    table = Rummy(log="scores")
    table.score([0], [1])
    hugo = table.arrives("Hugo")
    table.do(HOST, "place", seat=hugo, step=2)
    table.score([hugo])
    table.correct("correct_round", round=1, out=2)
    assert table.steps == [1, 2, 2, 3]


def test_a_newcomer_whose_arrival_was_undone_has_no_seat_until_it_is_redone():
    table = Rummy(log="scores")
    table.score([0])
    hugo = table.arrives("Hugo")
    table.do(HOST, "undo")
    assert table.refusal(0, "score", out=hugo) == "unknown_seat"
    table.do(HOST, "redo")
    table.score([hugo])
    assert table.state.steps[hugo] == 2
