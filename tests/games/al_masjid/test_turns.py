"""Setting up, moving, and what each square does."""

from collections import Counter

import pytest

from tablee_printables.al_masjid.layout import LAYOUT
from tests.support.al_masjid import (
    BROWN,
    CAVE,
    DESTIN,
    FOI,
    GO_TO_ITIKAF,
    ITIKAF,
    REWARD,
    SKY,
    START,
    Masjid,
)
from tests.support.board import BoardBench
from tests.support.rules import HOST, payments


def test_ruling_1_the_board_has_eight_groups_of_three_and_fifteen_cards_a_deck():
    edition = LAYOUT.ours()
    assert Counter(square.kind for square in edition.squares) == {
        "place": 24, "visit": 4, "foi": 4, "destin": 4,
        "start": 1, "itikaf": 1, "reward": 1, "go_to_itikaf": 1,
    }  # fmt: skip
    assert [len(group) for group in edition.groups.values()] == [3] * 8
    assert [list(deck) for deck in edition.decks.values()] == [list(range(1, 16))] * 2
    assert all(d.description and d.reference and d.price % 10 == 0 for d in edition.deeds)
    assert all(
        str(card.amount) in card.text for card in edition.foi + edition.destin if card.amount
    )


def test_two_to_six_may_play():
    assert BoardBench("al-masjid", 1).refusal(HOST, "start") == "too_few_players"
    assert BoardBench("al-masjid", 6).refusal("new", "join", name="Sept") == "table_full"
    assert Masjid().refusal(HOST, "add_seat", name="Tard") == "no_late_joining"


@pytest.mark.parametrize(("players", "deeds"), [(2, 4), (3, 4), (4, 3), (5, 3), (6, 2)])
def test_ruling_3_each_begins_on_depart_with_1400_dinars_and_free_deeds(players, deeds):
    table = BoardBench("al-masjid", players)
    table.do(HOST, "start")
    assert Counter(table.state.track.owners.values()) == dict.fromkeys(range(players), deeds)
    assert {(table.cash(seat), table.pawn(seat)) for seat in range(players)} == {(1400, START)}


def test_ruling_3_the_banker_may_enter_the_real_deal():
    table = BoardBench("al-masjid", 2, real_deal=True)
    table.do(HOST, "start")
    assert table.refusal(0, "roll") == "awaiting_deal"
    assert table.refusal(0, "deal", deeds=[1, 2, 3, 4]) == "banker_only"
    for wrong in ([1, 2, 3], [1, 2, 3, 3], [1, 2, 3, 99]):
        assert table.refusal(HOST, "deal", deeds=wrong) == "deal_count"
    table.do(HOST, "deal", deeds=[1, 2, 3, 4])
    assert table.refusal(HOST, "deal", deeds=[4, 5, 6, 7]) == "deed_dealt"
    table.do(HOST, "deal", deeds=[5, 6, 7, 8])
    assert (table.state.track.held_by(0), table.awaiting) == ([*BROWN, SKY[0]], ("roll", 0))


def test_ruling_2_the_treasury_holds_14700_and_never_blocks_play():
    table = Masjid()
    assert sum(table.state.ledger.balances.values()) == 14_700
    table.set_cash(1, 20_000)
    assert payments(table.land(0, START)) == [("bank", "seat:0", 200, "salary")]
    assert table.state.ledger.balances["bank"] < 0


def test_ruling_4_the_host_names_the_youngest_and_play_goes_round_the_table():
    table = BoardBench("al-masjid", 3)
    table.do(HOST, "start", first=2)
    turns = []
    for _ in range(4):
        turns.append(table.table.turn)
        table.land(turns[-1], ITIKAF)
    assert turns == [2, 0, 1, 2]


@pytest.mark.parametrize(
    ("seat", "dice", "code"),
    [
        (1, [3, 4], "not_your_turn"),
        (0, [7, 1], "die_face"),
        (0, [0, 1], "die_face"),
        (0, [3], "dice_count"),
        (0, [], "dice_count"),
    ],
)
def test_a_bad_roll_is_told_the_rule_that_it_breaks(seat, dice, code):
    assert Masjid().refusal(seat, "roll", dice=dice) == code


def test_without_dice_the_server_rolls_and_only_the_host_may_undo_it():
    table = Masjid()
    rolled, moved, *_ = table.do(0, "roll")
    assert moved.square == sum(rolled.dice)
    assert table.refusal(0, "undo") == "undo_revealed"


