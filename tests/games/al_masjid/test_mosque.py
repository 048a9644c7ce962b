"""From the support to the dome, and the ways in which deeds change hands."""

import pytest

from tests.support.al_masjid import (
    BLUE,
    BROWN,
    GO_TO_ITIKAF,
    ITIKAF,
    PINK,
    SKY,
    START,
    Masjid,
)
from tests.support.rules import HOST, payments


@pytest.mark.parametrize("given", [1, 2])
def test_ruling_11_a_gift_that_completes_a_colour_earns_the_support_and_cannot_be_refused(given):
    table = Masjid()
    table.own(0, *SKY[:given])
    table.own(1, *SKY[given:])
    assert table.offered(0, "give") == [{"type": "give", "seat": 0, "to": 1, "colour": "sky"}]
    assert payments(table.do(0, "give", to=1, colour="sky")) == []
    assert (table.state.complete_groups(1), table.mosque(0).support) == (["sky"], True)
    assert table.awaiting == ("roll", 0)


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [(SKY, ()), (SKY[:1], SKY[1:2]), (SKY[:1], SKY[1:] + PINK)],
    ids=["all three", "one still missing", "they have a colour already"],
)
def test_ruling_11_no_other_gift_or_trade_is_allowed(mine, theirs):
    table = Masjid()
    table.own(0, *mine)
    table.own(1, *theirs)
    assert table.refusal(0, "give", to=1, colour="sky") == "gift_must_complete"


def test_ruling_11_a_gift_comes_on_ones_turn_before_the_first_roll_and_with_no_support():
    table = Masjid()
    table.own(0, SKY[0])
    table.own(1, *SKY[1:])
    assert table.refusal(1, "give", to=0, colour="sky") == "not_your_turn"
    table.land(0, ITIKAF, (2, 2))
    assert table.refusal(0, "give", to=1, colour="sky") == "before_first_roll"
    table.idle(0)
    table.mend("correct_mosque", seat=1, support=True, bricks=0)
    assert table.refusal(1, "give", to=0, colour="sky") == "one_support"


def test_ruling_12_the_sacrifice_is_two_turns_without_donations_for_a_free_support():
    table = Masjid()
    table.own(0, BROWN[2])
    table.own(1, *SKY)
    assert table.refusal(0, "sacrifice") == "gift_comes_first"
    table.own(2, *PINK)
    table.do(0, "sacrifice")
    assert payments(table.land(1, BROWN[2])) == []
    assert not table.mosque(0).support
    table.idle(2)
    assert (table.mosque(0).support, table.cash(0), table.awaiting) == (True, 1400, ("roll", 1))
    assert len(payments(table.land(1, BROWN[2]))) == 1
    table.idle(2)
    assert table.refusal(0, "sacrifice") == "one_support"


def test_ruling_12_it_is_also_allowed_when_all_is_owned_and_one_has_nothing_to_give():
    table = Masjid()
    table.share_out_the_rest()
    assert table.offered(0, "sacrifice")
    table.own(1, SKY[2])
    assert table.refusal(0, "sacrifice") == "gift_comes_first"


def test_ruling_13_a_blocked_player_buys_one_deed_at_an_agreed_price():
    table = Masjid()
    table.own(1, *PINK)
    assert table.refusal(0, "propose", square=SKY[1], price=90) == "not_blocked"
    table.share_out_the_rest()
    assert table.refusal(0, "propose", square=PINK[0], price=90) == "not_for_sale"
    assert table.refusal(0, "propose", square=SKY[1], price=1401) == "overdraft"
    table.do(0, "propose", square=SKY[1], price=50)
    assert table.refusal(0, "sell") == "awaiting_sale"
    table.do(1, "drop_sale")
    table.do(0, "propose", square=SKY[1], price=90)
    assert payments(table.do(1, "sell")) == [("seat:0", "seat:1", 90, "purchase")]
    assert (table.owner(SKY[1]), table.awaiting) == (0, ("roll", 0))
    assert table.refusal(0, "propose", square=SKY[2], price=90) == "one_purchase"
    table.idle(0)
    assert table.refusal(1, "propose", square=SKY[2], price=90) == "not_blocked"


def test_ruling_14_a_support_waits_for_a_colour_then_is_placed_out_of_turn_for_good():
    table = Masjid()
    table.mend("correct_mosque", seat=1, support=True, bricks=0)
    table.own(1, *SKY[:2], PINK[0])
    assert table.refusal(1, "place_support", square=SKY[0]) == "no_support_to_place"
    table.own(1, SKY[2])
    assert table.refusal(1, "place_support", square=PINK[0]) == "site_outside_group"
    table.do(1, "place_support", square=SKY[1])
    assert table.refusal(1, "place_support", square=SKY[0]) == "no_support_to_place"


def test_ruling_10_the_free_brick_waits_in_hand_and_counts_among_the_three():
    table = Masjid(2)
    table.land(0, GO_TO_ITIKAF)
    table.idle(1, 1)
    table.land(0, START)
    assert table.awaiting == ("roll", 1)
    table.idle(1)
    table.own(0, *BROWN, SKY[0])
    table.own(1, *SKY[1:])
    table.do(0, "give", to=1, colour="sky")
    assert table.refusal(0, "roll") == "place_support_first"
    table.do(0, "place_support", square=BROWN[0])
    pieces = []
    for _ in range(3):
        table.land(0, START)
        pieces += [(amount, reason) for *_, amount, reason in payments(table.do(0, "build"))]
        if not table.finished:
            table.idle(1)
    assert pieces == [(400, "brick"), (400, "brick"), (600, "dome")]


