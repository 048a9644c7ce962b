"""How the host ends a game: with its leaders, with other winners, or with no result."""

import pytest

from tablee_events.record import write_record
from tablee_server.registry import RULEBOOKS
from tests.support.records import findings
from tests.support.rules import HOST, Bench


@pytest.fixture
def table():
    bench = Bench("bank", 3)
    bench.do(HOST, "start")
    bench.do(0, "pay", from_="seat:0", to="seat:1", amount=100)
    return bench


def result(table):
    view = table.view(0)
    return view.status, view.winners, view.abandoned


@pytest.mark.parametrize("game", RULEBOOKS)
def test_a_game_in_which_nobody_moved_is_abandoned(game):
    table = Bench(game, 3)
    table.do(HOST, "start")
    table.do(HOST, "end")
    assert result(table) == ("finished", (), True)


def test_moves_that_were_undone_and_late_arrivals_are_no_play(table):
    table.do(HOST, "undo")
    table.do(HOST, "add_seat", name="Hugo")
    table.do(HOST, "end")
    assert result(table) == ("finished", (), True)


@pytest.mark.parametrize(
    ("fields", "winners", "abandoned", "corrected"),
    [
        ({}, (1,), False, (2,)),
        ({"leaders": [1]}, (1,), False, (2,)),
        ({"winners": [2, 0, 2]}, (0, 2), False, (0, 2)),
        ({"abandon": True}, (), True, ()),
    ],
)
def test_only_a_result_that_came_from_the_figures_follows_a_correction(
    table, fields, winners, abandoned, corrected
):
    table.do(HOST, "end", **fields)
    assert result(table) == ("finished", winners, abandoned)
    table.set_cash(2, 9000)
    assert result(table) == ("finished", corrected, abandoned)


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"leaders": [0]}, "standings_changed"),
        ({"winners": []}, "winners_missing"),
        ({"winners": [7]}, "unknown_seat"),
        ({"winners": [0], "abandon": True}, "ending_unclear"),
    ],
)
def test_an_ending_that_is_not_the_one_meant_is_refused(table, fields, code):
    assert table.refusal(HOST, "end", **fields) == code


def test_the_audit_lists_named_winners_and_says_when_the_host_named_themselves(table):
    table.do(HOST, "assign_device", seat=0, role="host")
    table.do(0, "end", winners=[0])
    (found,) = findings(write_record(table.entries))
    assert (found["kind"], found["seats"], found["banker_gained"]) == ("named_winners", [0], True)
