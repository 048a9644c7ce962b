"""Setting up, the squares, Fortuna, the Inferi and the end."""

from collections import Counter
from datetime import timedelta

import pytest

from tablee_printables.monovide.layout import LAYOUT
from tests.support.board import BoardBench
from tests.support.monovide import (
    BIBLIOTHECA,
    DELOS,
    ETNA,
    FORTUNA,
    IN_INFEROS,
    INFERI,
    INITIUM,
    MARSUPIUM,
    TEMPLUM,
    TOWNS,
    Monovide,
)
from tests.support.rules import HOST, payments


def test_ruling_1_the_edition_has_all_that_the_box_lists():
    edition = LAYOUT.ours()
    assert Counter(title.kind for title in edition.titles) == {"land": 20, "town": 4}
    towns = [(t.name, t.price) for t in edition.titles if t.kind == "town"]
    assert towns == [("Sulmo", 2), ("Rome", 2), ("Athènes", 2), ("Tomi", 2)]
    assert len(edition.card) == 30
    assert all(str(card.amount) in card.text for card in edition.fortuna if card.amount)
    assert len({question.question for question in edition.questions}) == len(edition.question) == 76
    assert all(len(set(q.choices)) == 4 and q.reference for q in edition.questions)
    assert {question.book for question in edition.questions} == {None, *range(1, 16)}


def test_two_to_eight_may_play():
    assert BoardBench("monovide", 1).refusal(HOST, "start") == "too_few_players"
    assert BoardBench("monovide", 8).refusal("new", "join", name="Neuf") == "table_full"


def test_ruling_2_each_begins_on_initium_with_24_of_the_boxs_240():
    table = Monovide(8)
    assert {(table.cash(seat), table.pawn(seat)) for seat in range(8)} == {(24, INITIUM)}
    assert table.state.ledger.balances["bank"] == 240 - 8 * 24


def test_ruling_4_the_highest_die_starts_and_those_tied_roll_again():
    table = BoardBench("monovide", 4)
    table.do(HOST, "start", first="dice")
    assert table.refusal(0, "roll", dice=[3, 4]) == "dice_count"
    for seat, die in ((0, 2), (1, 5), (2, 3), (3, 5), (1, 1), (3, 2)):
        assert table.awaiting == ("opening", seat)
        table.do(seat, "roll", dice=[die])
    assert (table.awaiting, table.state.playing) == (("roll", 3), (3, 0, 1, 2))


def test_ruling_4_by_default_the_server_makes_the_opening_roll():
    table = BoardBench("monovide", 2)
    *_, first, second = [e for e in table.do(HOST, "start") if e.type == "dice.rolled"]
    assert table.awaiting == ("roll", max(first, second, key=lambda roll: roll.dice).seat)


def test_ruling_5_a_double_is_nothing_special():
    table = Monovide()
    table.land(0, TEMPLUM, (4, 4))
    assert table.awaiting == ("roll", 1)


def test_passing_or_stopping_on_initium_pays_two():
    table = Monovide()
    assert payments(table.land(0, INITIUM)) == [("bank", "seat:0", 2, "salary")]
    assert payments(table.land(1, INFERI, (5, 6))) == [("bank", "seat:1", 2, "salary")]


@pytest.mark.parametrize("square", [TEMPLUM, BIBLIOTHECA, INFERI, ETNA])
def test_nothing_happens_at_the_temple_the_library_salutatio_or_at_home(square):
    table = Monovide()
    table.own(0, ETNA)
    assert payments(table.land(0, square)) == []
    assert (table.state.inferi, table.awaiting) == ({}, ("roll", 1))


def test_marsupium_costs_two():
    assert payments(Monovide().land(0, MARSUPIUM)) == [("seat:0", "bank", 2, "marsupium")]


@pytest.mark.parametrize(("towns", "rent"), [(1, 2), (2, 4), (3, 6), (4, 8)])
def test_ruling_3_a_towns_rent_follows_the_silver_figures(towns, rent):
    table = Monovide()
    table.own(1, *TOWNS[:towns])
    assert payments(table.land(0, TOWNS[0])) == [("seat:0", "seat:1", rent, "rent")]


@pytest.mark.parametrize("domus", [0, 1, 2])
def test_ruling_9_rent_is_due_on_any_owned_land_with_two_more_per_domus(domus):
    table = Monovide()
    table.own(1, ETNA)
    for _ in range(domus):
        table.do(1, "build", square=ETNA)
    due = table.title(ETNA).rent + 2 * domus
    assert payments(table.land(0, ETNA)) == [("seat:0", "seat:1", due, "rent")]


