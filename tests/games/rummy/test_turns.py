"""A full log: the deal, a turn, the end of a round and of the game."""

import pytest

from tablee_events.rummy.events import Restocked
from tablee_projections.rummy.view import Piles
from tablee_server.simulation.runner import play
from tests.support.rules import HOST, Bench
from tests.support.rummy import STEP_1, STEP_2, STEP_14, Rummy, melds


@pytest.mark.parametrize(
    ("players", "decks", "stock"), [(2, 2, 81), (3, 2, 68), (4, 2, 55), (5, 3, 96), (6, 3, 83)]
)
def test_each_is_dealt_13_cards_from_two_or_three_decks_and_one_is_turned_up(players, decks, stock):
    table = Rummy(players)
    assert (table.hands, table.steps) == ([13] * players, [1] * players)
    assert (table.shown.decks, table.shown.piles) == (decks, Piles(stock, 1, None))


def test_it_takes_two_to_six_players():
    assert Bench("rummy", 1).refusal(HOST, "start") == "too_few_players"
    assert Bench("rummy", 6).refusal("phone-6", "join", name="Jade") == "table_full"


def test_ruling_8_the_dealers_left_begins_and_the_last_seat_deals_by_default():
    table = Bench("rummy", 4)
    assert table.refusal(HOST, "start", dealer=4) == "unknown_seat"
    table.do(HOST, "start", dealer=1)
    assert (table.state.dealer, table.state.turn) == (1, 2)
    assert (Rummy(4).state.dealer, Rummy(4).state.turn) == (3, 0)


def test_a_turn_is_one_draw_then_one_discard_and_passes_to_the_left():
    table = Rummy()
    assert table.refusal(0, "discard", card="5H") == "awaiting_pickup"
    assert table.refusal(0, "lay", melds=melds(STEP_1)) == "awaiting_pickup"
    assert table.refusal(1, "draw") == "not_your_turn"
    table.do(0, "draw")
    assert table.hands == [14, 13, 13]
    assert table.refusal(0, "draw") == "awaiting_melds"
    assert table.refusal(1, "draw") == "not_your_turn"
    table.discard("5H")
    assert (table.hands, table.shown.piles, table.state.turn) == ([13] * 3, Piles(67, 2, "5H"), 1)
    table.pass_turns("6H 7H")
    assert table.state.turn == 0


def test_ruling_9_only_the_top_discard_is_taken():
    table = Rummy()
    table.pass_turns("5H 6H")
    assert table.do(2, "draw", from_="discard")[0].card == "6H"
    assert table.shown.piles == Piles(66, 2, "5H")
    assert table.refusal(2, "draw", from_="discard") == "awaiting_melds"


def test_anyone_may_name_the_card_turned_up_and_nobody_has_to():
    named, unnamed = Rummy(), Rummy()
    named.do(2, "turn_up", card=" qs ")
    assert named.refusal(2, "turn_up", card="KS") == "nothing_to_turn_up"
    assert named.do(0, "draw", from_="discard")[0].card == "QS"
    assert unnamed.do(0, "draw", from_="discard")[0].card is None
    assert unnamed.shown.piles == Piles(68, 0, None)


def test_when_the_stock_runs_out_the_discards_but_the_top_one_replace_it_and_play_goes_on():
    table = Rummy(4)
    thrown = [rank + suit for rank in "3456789" for suit in "SHCD"] * 2
    table.pass_turns(" ".join(thrown[:54]))
    table.do(table.state.turn, "draw")
    assert Restocked(55) in table.discard("KS")
    assert table.shown.piles == Piles(55, 1, "KS")
    assert len(table.offered(table.state.turn, "draw")) == 2
    table.pass_turns("3S 3S")  # Both were in the pile, and may now be anywhere.
    assert table.shown.piles == Piles(53, 3, "3S")


def test_the_step_comes_whole_and_before_any_other_card():
    table = Rummy()
    table.lay(STEP_1)
    table.discard("5H")
    table.do(1, "draw")
    assert table.refusal(1, "add", meld=1, cards=["7D"]) == "step_comes_first"
    assert table.refusal(1, "meld", cards=["9S", "9H", "9C"]) == "step_comes_first"
    assert table.refusal(1, "lay", melds=melds("9S 9H 9C / 8S 8H 8C")) == "step_meld_count"
    assert table.refusal(1, "lay", melds=melds("9S 9H 9C / 8S 8H 8C / 3D 4D 5D 6D")) == "set_mixed"


def test_once_it_is_laid_more_melds_and_additions_to_anyones_follow_at_once_or_later():
    table = Rummy(2, at=(1, 2))
    table.lay(STEP_1)
    table.add(1, "7D")
    table.discard("5H")
    table.lay(STEP_2)
    table.add(2, "KD")
    assert table.refusal(1, "meld", cards=["3C", "4C", "5C"]) == "run_too_short"
    table.do(1, "meld", cards=["3C", "4C", "5C", "6C"])
    table.discard("6H")
    table.do(0, "draw")
    table.add(6, "7C JK", "high")
    assert table.melds == (
        "7S 7H 7C 7D / KS KH KC KD / 4S 4H 4C / 9S 9H 9C / JD QD KD AD / 3C 4C 5C 6C 7C JK"
    )
    assert [meld.seat for meld in table.shown.melds] == [0, 0, 0, 1, 1, 1]
    assert table.hands == [2, 1]


