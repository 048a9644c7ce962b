"""Moves that no hand could make: the refusal, and the correction that it points to."""

import pytest

from tablee_projections.rummy.view import Piles
from tablee_server.errors import Refusal
from tablee_server.views.translators import translator_for
from tests.support.rules import HOST
from tests.support.rummy import STEP_1, STEP_2, Rummy, melds

MENU = {"fr": "Corriger une erreur", "en": "Correct a mistake"}


def refused_until(table, code, move, correction):
    """The move is refused, with the way out and no trace; once corrected, it is accepted."""
    before = table.table
    with pytest.raises(Refusal) as refused:
        move()
    assert (refused.value.code, table.table) == (code, before)
    for language, way in MENU.items():
        assert way in translator_for(language, before)(f"refusal.{code}", **refused.value.values)
    correction()
    assert move()


@pytest.mark.parametrize(
    ("players", "card", "copies"), [(4, "5H", 2), (5, "5H", 3), (4, "JK", 4), (5, "JK", 6)]
)
def test_ruling_1_no_more_copies_are_seen_than_the_decks_hold(players, card, copies):
    table = Rummy(players)
    table.pass_turns(f"{card} " * copies)
    table.do(table.state.turn, "draw")
    refused_until(
        table,
        "copies_all_seen",
        lambda: table.discard(card),
        lambda: table.correct("correct_piles", discards=copies + 1, top="6H"),
    )


def test_a_copy_in_a_meld_counts_until_that_meld_is_corrected():
    table = Rummy()
    table.lay("7S 7S 7C / KS KH KC / 4S 4H 4C")
    refused_until(
        table,
        "copies_all_seen",
        lambda: table.add(1, "7S"),
        lambda: table.correct("correct_meld", meld=1, cards=["7S", "7H", "7C"]),
    )


def test_a_copy_that_another_took_from_the_discards_counts_but_not_ones_own():
    table = Rummy()
    table.pass_turns("5H 5H")
    table.do(2, "draw", from_="discard")
    table.discard("5H")
    table.do(0, "draw", from_="discard")
    table.discard("6H")
    table.do(1, "draw")
    refused_until(
        table,
        "copies_all_seen",
        lambda: table.discard("5H"),
        lambda: table.correct("correct_hand", seat=0, count=13),
    )


def test_nobody_plays_more_cards_than_they_hold():
    table = Rummy()
    table.lay(STEP_1)
    refused_until(
        table,
        "more_than_held",
        lambda: table.do(0, "meld", cards=["3D", "4D", "5D", "6D", "7D", "8D"]),
        lambda: table.correct("correct_hand", seat=0, count=7),
    )
    assert (table.hands[0], table.shown.piles.stock) == (1, 65)


def test_a_card_taken_from_the_discards_is_still_in_that_hand():
    table = Rummy()
    table.do(0, "turn_up", card="QS")
    table.do(0, "draw", from_="discard")
    table.do(0, "lay", melds=melds(STEP_1))
    refused_until(
        table,
        "hand_is_known",
        lambda: table.do(0, "meld", cards=["3D", "4D", "5D", "6D", "7D"]),
        lambda: table.correct("correct_hand", seat=0, count=5),
    )


def test_nobody_goes_out_without_their_step():
    table = Rummy()
    table.do(0, "draw")
    table.correct("correct_hand", seat=0, count=1)
    refused_until(
        table,
        "out_without_step",
        lambda: table.discard("5H"),
        lambda: table.correct("correct_hand", seat=0, count=14),
    )


def test_nobody_draws_from_an_empty_discard_pile():
    table = Rummy()
    table.correct("correct_piles", discards=0)
    refused_until(
        table,
        "discard_is_empty",
        lambda: table.do(0, "draw", from_="discard"),
        lambda: table.correct("correct_piles", discards=1, top="QS"),
    )


def test_nor_from_an_empty_stock():
    table = Rummy()
    table.correct("correct_hand", seat=1, count=13 + 68)
    assert [offer.get("from") for offer in table.offered(0, "draw")] == ["discard"]
    refused_until(
        table,
        "stock_is_empty",
        lambda: table.do(0, "draw"),
        lambda: table.correct("correct_hand", seat=1, count=13),
    )


def test_a_correction_that_empties_the_stock_has_it_made_again():
    table = Rummy()
    table.correct("correct_piles", discards=69, top="QS")
    assert table.shown.piles == Piles(68, 1, "QS")


def test_a_correction_cannot_invent_cards():
    table = Rummy()
    table.lay("7S 7S 7C / KS KH KC / 4S 4H 4C")
    for command, fields, code in [
        ("correct_hand", {"seat": 1, "count": 90}, "stock_too_small"),
        ("correct_piles", {"discards": 90}, "stock_too_small"),
        ("correct_piles", {"discards": 1, "top": "7S"}, "copies_all_seen"),
        ("correct_meld", {"meld": 2, "cards": ["7S", "7H", "7D"]}, "copies_all_seen"),
        ("correct_meld", {"meld": 2, "cards": ["KS", "KH"]}, "set_too_short"),
        ("correct_meld", {"meld": 4}, "no_such_meld"),
    ]:
        assert table.refusal(HOST, command, reason="-", **fields) == code
    assert table.refusal(0, "correct_hand", seat=0, count=1, reason="-") == "host_only"


def test_a_meld_taken_off_the_table_leaves_the_others_their_numbers():
    table = Rummy()
    table.lay(STEP_1)
    table.correct("correct_meld", meld=2)
    table.do(0, "meld", cards=["9S", "9H", "9C"])
    assert [meld.number for meld in table.shown.melds] == [1, 3, 4]
    assert table.shown.piles.stock == 70


def test_the_host_says_whose_turn_it_is_or_has_the_round_dealt_again():
    table = Rummy()
    table.lay(STEP_1)
    table.correct("correct_turn", seat=2)
    assert len(table.offered(2, "draw")) == 2
    table.correct("correct_dealer", seat=0)
    assert (table.shown.round, table.state.turn, table.melds, table.hands) == (1, 1, "", [13] * 3)


def test_a_round_whose_log_was_dropped_is_closed_as_on_a_score_sheet():
    table = Rummy(at=(2,))
    table.lay(STEP_2)
    assert table.refusal(0, "score", laid=[0]) == "full_log_scores_itself"
    table.correct("close_round", laid=[0], out=1)
    assert (table.shown.round, table.steps) == (2, [3, 2, 1])


@pytest.mark.parametrize("card", ["1S", "5", "", "S5", "JOKER", "10♠"])
def test_what_is_not_a_card_is_named(card):
    table = Rummy()
    table.do(0, "draw")
    assert table.refusal(0, "discard", card=card) == "not_a_playing_card"
    assert table.refusal(0, "lay", melds=[["7S", "7H", card]]) == "not_a_playing_card"
