"""Ruling 5."""

import pytest

from tests.support.al_masjid import SKY, Masjid
from tests.support.rules import HOST, payments

LOT = SKY[0]


@pytest.fixture
def table():
    masjid = Masjid()
    masjid.land(0, LOT)
    masjid.do(0, "decline")
    return masjid


def test_ruling_5_a_bid_is_at_least_20_above_the_last_and_within_ones_cash(table):
    assert table.refusal(1, "bid", amount=19) == "bid_too_low"
    assert table.refusal(1, "bid", amount=1401) == "bid_beyond_cash"
    table.do(1, "bid", amount=20)
    assert table.refusal(2, "bid", amount=20) == "bid_too_low"
    assert table.refusal(1, "pass") == "top_bidder"


def test_ruling_5_the_decliner_may_win_and_it_closes_when_the_others_have_passed(table):
    table.do(0, "bid", amount=30)
    table.do(1, "pass")
    assert payments(table.do(2, "pass")) == [("seat:0", "bank", 30, "auction")]
    assert (table.owner(LOT), table.awaiting) == (0, ("roll", 1))


def test_two_bids_made_in_the_same_instant_each_get_an_acceptance_or_a_reason(table):
    (offer,) = table.offered(1, "bid")
    table.do(1, "bid", amount=50, prompt=offer["prompt"])
    assert table.refusal(2, "bid", amount=50, prompt=offer["prompt"]) == "bid_too_low"
    table.do(2, "bid", amount=60, prompt=offer["prompt"])
    assert table.state.auction.bidder == 2


def test_ruling_5_with_no_bid_the_place_stays_free(table):
    for seat in range(3):
        table.do(seat, "pass")
    assert (table.owner(LOT), table.awaiting) == (None, ("roll", 1))


def test_ruling_5_the_banker_closes_it_or_enters_what_was_bid_aloud(table):
    table.do(1, "bid", amount=50)
    assert table.refusal(1, "close_auction") == "banker_only"
    assert table.refusal(HOST, "close_auction", winner=2, price=50) == "bid_too_low"
    assert table.refusal(HOST, "close_auction", winner=2, price=9000) == "bid_beyond_cash"
    assert table.refusal(HOST, "close_auction", winner=2) == "field_missing"
    assert payments(table.do(HOST, "close_auction")) == [("seat:1", "bank", 50, "auction")]
    table.do(HOST, "undo")
    table.do(HOST, "close_auction", winner=2, price=70)
    assert (table.owner(LOT), table.cash(2)) == (2, 1330)


def test_ruling_5_who_cannot_afford_the_price_declines_and_is_not_waited_for():
    table = Masjid(2)
    table.set_cash(0, 25)
    table.land(0, LOT)
    assert table.awaiting == ("auction", 0)
    table.do(1, "bid", amount=30)
    assert table.owner(LOT) == 1


@pytest.mark.parametrize("mishap", [lambda t: t.do(1, "retire"), lambda t: t.set_cash(1, 10)])
def test_a_bid_that_can_no_longer_be_honoured_reopens_the_auction(table, mishap):
    table.do(1, "bid", amount=500)
    mishap(table)
    assert (table.awaiting, table.state.auction.bidder) == (("auction", 0), None)


def test_an_auction_ends_when_a_correction_finds_the_deed_an_owner(table):
    table.own(2, LOT)
    assert table.awaiting == ("roll", 1)