def test_with_jack_to_ace_laid_a_joker_then_the_nine_go_on_the_low_end():
    table = Rummy(at=(2,))
    table.lay(STEP_2)
    assert table.shown.melds[1].takes == {"low": ("10D", "JK", "2S", "2H", "2C", "2D")}
    assert table.refusal(0, "add", meld=2, cards=["JK"], end="high") == "run_wraps"
    table.add(2, "JK", "low")
    assert table.refusal(0, "add", meld=2, cards=["10D"], end="low") == "run_broken"
    table.add(2, "9D", "low")
    assert table.shown.melds[1].cards == ("9D", "JK", "JD", "QD", "KD", "AD")
    assert table.shown.melds[1].stands_for[:2] == ("9D", "10D")


def test_one_step_a_round():
    table = Rummy()
    table.lay(STEP_1)
    assert table.refusal(0, "lay", melds=melds(STEP_2)) == "one_step_a_round"


@pytest.mark.parametrize(
    "last_moves",
    [
        [("meld", {"cards": ["9S", "9H", "9C", "9D"]}), ("discard", {"card": "5H"})],
        [("meld", {"cards": ["9S", "9H", "9C", "9D"]}), ("add", {"meld": 1, "cards": ["7D"]})],
        [("meld", {"cards": ["5D", "6D", "7D", "8D", "9D"]})],
    ],
    ids=["discarding", "adding", "melding"],
)
def test_ruling_10_the_last_card_ends_the_round_however_it_is_played(last_moves):
    table = Rummy()
    table.lay(STEP_1)
    for command, fields in last_moves:
        assert table.shown.round == 1
        table.do(0, command, **fields)
    assert (table.shown.round, table.shown.sheet[0].out) == (2, 0)


def test_a_step_of_all_fourteen_cards_goes_out():
    table = Rummy(at=(5,))
    table.lay("3D 4D 5D 6D 7D 8D 9D / 3S 4S 5S 6S 7S 8S 9S")
    assert (table.shown.sheet[0].out, table.steps) == (0, [6, 1, 1])


def test_ruling_6_all_who_laid_move_up_and_the_next_seat_deals_afresh():
    table = Rummy(at=(1, 1, 2))
    table.lay(STEP_1)
    table.discard("5H")
    table.pass_turns("6H")
    table.lay(STEP_2)
    table.go_out()
    assert table.steps == [2, 1, 3]
    assert (table.shown.dealer, table.state.turn) == (0, 1)
    assert (table.hands, table.melds, table.shown.piles) == ([13] * 3, "", Piles(68, 1, None))


def test_ruling_7_the_first_to_lay_step_14_wins_at_once():
    table = Rummy(at=(14, 14))
    table.lay(STEP_14)
    assert (table.table.status, table.table.winners, table.steps) == ("finished", (0,), [15, 14, 1])
    assert table.hands[0] == 2


def test_ruling_7_with_go_out_whoever_only_lays_the_last_step_stays_on_it():
    table = Rummy(2, at=(14, 1), go_out=True)
    table.lay(STEP_14)
    table.discard("5H")
    table.lay(STEP_1)
    table.go_out()
    assert (table.table.status, table.steps) == ("playing", [14, 2])
    table.pass_turns("5H")
    table.lay(STEP_14)
    table.go_out()
    assert table.table.winners == (0,)


def test_ruling_7_a_shorter_game_ends_at_its_own_last_step():
    table = Rummy(at=(2,), steps=2)
    table.lay(STEP_2)
    assert (table.table.winners, len(table.shown.board)) == ((0,), 2)
    assert Bench("rummy", 2, steps=15).refusal(HOST, "start") == "no_such_step"


def test_a_game_that_is_stopped_goes_to_the_furthest_on_with_the_step_just_laid():
    table = Rummy(at=(1, 2, 1))
    table.lay(STEP_1)
    table.do(HOST, "end")
    assert table.table.winners == (0, 1)


def test_the_host_skips_a_turn_before_or_after_its_draw():
    table = Rummy()
    table.do(HOST, "skip")
    table.do(1, "draw")
    table.do(HOST, "skip")
    assert (table.state.turn, table.hands) == (2, [13, 14, 13])


def test_a_discard_entered_twice_counts_once():
    table = Rummy()
    table.do(0, "draw")
    (offer,) = table.offered(0, "discard")
    table.do(0, "discard", card="5H", prompt=offer["prompt"])
    assert table.refusal(HOST, "discard", card="5H", prompt=offer["prompt"]) == "already_answered"


def test_a_player_takes_back_the_discard_that_ended_the_round():
    table = Rummy()
    table.lay(STEP_1)
    table.go_out()
    table.do(0, "undo")
    assert (table.shown.round, table.steps, table.melds) == (1, [1, 1, 1], STEP_1)


def test_whatever_an_honest_player_does_was_among_their_actions():
    offered, played = set(), set()

    def watch(sim):
        kind = sim.table.moves[-1].cause.command["type"]
        if kind in ("turn_up", "draw", "lay", "meld", "add", "discard"):
            assert kind in offered
            played.add(kind)
        offered.clear()
        offered.update(action["type"] for action in sim.offers("host"))

    play("rummy", 4, "1", watch, options={"log": "full", "steps": 5})
    assert len(played) == 6
