"""Rulings 10 and 11."""

import pytest

from tests.support.monovide import ARCADIE, DELOS, MARSUPIUM, OLYMPE, TOWNS, Monovide
from tests.support.rules import HOST, payments

LEA, SAM = "seat:0", "seat:1"


def owing(cash, *titles, domus=0, players=3):
    """Léa lands on one of Sam's three towns, and owes him 6."""
    table = Monovide(players)
    table.own(1, *TOWNS[:3])
    table.own(0, *titles)
    if domus:
        table.mend("correct_domus", square=titles[0], count=domus)
    table.set_cash(0, cash)
    table.land(0, TOWNS[1])
    return table


def test_ruling_10_play_waits_while_the_debtor_sells_houses_at_half_price():
    table = owing(4, DELOS, ARCADIE, domus=2)
    assert table.refusal(1, "roll") == "not_your_turn"
    assert table.refusal(0, "build", square=ARCADIE) == "debt_first"
    table.do(0, "sell_domus", square=DELOS)
    assert payments(table.do(0, "sell_domus", square=DELOS))[-1] == (LEA, SAM, 6, "rent")
    assert table.awaiting == ("roll", 1)


def test_ruling_8_building_after_the_pawn_has_landed_does_not_raise_the_debt():
    table = Monovide()
    table.own(1, DELOS)
    table.own(0, OLYMPE)
    table.set_cash(0, 0)
    table.land(0, DELOS)
    table.do(1, "build", square=DELOS)
    assert table.state.debt.amount == table.title(DELOS).rent


def test_ruling_10_a_land_resold_loses_its_houses_brings_its_price_and_is_free_again():
    table = owing(0, OLYMPE, domus=2)
    assert payments(table.do(0, "resell", square=OLYMPE)) == [
        ("bank", LEA, 2, "sale"),
        ("bank", LEA, table.title(OLYMPE).price, "sale"),
        (LEA, SAM, 6, "rent"),
    ]
    assert (table.owner(OLYMPE), table.state.domus) == (None, {})


def test_ruling_10_a_ceded_title_counts_its_price_against_the_debt_and_towns_go_like_lands():
    table = owing(2, ARCADIE, TOWNS[3])
    assert payments(table.do(0, "cede", square=ARCADIE)) == []
    assert table.state.debt.amount == 6 - table.title(ARCADIE).price
    assert payments(table.do(0, "cede", square=TOWNS[3])) == [(LEA, SAM, 2, "rent")]
    assert (table.owner(ARCADIE), table.owner(TOWNS[3])) == (1, 1)


def test_ruling_10_the_creditor_pays_back_an_excess_or_the_cession_is_not_offered():
    table = owing(0, OLYMPE)
    excess = table.title(OLYMPE).price - 6
    table.set_cash(1, excess - 1)
    assert (table.offered(0, "cede"), table.refusal(0, "cede", square=OLYMPE)) == ([], "no_change")
    table.set_cash(1, excess)
    assert payments(table.do(0, "cede", square=OLYMPE)) == [(SAM, LEA, excess, "change")]


def test_ruling_10_reselling_and_ceding_happen_only_in_debt_and_ceding_only_to_a_player():
    table = Monovide()
    table.own(0, OLYMPE)
    assert {table.refusal(0, way, square=OLYMPE) for way in ("resell", "cede")} == {"only_in_debt"}
    table.set_cash(0, 0)
    table.land(0, MARSUPIUM)
    assert table.refusal(0, "cede", square=OLYMPE) == "cede_to_player"


def test_selling_an_exit_card_may_settle_a_debt():
    table = owing(2, OLYMPE)
    table.mend("correct_exit_cards", seat=0, count=1)
    table.do(0, "offer_exit_card", to=2)
    assert payments(table.do(2, "buy_exit_card", seller=0))[-1] == (LEA, SAM, 6, "rent")


@pytest.mark.parametrize(("cash", "playing"), [(2, (0, 1, 2)), (1, (1, 2))])
def test_ruling_11_bankruptcy_is_when_cash_houses_and_prices_together_fall_short(cash, playing):
    assert owing(cash, ARCADIE, domus=2).state.playing == playing


def test_ruling_11_the_creditor_takes_cash_titles_and_exit_cards_but_no_house():
    table = owing(2, ARCADIE, domus=2)
    table.mend("correct_exit_cards", seat=0, count=1)
    table.set_cash(0, 1)
    assert (table.cash(1), table.owner(ARCADIE), table.state.domus) == (24 + 3, 1, {})
    assert (len(table.state.exit_cards[1]), table.awaiting) == (1, ("roll", 1))


def test_ruling_11_what_the_argentaria_takes_goes_back_into_play():
    table = Monovide(cards="box")
    table.own(0, DELOS)
    table.mend("correct_exit_cards", seat=0, count=1)
    table.land(0, 12)
    assert payments(table.do(0, "follow", effect="pay", amount=99)) == [
        (LEA, "bank", 24, "bankruptcy")
    ]
    assert (table.owner(DELOS), any(table.state.exit_cards.values())) == (None, False)


def test_the_last_player_not_bankrupt_wins():
    assert owing(0, players=2).table.winners == (1,)


def test_a_debtor_who_leaves_leaves_all_to_the_creditor_and_a_creditor_who_leaves_forgives():
    table = owing(0, OLYMPE)
    table.do(0, "retire")
    assert table.owner(OLYMPE) == 1
    table.do(HOST, "undo")
    table.do(1, "retire")
    assert (table.owner(OLYMPE), table.awaiting) == (0, ("roll", 2))


def test_a_rent_lapses_when_the_land_turns_out_to_be_someone_elses():
    table = owing(0, OLYMPE)
    table.own(0, TOWNS[1])
    assert (table.cash(1), table.awaiting) == (24, ("roll", 1))
