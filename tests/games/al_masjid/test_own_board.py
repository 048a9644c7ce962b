"""Rulings 19 and 20: a board that is not ours, of which only the order of the squares is known."""

import pytest

from tablee_events.board import Priced
from tests.support.al_masjid import Masjid
from tests.support.other_boards import masjid_board
from tests.support.rules import HOST, payments

PLACE, VISIT, FOI, PAIR, FOUR = 4, 7, 3, (1, 2), (28, 29, 30, 31)


def table(*spelling, players=3, **options):
    return Masjid(players, edition=masjid_board(*spelling), **options)


def figures(game, square):
    return tuple(game.state.edition.figures(square).values())


def test_a_missing_price_is_asked_at_the_first_landing_and_never_again():
    game = table()
    game.land(0, PLACE)
    assert game.awaiting == ("price", 0)
    assert game.refusal(0, "buy") == "awaiting_price"
    assert game.refusal(1, "quote", price=10) == "not_your_turn"
    assert game.do(0, "quote", price="1 200", rent=35)[0] == Priced(PLACE, 1200, 35)
    assert payments(game.do(0, "buy")) == [("seat:0", "bank", 1200, "purchase")]
    assert payments(game.land(1, PLACE)) == [("seat:1", "seat:0", 35, "donation")]


@pytest.mark.parametrize(("price", "donation"), [(1, 10), (140, 10), (150, 20), (340, 30)])
def test_a_donation_that_nobody_gives_is_about_a_tenth_of_the_price(price, donation):
    game = table()
    game.land(0, PLACE)
    game.do(0, "quote", price=price)
    assert figures(game, PLACE) == (price, donation)


def test_a_place_beyond_ones_means_goes_to_auction_once_priced():
    game = table()
    game.land(0, PLACE)
    game.do(0, "quote", price=5000)
    assert game.awaiting == ("auction", 0)


def test_a_dealt_deed_is_priced_by_its_first_visitor_who_then_gives_the_donation():
    game = table()
    game.own(1, *PAIR)
    game.land(0, PAIR[0])
    assert payments(game.do(0, "quote", price=60, rent=15)) == [
        ("seat:0", "seat:1", 30, "donation")
    ]


def test_a_visit_asks_for_its_one_figure_which_may_be_nothing():
    game = table()
    game.land(0, VISIT)
    assert game.refusal(0, "quote", price=50, rent=5) == "no_rent_here"
    assert payments(game.do(0, "quote", price=50)) == [("seat:0", "bank", 50, "visit")]
    game.mend("correct_price", square=VISIT, price=0)
    assert payments(game.land(1, VISIT)) == []
    assert game.awaiting == ("roll", 2)


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({}, "field_missing"),
        ({"rent": 10}, "field_missing"),
        ({"price": 0}, "amount_too_small"),
        ({"price": "cher"}, "amount_not_whole"),
        ({"price": 1_000_001}, "amount_too_large"),
        ({"price": 60, "rent": 1_000_001}, "amount_too_large"),
    ],
)
def test_a_price_that_makes_no_sense_is_refused(fields, code):
    game = table()
    game.land(0, PLACE)
    assert game.refusal(0, "quote", **fields) == code


def test_a_mistyped_price_is_undone_or_corrected_and_the_offer_follows():
    game = table()
    game.land(0, PLACE)
    game.do(0, "quote", price=600)
    game.do(0, "undo")
    assert (game.awaiting, figures(game, PLACE)) == (("price", 0), (None, None))
    game.do(0, "quote", price=66, rent=5)
    assert game.refusal(0, "correct_price", square=PLACE, price=1, reason="-") == "host_only"
    game.mend("correct_price", square=PLACE, price=60)
    assert (game.state.prompt.price, figures(game, PLACE)) == (60, (60, 5))
    for square in (FOI, 32):
        refusal = game.refusal(HOST, "correct_price", square=square, price=1, reason="-")
        assert refusal == "no_such_square"


def test_play_goes_on_when_a_correction_answers_the_prompt_or_moves_the_pawn():
    game = table()
    game.land(0, PLACE)
    game.put(0, FOI)
    assert game.awaiting == ("roll", 1)
    game.land(1, PLACE)
    game.mend("correct_price", square=PLACE, price=60)
    assert game.awaiting == ("purchase", 1)


def test_a_locked_game_buys_an_unpriced_deed_at_the_nearest_known_price():
    game = table("SaaIbbbRRRRR", players=2)
    game.share_out_the_rest()
    game.mend("correct_price", square=4, price=90)
    for seat in (0, 1, 0, 1):
        game.land(seat, 8)
    assert game.view(HOST).play.buy_up[2] == 90
    assert payments(game.do(HOST, "unlock", colour="brown")) == [
        ("seat:0", "seat:1", 90, "purchase")
    ]


def test_the_salary_comes_after_thirty_two_squares():
    game = table()
    assert payments(game.land(0, 0)) == [("bank", "seat:0", 200, "salary")]
    assert game.pawn(0) == 0


def test_a_group_of_any_size_is_complete_when_one_holds_it_all():
    game = table()
    game.own(0, *PAIR, *FOUR[:3])
    assert game.state.complete_groups(0) == ["brown"]
    game.own(1, *FOUR[:3])
    game.own(0, FOUR[3])
    game.do(0, "give", to=1, colour="green")
    assert game.state.complete_groups(1) == ["green"]


@pytest.mark.parametrize(
    ("spelling", "retreat"),
    [("SIaaaGaaIaaa", 8), ("SaIaaGaaaaaa", 2), ("SaaaaGaaaaaa", 5)],
    ids=["the next one", "round the board, with no salary", "none"],
)
def test_one_is_sent_to_the_next_itikaf_or_stays_put_if_there_is_none(spelling, retreat):
    game = table(spelling)
    assert payments(game.land(0, 5)) == []
    assert (game.pawn(0), game.mosque(0).in_retreat) == (retreat, True)


@pytest.mark.parametrize(("cards", "then"), [("server", ("roll", 1)), ("box", ("card", 0))])
def test_a_square_whose_deck_is_empty_does_nothing_unless_the_box_has_the_cards(cards, then):
    game = Masjid(edition=masjid_board(foi=()), cards=cards)
    game.land(0, FOI)
    assert game.awaiting == then


@pytest.mark.parametrize(("players", "each"), [(2, 2), (3, 1), (6, 0)])
def test_few_deeds_are_dealt_evenly(players, each):
    game = table("SaaIbbbRRRRR", players=players)
    dealt = [e.event.squares for e in game.entries if e.event.type == "al-masjid.dealt"]
    assert [len(squares) for squares in dealt] == ([each] * players if each else [])
    assert game.awaiting == ("roll", 0)