def test_ruling_8_up_to_two_houses_on_ones_own_land_at_any_time_even_from_the_inferi():
    table = Monovide()
    table.own(0, ETNA, TOWNS[0])
    table.land(0, IN_INFEROS)
    assert table.refusal(0, "build", square=TOWNS[0]) == "lands_only"
    assert table.refusal(1, "build", square=ETNA) == "not_your_title"
    assert table.refusal(0, "sell_domus", square=ETNA) == "no_domus"
    for _ in range(2):
        assert payments(table.do(0, "build", square=ETNA)) == [("seat:0", "bank", 2, "domus")]
    assert table.refusal(0, "build", square=ETNA) == "land_full"
    assert payments(table.do(0, "sell_domus", square=ETNA)) == [("bank", "seat:0", 1, "sale")]
    assert [target for _, target, *_ in payments(table.land(1, ETNA))] == ["seat:0"]


def test_building_out_of_turn_does_not_spoil_the_roll_that_is_awaited():
    table = Monovide()
    table.own(1, ETNA)
    table.own(2, DELOS)
    (roll,) = table.offered(0, "roll")
    table.do(1, "build", square=ETNA)
    table.do(2, "build", square=DELOS)
    table.send("phone-0", roll | {"dice": [4, 5]})
    assert (table.state.domus, table.pawn(0)) == ({ETNA: 1, DELOS: 1}, INFERI)


def test_a_fortuna_card_pays_taxes_or_moves():
    card, events = Monovide().draw(0, "receive")
    assert payments(events) == [("bank", "seat:0", card.amount, "card")]
    card, events = Monovide().draw(0, "pay")
    assert payments(events) == [("seat:0", "bank", card.amount, "card")]
    assert payments(Monovide().draw(0, "advance")[1]) == [("bank", "seat:0", 2, "salary")]
    for effect, sign in (("forward", 1), ("back", -1)):
        table = Monovide()
        card, _ = table.draw(0, effect)
        assert (table.pawn(0), table.awaiting) == (FORTUNA + sign * card.amount, ("answer", 0))
    table = Monovide()
    table.own(0, ETNA)
    table.mend("correct_domus", square=ETNA, count=2)
    card, events = table.draw(0, "pay_per_domus")
    assert payments(events) == [("seat:0", "bank", 2 * card.amount, "card")]


@pytest.mark.parametrize(
    ("square", "paid", "awaiting"),
    [
        (ETNA, [], ("roll", 1)),
        (INITIUM, [], ("roll", 1)),
        (3, [], ("roll", 1)),
        (DELOS, [], ("answer", 0)),
        (MARSUPIUM, [("seat:0", "bank", 2, "marsupium")], ("roll", 1)),
    ],
    ids=["no rent", "no salary", "no second Fortuna", "a free land", "marsupium"],
)
def test_ruling_12_taking_a_players_place(square, paid, awaiting):
    table = Monovide()
    table.own(2, ETNA)
    table.put(1, square)
    table.draw(0, "take_place")
    assert payments(table.do(0, "take_place", target=1)) == paid
    assert (table.pawn(0), table.pawn(1), table.awaiting) == (square, square, awaiting)


def test_ruling_12_not_a_place_in_the_inferi_and_with_nobody_the_card_does_nothing():
    table = Monovide(4)
    table.mend("correct_inferi", seat=1, locus=0)
    table.draw(0, "take_place")
    assert table.refusal(0, "take_place", target=1) == "place_not_takeable"
    table = Monovide(2)
    table.mend("correct_inferi", seat=1, locus=0)
    table.draw(0, "take_place")
    assert (table.pawn(0), table.awaiting) == (FORTUNA, ("way_out", 1))


def test_ruling_12_as_an_option_the_pawns_swap_and_the_other_suffers_nothing():
    table = Monovide(2, swap=True)
    table.put(1, TEMPLUM)
    table.draw(0, "take_place")
    assert (table.pawn(0), table.pawn(1), table.awaiting) == (TEMPLUM, FORTUNA, ("roll", 1))


def test_with_the_published_box_a_player_enters_what_fortuna_says():
    table = Monovide(cards="box")
    table.land(0, FORTUNA)
    table.do(0, "follow", effect="exit_card")
    table.land(1, FORTUNA)
    table.do(1, "follow", effect="pay", amount=3)
    assert (len(table.state.exit_cards[0]), table.cash(1)) == (1, 21)


@pytest.mark.parametrize("way", [lambda t: t.land(0, IN_INFEROS), lambda t: t.draw(0, "inferi")[1]])
def test_going_to_the_inferi_brings_no_salary_and_ends_the_turn(way):
    table = Monovide(2)
    assert payments(way(table)) == []
    assert table.pawn(0) == INFERI
    table.idle(1)
    assert table.refusal(0, "roll") == "awaiting_way_out"