def test_when_a_player_and_the_banker_enter_the_same_double_it_counts_once():
    table = Masjid()
    (roll,) = table.offered(0, "roll")
    table.send("phone-0", roll | {"dice": [5, 5]})
    assert table.refusal(HOST, "roll", dice=[5, 5], prompt=roll["prompt"]) == "already_answered"
    table.do(0, "undo")
    assert table.refusal(0, "roll", prompt=roll["prompt"]) == "already_answered"


def test_passing_depart_pays_200_and_leaving_it_does_not():
    table = Masjid()
    assert payments(table.do(0, "roll", dice=[4, 6])) == []
    assert payments(table.land(1, BROWN[0])) == [("bank", "seat:1", 200, "salary")]


def test_a_free_place_may_be_bought_at_its_price():
    table = Masjid()
    table.land(0, SKY[0])
    price = table.state.edition.deed_at[SKY[0]].price
    assert table.refusal(0, "roll") == "awaiting_purchase"
    assert payments(table.do(0, "buy")) == [("seat:0", "bank", price, "purchase")]
    assert (table.owner(SKY[0]), table.awaiting) == (0, ("roll", 1))


def test_a_donation_goes_to_the_owner_and_is_doubled_for_a_whole_colour():
    table = Masjid()
    due = table.state.edition.deed_at[SKY[1]].donation
    table.own(2, *SKY[:2])
    assert payments(table.land(0, SKY[1])) == [("seat:0", "seat:2", due, "donation")]
    table.own(2, SKY[2])
    assert payments(table.land(1, SKY[1])) == [("seat:1", "seat:2", 2 * due, "donation")]
    assert "al-masjid.donation_doubled" in [p.key for p in table.view(1).history[0].phrases]
    assert payments(table.land(2, SKY[1])) == []
    assert [table.mosque(seat).given for seat in range(3)] == [due, 2 * due, 0]


@pytest.mark.parametrize("square", [SKY[1], CAVE])
def test_ruling_6_who_cannot_pay_gives_what_they_have_and_stays_in(square):
    table = Masjid()
    table.own(2, *SKY)
    table.set_cash(0, 5)
    assert [amount for *_, amount, _ in payments(table.land(0, square))] == [5]
    assert (table.cash(0), table.state.playing) == (0, (0, 1, 2))


@pytest.mark.parametrize("square", [5, 15, 25, 35])
def test_ruling_7_a_visit_is_paid_to_bayt_al_mal(square):
    table = Masjid()
    amount = table.state.edition.squares[square].amount
    assert payments(table.land(0, square)) == [("seat:0", "bank", amount, "visit")]


def test_ruling_7_recompense_takes_what_was_given_to_the_community():
    table = Masjid()
    card, _ = table.draw(0, "give")
    assert payments(table.land(1, REWARD)) == [("pot", "seat:1", card.amount, "reward")]
    assert payments(table.land(2, REWARD)) == []


def test_a_double_plays_the_square_and_then_rolls_again():
    table = Masjid()
    table.land(0, SKY[0], (3, 3))
    table.do(0, "buy")
    assert table.awaiting == ("roll", 0)


def test_ruling_8_the_third_double_leads_to_itikaf_without_moving_by_it():
    table = Masjid()
    table.land(0, ITIKAF, (1, 1))
    table.land(0, REWARD, (2, 2))
    assert payments(table.land(0, BROWN[0], (3, 3))) == []
    assert (table.pawn(0), table.mosque(0).in_retreat, table.awaiting) == (
        ITIKAF,
        True,
        ("roll", 1),
    )


def test_ruling_8_being_sent_ends_a_doubles_turn_and_merely_stopping_does_not():
    table = Masjid()
    table.land(0, ITIKAF, (2, 2))
    assert (table.mosque(0).in_retreat, table.awaiting) == (False, ("roll", 0))
    assert payments(table.land(0, GO_TO_ITIKAF, (2, 2))) == []
    assert (table.pawn(0), table.awaiting) == (ITIKAF, ("roll", 1))


def test_ruling_9_itikaf_costs_a_turn_and_40_every_time_and_gives_one_brick_ever():
    table = Masjid()
    for _ in range(2):
        table.land(0, GO_TO_ITIKAF)
        assert payments(table.idle(1, 2)) == [("seat:0", "pot", 40, "itikaf")]
        assert (table.mosque(0).bricks, table.awaiting) == (1, ("roll", 1))
        table.idle(1, 2)


