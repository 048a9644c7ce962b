"""What makes a set, a run and a step, and the reason given for cards that make none."""

import msgspec
import pytest

from tablee_events.rummy.edition import Step
from tablee_printables.rummy.layout import LAYOUT
from tablee_projections.rummy.examples import example_of
from tablee_server.errors import Refusal
from tablee_server.games.rummy.rules.melds import extended, read_meld, read_step
from tablee_server.views.translators import translator_for
from tests.support.rummy import melds

OURS = LAYOUT.ours()


def why(read, *arguments):
    with pytest.raises(Refusal) as refused:
        read(*arguments)
    return refused.value


def test_our_board_has_the_fourteen_steps():
    written = [" ".join(f"{kind[0]}{size}" for kind, size in step.melds) for step in OURS.steps]
    assert written == [
        "s3 s3 s3", "s3 r4", "s3 s3 r4", "s4 s4", "r4 r4", "s3 s3 s3 s3", "s3 r7",
        "s4 s4 s4", "r4 r4 r4", "s5 s5", "r5 r5", "s4 s4 r4", "s4 r4 r4", "s3 r9",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("cards", "stands_for"),
    [
        pytest.param("7H 7S 7C", "7 7 7", id="the rulebook's set"),
        pytest.param("5D 6D 7D 8D", "5D 6D 7D 8D", id="the rulebook's run"),
        pytest.param("9H 9H 9S", "9 9 9", id="ruling 1: identical cards share a set"),
        pytest.param("JK QS QH", "Q Q Q", id="a joker is wild"),
        pytest.param("5S 2H 7S 8S", "5S 6S 7S 8S", id="a two is wild, whatever its suit"),
        pytest.param("KS KH 2C JK", "K K K K", id="ruling 3: as many wilds as naturals"),
        pytest.param("AC 2C 3C 4C", "AC 2C 3C 4C", id="the ace is low"),
        pytest.param("JH QH KH AH", "JH QH KH AH", id="the ace follows the king"),
        pytest.param("JK 2D KH AH", "JH QH KH AH", id="wilds below a high ace"),
        pytest.param("JK 5S 6S 7S", "4S 5S 6S 7S", id="ruling 4: a wild laid first is lowest"),
        pytest.param("5S 6S 7S JK", "5S 6S 7S 8S", id="ruling 4: a wild laid last is highest"),
        pytest.param(
            "AS JK 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS AS",
            "AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS AS",
            id="from ace to ace",
        ),
    ],
)
def test_these_cards_make_a_meld(cards, stands_for):
    assert read_meld(cards.split()).stands_for == tuple(stands_for.split())


@pytest.mark.parametrize(
    ("cards", "code", "named"),
    [
        ("7H 7S", "set_too_short", "2"),
        ("5D 6D 7D", "run_too_short", "3"),
        ("7H 7S 7C 8C", "set_mixed", "8♣"),
        ("5D 6D 7H 8D", "run_mixed", "7♥"),
        ("5D 6D 7D 9D", "run_broken", "8♦"),
        ("5D 7D 6D 8D", "run_out_of_order", "5♦ 6♦ 7♦ 8♦"),
        ("8D 7D 6D 5D", "run_out_of_order", "5♦ 6♦ 7♦ 8♦"),
        ("5D 9S JH", "meld_neither", "9♠"),
        ("7H JK 2C", "too_many_wilds", "2 to 1"),
        pytest.param("2S 2H 2C", "too_many_wilds", "3 to 0", id="ruling 2: no set of twos"),
        pytest.param("AS 2S JK JK 5S", "too_many_wilds", "3 to 2", id="ruling 2: a two as a two"),
        pytest.param("QS KS AS 2S 3S", "run_wraps", "ace", id="ruling 4: nothing wraps"),
        ("QS KS AS JK", "run_wraps", "ace"),
        ("JK AS 2S 3S 4S", "run_wraps", "ace"),
    ],
)
def test_these_make_none_and_the_reason_names_the_cause(cards, code, named):
    refusal = why(read_meld, cards.split())
    assert refusal.code == code
    assert named in translator_for("en")(f"refusal.{code}", **refusal.values).replace("\ufe0e", "")


@pytest.mark.parametrize(
    ("meld", "cards", "end", "code"),
    [
        ("7S 7H JK 2C", "JK", None, "too_many_wilds"),
        ("7S 7H 7C", "8C", None, "set_mixed"),
        ("5S 6S 7S 8S", "9H", "high", "run_mixed"),
        ("5S 6S 7S 8S", "9S", "low", "run_broken"),
        ("5S 6S 7S 8S", "9S", None, "run_end_missing"),
        pytest.param("5S 6S 7S JK", "8S", "high", "run_broken", id="a wild keeps its place"),
        ("JS QS KS AS", "JK", "high", "run_wraps"),
        ("AS 2S 3S 4S", "KS", "low", "run_wraps"),
    ],
)
def test_an_addition_must_leave_a_meld(meld, cards, end, code):
    assert why(extended, read_meld(meld.split()), cards.split(), end).code == code


def test_a_wild_too_many_may_be_added_together_with_a_natural():
    run = read_meld(["5S", "JK", "2H", "8S"])
    assert why(extended, run, ["JK"], "high").code == "too_many_wilds"
    assert extended(run, ["JK", "10S"], "high").stands_for[-2:] == ("9S", "10S")


@pytest.mark.parametrize(
    ("step", "cards"),
    [
        pytest.param(2, "5D 6D 7D 8D / 9S 9H 9C", id="in any order"),
        pytest.param(2, "9S 9H 9C 9D / 5D 6D 7D 8D 9D", id="longer than shown"),
        pytest.param(4, "9S 9H 9C 9D / 9S 9H 9C JK", id="two sets of one rank"),
        pytest.param(5, "3D 4D 5D 6D / 5D 6D 7D 8D", id="two runs of one suit"),
    ],
)
def test_ruling_5_these_melds_make_the_step(step, cards):
    assert [list(meld.cards) for meld in read_step(OURS.step(step), melds(cards))] == melds(cards)


@pytest.mark.parametrize(
    ("step", "cards", "code"),
    [
        (1, "7S 7H 7C / KS KH KC", "step_meld_count"),
        (2, "7S 7H 7C / 5D 6D 7D 8D / KS KH KC", "step_meld_count"),
        (2, "7S 7H 7C / KS KH KC KD", "step_sets"),
        (4, "7S 7H 7C 7D 7D / KS KH KC", "step_set_short"),
        (7, "7S 7H 7C 7D / 3D 4D 5D 6D 7D 8D", "step_run_short"),
        (1, "7S 7H 7C / KS KH KC / 4S JK JK", "too_many_wilds"),
    ],
)
def test_these_do_not(step, cards, code):
    assert why(read_step, OURS.step(step), melds(cards)).code == code


@pytest.mark.parametrize("step", OURS.steps, ids=lambda step: str(step.number))
def test_the_picture_of_a_step_makes_that_step(step):
    example = example_of(step)
    assert read_step(step, [meld.cards for meld in example]) == example


@pytest.mark.parametrize("size", [0, 15, 2**40])
def test_a_record_cannot_hold_a_step_whose_meld_no_hand_could_lay(size):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert({"number": 1, "sets": [size]}, Step)