def test_ruling_13_the_fourth_right_answer_leads_to_salutatio_and_progress_starts_again():
    table = Monovide(2)
    table.land(0, IN_INFEROS)
    loci = []
    for correct in (True, False, True, True, True):
        table.idle(1)
        table.answer_in_inferi(0, correct)
        loci.append(table.view(0).play.players[0].locus)
    assert (loci, table.pawn(0), table.awaiting) == ([1, 1, 2, 3, None], INFERI, ("roll", 1))
    table.idle(1)
    table.land(0, IN_INFEROS)
    assert table.state.inferi[0].locus == 0


def test_ruling_13_the_fine_is_twelve_and_one_rolls_at_once():
    table = Monovide(2)
    table.land(0, IN_INFEROS)
    table.idle(1)
    table.set_cash(0, 11)
    assert table.refusal(0, "pay_fine") == "overdraft"
    assert table.refusal(0, "use_exit_card") == "no_exit_card"
    table.set_cash(0, 12)
    assert payments(table.do(0, "pay_fine")) == [("seat:0", "bank", 12, "fine")]
    assert table.awaiting == ("roll", 0)


@pytest.mark.parametrize("mercy", [True, False])
def test_ruling_13_after_a_sixth_turn_the_pawn_leaves_free_unless_switched_off(mercy):
    table = Monovide(2, mercy=mercy)
    table.land(0, IN_INFEROS)
    for _ in range(6):
        table.idle(1)
        table.answer_in_inferi(0, False)
    assert (0 in table.state.inferi, table.cash(0)) == (not mercy, 24)


def test_ruling_14_the_exit_card_leaves_the_pile_while_held_and_goes_under_it_when_used():
    table = Monovide(2)
    card, _ = table.draw(0, "exit_card")
    table.land(1, FORTUNA)
    assert table.refusal(1, "draw", card=card.number) == "card_is_held"
    table.do(HOST, "skip")
    table.draw(0, "inferi")
    table.idle(1)
    table.do(0, "use_exit_card")
    assert (table.state.piles["fortuna"].under[-1], table.awaiting) == (card.number, ("roll", 0))


def test_ruling_14_the_exit_card_sells_for_four_with_the_buyers_consent():
    table = Monovide()
    card, _ = table.draw(0, "exit_card")
    assert table.refusal(2, "buy_exit_card", seller=0) == "no_offer"
    table.do(0, "offer_exit_card", to=1)
    table.do(1, "drop_offer", seller=0)
    table.do(0, "offer_exit_card", to=2)
    assert payments(table.do(2, "buy_exit_card", seller=0)) == [
        ("seat:2", "seat:0", 4, "exit_card")
    ]
    assert table.state.exit_cards == {0: (), 1: (), 2: (card.number,)}


def test_ruling_16_after_the_last_round_the_greatest_worth_wins_and_a_tie_is_shared():
    table = Monovide(rounds="2")
    table.own(1, ETNA)
    table.do(1, "build", square=ETNA)
    table.set_cash(2, 24 - 2 + table.title(ETNA).price + 1)
    table.idle(0, 1, 2, 0, 1)
    assert (table.state.last_round, table.finished) == (True, False)
    table.idle(2)
    assert table.table.winners == (1, 2)


def test_ruling_16_minutes_count_play_only_and_the_round_is_completed():
    table = Monovide(minutes=5)
    table.do(HOST, "pause")
    table.now += timedelta(days=7)
    table.do(HOST, "resume")
    table.idle(0, 1, 2)
    table.now += timedelta(minutes=5)
    table.idle(0, 1)
    assert (table.state.last_round, table.finished) == (True, False)
    table.idle(2)
    assert table.finished


def test_a_correction_takes_a_pawn_in_or_out_of_the_inferi_in_mid_turn():
    table = Monovide()
    table.mend("correct_inferi", seat=0, locus=2)
    table.mend("correct_exit_cards", seat=0, count=1)
    assert table.offered(0, "use_exit_card")
    table.put(0, TEMPLUM)
    assert table.awaiting == ("roll", 0)


@pytest.mark.parametrize("square", [FORTUNA, DELOS])
@pytest.mark.parametrize(
    "mend", [lambda t: t.put(0, ETNA), lambda t: t.mend("correct_inferi", seat=0, locus=0)]
)
def test_a_pawn_corrected_in_mid_move_leaves_its_squares_business_behind(square, mend):
    table = Monovide()
    table.land(0, square)
    table.put(0, square)
    assert table.table.turn == 0
    mend(table)
    assert table.awaiting == ("roll", 1)


def test_a_pawn_that_only_visits_is_said_to_be_on_salutatio():
    table = Monovide()
    table.land(0, INFERI)
    assert table.view(0).history[0].phrases[-1].values["place"] == "SALUTATIO"
