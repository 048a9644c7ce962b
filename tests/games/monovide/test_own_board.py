"""Rulings 17 and 18: a board that is not ours, and a teacher's few questions."""

import pytest
from msgspec.structs import replace

from tablee_events.monovide.edition import Card, Question
from tests.support.monovide import DELOS, IN_INFEROS, Monovide
from tests.support.other_boards import ovid_board
from tests.support.rules import HOST, payments

BOARD = "SaaFiGbbIiTMb"
FORTUNA, TOWN, LAND = 3, 4, 6


def table(cards="server", answers="spoken", **parts):
    return Monovide(edition=ovid_board(BOARD, **parts), cards=cards, answers=answers)


def test_the_price_is_asked_before_the_question_and_counts_in_ones_worth():
    game = table()
    game.land(0, LAND)
    assert game.awaiting == ("price", 0)
    game.do(0, "quote", price=5, rent=7)
    game.do(HOST, "judge", correct=True)
    assert payments(game.do(0, "buy")) == [("seat:0", "bank", 5, "purchase")]
    assert game.state.worth(0) == 24
    assert payments(game.land(1, LAND)) == [("seat:1", "seat:0", 7, "rent")]


def test_a_price_is_remembered_after_a_wrong_answer():
    game = table()
    game.land(0, LAND)
    game.do(0, "quote", price=5)
    game.do(HOST, "judge", correct=False)
    game.land(1, LAND)
    assert game.awaiting == ("answer", 1)


@pytest.mark.parametrize(("square", "rent"), [(LAND, 5), (TOWN, 2)])
def test_a_rent_that_nobody_gives_is_a_lands_price_or_the_rulebooks_for_a_town(square, rent):
    game = table()
    game.land(0, square)
    game.do(0, "quote", price=5)
    assert game.title(square).rent == rent


def test_only_the_missing_figure_is_asked_for():
    game = table(titles=tuple(replace(t, price=4) for t in ovid_board(BOARD).titles))
    game.land(0, LAND)
    assert game.refusal(0, "quote", price=1, rent=3) == "figure_known"
    game.do(0, "quote", rent=0)
    assert (game.title(LAND).price, game.title(LAND).rent) == (4, 0)


def test_a_correction_gives_nobody_a_title_without_a_price():
    game = table()
    assert game.refusal(HOST, "correct_owner", square=LAND, owner=0, reason="-") == "price_first"
    game.mend("correct_price", square=LAND, price=3)
    game.own(0, LAND)
    assert game.state.worth(0) == 27


def test_an_open_offer_follows_a_corrected_price():
    game = table()
    game.land(0, LAND)
    game.do(0, "quote", price=5)
    game.do(HOST, "judge", correct=True)
    game.mend("correct_price", square=LAND, price=6)
    assert game.state.prompt.price == 6
    assert payments(game.mend("correct_price", square=LAND, price=60)) == [
        ("bank", "seat:0", 1, "answer")
    ]


@pytest.mark.parametrize(
    ("spelling", "gate"), [("SIaaaGaaIaaa", 8), ("SaIaaGaaaaaa", 2), ("SaaaaGaaaaaa", 5)]
)
def test_one_goes_down_at_the_next_inferi_or_on_the_spot_if_there_is_none(spelling, gate):
    game = Monovide(edition=ovid_board(spelling))
    assert payments(game.land(0, 5)) == []
    assert (game.pawn(0), 0 in game.state.inferi) == (gate, True)


def test_a_lone_question_with_no_choices_is_spoken_and_comes_round_again():
    game = table(answers="choices", questions=(Question(7, "Qui ?", "Ovide"),))
    game.mend("correct_price", square=LAND, price=3)
    for seat in (0, 1):
        game.land(seat, LAND)
        assert game.view(HOST).play.question.answer == "Ovide"
        assert (game.view(seat).play.question.answer, game.offered(seat, "answer")) == (None, [])
        game.do(HOST, "judge", correct=False)


@pytest.mark.parametrize("cards", ["server", "real"])
def test_with_no_questions_the_reader_only_gives_the_verdict(cards):
    game = table(cards, questions=())
    game.land(0, LAND)
    game.do(0, "quote", price=5)
    assert game.view(HOST).play.question is None
    game.do(HOST, "judge", correct=True)
    assert game.awaiting == ("purchase", 0)


def test_fortuna_does_nothing_while_its_only_card_is_held():
    game = table(fortuna=(Card(1, "Sortie", "exit_card"),))
    game.land(0, FORTUNA)
    game.do(0, "draw")
    game.land(1, FORTUNA)
    assert game.awaiting == ("roll", 2)


def test_a_questions_prompts_name_the_title_at_stake_and_none_in_the_inferi():
    game = Monovide(2, cards="real")
    game.land(0, DELOS)
    assert (game.awaiting, game.state.prompt.square) == (("question", 0), DELOS)
    game.do(0, "draw_question", card=1)
    assert (game.awaiting, game.state.prompt.square) == (("answer", 0), DELOS)
    game.do(HOST, "judge", correct=False)
    game.land(1, IN_INFEROS)
    game.idle(0)
    game.do(1, "ask")
    assert (game.awaiting, game.state.prompt.square) == (("question", 1), None)