def test_ruling_9_there_is_no_fourth_brick():
    table = Masjid()
    table.begin_mosque(0, bricks=3)
    table.land(0, GO_TO_ITIKAF)
    table.idle(1, 2)
    assert (table.mosque(0).bricks, table.mosque(0).dome) == (3, False)


def test_donations_still_reach_a_player_in_itikaf():
    table = Masjid()
    table.own(0, SKY[0])
    table.land(0, GO_TO_ITIKAF)
    assert [target for _, target, *_ in payments(table.land(1, SKY[0]))] == ["seat:0"]


def test_when_everyone_is_in_itikaf_play_goes_on():
    table = Masjid(2)
    table.land(0, GO_TO_ITIKAF)
    table.land(1, GO_TO_ITIKAF)
    assert (table.state.ledger.balances["pot"], table.awaiting) == (80, ("roll", 0))


@pytest.mark.parametrize(
    ("effect", "legs"),
    [
        ("receive", [("bank", "seat:0")]),
        ("pay", [("seat:0", "bank")]),
        ("give", [("seat:0", "pot")]),
        ("give_each", [("seat:0", "seat:1"), ("seat:0", "seat:2")]),
        ("receive_each", [("seat:1", "seat:0"), ("seat:2", "seat:0")]),
        ("nothing", []),
    ],
)
def test_a_card_moves_the_money_that_it_says(effect, legs):
    card, events = Masjid().draw(0, effect)
    assert payments(events) == [(*leg, card.amount, "card") for leg in legs]


def test_a_card_that_moves_the_pawn_plays_the_new_square():
    for effect, sign in (("forward", 1), ("back", -1)):
        table = Masjid()
        card, _ = table.draw(0, effect)
        assert (table.pawn(0), table.awaiting) == (DESTIN + sign * card.amount, ("purchase", 0))
    assert payments(Masjid().draw(0, "advance")[1]) == [("bank", "seat:0", 200, "salary")]
    table = Masjid()
    table.draw(0, "itikaf")
    assert (table.pawn(0), table.mosque(0).in_retreat) == (ITIKAF, True)


def test_a_card_goes_under_its_pile_so_the_pile_never_runs_out():
    table, drawn = Masjid(), []
    for _ in range(30):
        seat = table.table.turn
        table.land(seat, FOI)
        drawn.append(table.do(seat, "draw")[0].card)
        table.do(HOST, "skip")
    assert sorted(drawn[:15]) == list(range(1, 16))
    assert drawn[15:] == drawn[:15]


@pytest.mark.parametrize("correct", [True, False])
def test_ruling_16_the_others_judge_a_question_and_alone_see_its_answer(correct):
    table = Masjid()
    table.land(0, FOI)
    card = next(card for card in LAYOUT.ours().foi if card.answer and card.effect == "receive")
    assert table.refusal(0, "draw", card=16) == "no_such_card"
    table.do(0, "draw", card=card.number)
    assert table.refusal(0, "judge", correct=True) == "own_verdict"
    table.do(HOST, "assign_device", seat=0, role="host")
    assert [table.view(v).play.card.answer for v in (0, "tv", 1)] == [None, None, card.answer]
    reward = [("bank", "seat:0", card.amount, "card")] if correct else []
    assert payments(table.do(1, "judge", correct=correct)) == reward


def test_with_the_published_box_a_player_enters_what_the_card_says():
    ours, table = Masjid(), Masjid(cards="box")
    ours.land(0, DESTIN)
    assert ours.refusal(0, "follow", effect="receive", amount=999) == "our_cards"
    table.land(0, DESTIN)
    assert table.refusal(0, "draw") == "box_cards"
    assert table.refusal(0, "follow", effect="pay") == "amount_too_small"
    assert table.refusal(0, "follow", effect="advance", square=40) == "no_such_square"
    assert table.refusal(0, "follow", effect="forward", amount=40) == "steps"
    assert payments(table.do(0, "follow", effect="pay", amount="70")) == [
        ("seat:0", "bank", 70, "card")
    ]
    table.land(1, DESTIN)
    assert payments(table.do(1, "follow", effect="back", amount=8)) == []
    assert table.pawn(1) == 39


@pytest.mark.parametrize("square", [SKY[0], FOI])
def test_a_pawn_corrected_in_mid_move_leaves_its_squares_business_behind(square):
    table = Masjid()
    table.land(0, square)
    table.put(0, SKY[1])
    assert table.awaiting == ("roll", 1)