def test_ruling_15_one_piece_is_offered_after_the_salary_and_before_the_square():
    table = Masjid()
    table.begin_mosque(0, SKY)
    table.own(1, BROWN[0])
    table.set_cash(0, 200)
    assert table.refusal(0, "build") == "only_at_start"
    assert [reason for *_, reason in payments(table.land(0, BROWN[0]))] == ["salary"]
    assert payments(table.do(0, "build")) == [("seat:0", "bank", 400, "brick")]
    assert (table.mosque(0).bricks, table.awaiting) == (1, ("roll", 1))


def test_ruling_15_a_piece_declined_or_too_dear_waits_for_the_next_passage_and_is_told():
    table = Masjid(2)
    table.begin_mosque(0)
    table.land(0, START)
    table.do(0, "wait")
    assert table.refusal(0, "build") == "only_at_start"
    table.idle(1)
    table.set_cash(0, 199)
    table.land(0, START)
    assert table.view(0).history[0].phrases[-1].key == "al-masjid.piece_missed_poor"
    assert table.mosque(0).bricks == 0


def test_ruling_15_a_card_that_leads_past_depart_counts():
    table = Masjid()
    table.begin_mosque(0)
    table.draw(0, "advance")
    assert table.awaiting == ("piece", 0)


def test_the_first_dome_wins_the_game():
    table = Masjid()
    table.begin_mosque(0, bricks=3)
    table.land(0, START)
    table.do(0, "build")
    assert (table.table.status, table.table.winners) == ("finished", (0,))


def test_ruling_17_the_others_may_play_on_and_the_winner_still_receives():
    table = Masjid(play_on=True)
    table.begin_mosque(0, bricks=3)
    table.begin_mosque(2, BLUE, bricks=3)
    table.land(0, START)
    table.do(0, "build")
    assert [target for _, target, *_ in payments(table.land(1, BROWN[2]))] == ["seat:0"]
    table.idle(2, 1)
    table.land(2, START)
    table.do(2, "build")
    assert (table.table.winners, table.state.ranks) == ((0,), (0, 2))


def test_ruling_18_after_a_whole_locked_round_the_host_may_let_the_mover_buy_up_a_colour():
    table = Masjid()
    table.share_out_the_rest()
    table.idle(0, 1, 2)
    assert table.refusal(HOST, "unlock", colour="blue") == "not_locked"
    table.idle(0)
    assert table.refusal(1, "unlock", colour="blue") == "host_only"
    price = table.state.edition.deed_at[BLUE[0]].price
    table.set_cash(1, price + 10)
    assert payments(table.do(HOST, "unlock", colour="blue")) == [
        ("seat:1", "seat:0", price, "purchase"),
        ("seat:1", "seat:2", 10, "purchase"),
    ]
    assert table.state.complete_groups(1) == ["blue"]
    assert table.offered(HOST, "unlock") == []


def test_the_amin_may_be_a_player_and_corrects_a_mosque_within_what_can_be():
    table = Masjid()
    table.do(HOST, "appoint_banker", seat=1)
    table.begin_mosque(0)
    mosque = {"seat": 0, "reason": "oubli", "support": True, "site": BROWN[0]}
    assert table.refusal(2, "correct_mosque", **mosque, bricks=2) == "host_only"
    assert table.refusal(1, "correct_mosque", **mosque, bricks=2, dome=True) == "mosque_order"
    assert table.refusal(1, "correct_owner", square=BROWN[0], reason="x") == "mosque_stands_there"
    table.do(1, "correct_mosque", **mosque, bricks=3, dome=True)
    assert table.table.winners == (0,)
    assert table.refusal(1, "correct_mosque", **mosque, dome=False) == "undo_the_dome"
    table.own(2, *SKY)
    table.mend("correct_mosque", seat=2, support=True, site=SKY[0], bricks=3, dome=True)
    table.mend("correct_mosque", seat=0, dome=False)
    assert (table.table.winners, table.mosque(0).site) == ((2,), BROWN[0])


def test_a_pawn_corrected_off_itikaf_misses_no_turn_and_gets_no_brick():
    table = Masjid()
    table.land(0, GO_TO_ITIKAF)
    table.put(0, GO_TO_ITIKAF - 1)
    assert payments(table.idle(1, 2)) == []
    assert (table.mosque(0).bricks, table.awaiting) == (0, ("roll", 0))


def test_a_player_who_leaves_frees_their_places_and_play_goes_on():
    table = Masjid()
    table.begin_mosque(0)
    table.land(0, SKY[0])
    table.do(0, "retire")
    assert (table.state.track.owners, table.cash(0), table.awaiting) == ({}, 0, ("roll", 1))
    table.do(HOST, "retire", seat=2)
    assert (table.table.status, table.table.winners) == ("finished", ())
