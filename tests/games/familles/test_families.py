from tablee_events.familles import events as e
from tablee_events.table import Ended
from tests.support.familles import Table, card, family
from tests.support.rules import HOST

SIX = ("A1", "A2", "A3", "A4", "A5", "A6")


def test_a_family_is_laid_at_any_moment_and_neither_gives_nor_takes_a_turn():
    table = Table(hand=7)
    (ask, _) = table.offered(0, "ask")
    assert table.do(2, "lay", family=family("C")) == [e.Laid(2, family("C"))]
    table.send("phone-0", ask)
    table.lay(0, "B")
    assert (table.counts, table.awaited) == (([1, 7, 1], 21), ("reply", 1))
    assert table.state.scores == {0: 1, 1: 0, 2: 1}


def test_a_family_needs_six_cards_and_is_laid_once_by_its_own_player():
    table = Table()
    table.gets(1, "A1")
    assert table.refusal(1, "lay", family=2) == "hand_too_small"
    assert table.refusal(1, "lay", family=2, seat=2) == "not_your_seat"
    assert table.refusal(2, "lay", family=8) == "no_such_family"
    table.lay(2, "B")
    assert table.refusal(0, "lay", family=2) == "family_laid"


def test_a_card_laid_while_it_is_asked_for_can_no_longer_be_given_or_drawn():
    table = Table()
    table.ask(1, "A1")
    table.lay(2, "A")
    assert table.refusal(1, "answer", has=True) == "family_laid"
    table.answer(False)
    assert table.refusal(0, "draw", lucky=True) == "family_laid"
    table.do(0, "draw", lucky=False)


def test_a_family_that_everyone_saw_come_together_is_proposed_and_laid_before_the_next_ask():
    table = Table(hand=7)
    table.gets(1, *SIX[:5])
    assert table.view("tv").play.players[0].whole == []
    table.gets(1, SIX[5])
    assert table.view("tv").play.players[0].whole == [family("A")]
    assert table.refusal(0, "ask", target=2, card=card("A1")) == "lay_first"
    assert table.do(0, "ask", target=2, card=card("B1"))[:2] == [e.Laid(0, 1), e.Asked(0, 2, 7)]


def test_a_family_completed_on_a_players_word_is_only_proposed():
    table = Table()
    table.gets(1, *SIX[:5])
    table.misses(2, SIX[5], lucky=True)
    assert table.view("tv").play.players[0].whole == [family("A")]
    table.ask(2, "B1")
    assert table.state.laid == ()


def test_a_hand_that_empties_in_its_own_turn_draws_one_card_and_asks():
    table = Table()
    assert table.do(0, "lay", family=1) == [e.Laid(0, 1), e.Refilled(0)]
    assert (table.counts, table.awaited) == (([1, 6, 6], 23), ("ask", 0))


def test_a_player_who_lost_every_card_draws_one_when_their_turn_comes():
    table = Table(hand=5)
    table.gets(1, *SIX[:5])
    assert table.counts == ([10, 0, 5], 27)
    table.misses(2, "B1")
    assert (table.counts, table.awaited) == (([11, 1, 5], 25), ("ask", 1))


def test_with_no_cards_and_no_pile_a_player_is_out_and_can_still_win():
    table = Table(count=5)
    table.recount(6, 12, 12)
    table.lay(1, "A")
    assert table.do(1, "lay", family=2) == [e.Laid(1, 2), e.WentOut(1)]
    table.misses(2, "C1")
    assert table.awaited == ("ask", 2)
    table.lay(2, "C")
    table.lay(2, "D")
    assert (table.state.scores, table.table.winners) == ({0: 1, 1: 2, 2: 2}, (1,))


def test_with_nobody_to_ask_the_turn_passes_while_there_is_a_pile():
    table = Table()
    table.lay(1, "B")
    table.lay(2, "C")
    assert (table.counts, table.awaited) == (([6, 1, 0], 23), ("ask", 1))


def test_with_no_pile_the_last_holder_lays_what_remains_and_the_most_families_win():
    table = Table(count=5)
    table.recount(18, 6, 6)
    table.lay(1, "B")
    assert table.do(2, "lay", family=4)[-4:] == [
        e.Laid(0, 1), e.Laid(0, 3), e.Laid(0, 5), Ended((0,), "all_laid"),
    ]  # fmt: skip


def test_the_last_card_of_the_pile_may_end_the_game():
    table = Table(count=5)
    table.recount(0, 0, 29)
    assert table.counts == ([1, 0, 29], 0)
    table.misses(2, "A1")
    table.gets(0, "A2")
    assert (table.table.status, table.state.scores[2]) == ("finished", 5)


def scored(*seats):
    table = Table(count=5, log="scores")
    for number, seat in enumerate(seats, 1):
        table.do(seat, "lay", family=number)
    return table


def test_a_tie_goes_to_whoever_among_the_tied_laid_a_family_first():
    assert scored(0, 2, 1, 1, 2).table.winners == (2,)
    assert scored(0, 1, 2, 2, 1).view("tv").play.ranking == [1, 2, 0]


def test_a_table_that_keeps_scores_has_no_turns_and_no_counts():
    table = scored(0, 0, 0, 0)
    assert (table.table.turn, table.counts) == (None, (None, None))
    assert table.refusal(0, "ask", target=1, card=card("E1")) == "only_families_kept"
    assert table.refusal(HOST, "correct_counts", hands=[1], reason="-") == "only_families_kept"
    assert table.do(HOST, "lay", family=5, seat=1)[-1] == Ended((0,), "all_laid")


def test_a_game_stopped_early_goes_to_the_leader_if_there_is_one():
    assert scored().do(HOST, "end") == [Ended((), "abandoned")]
    assert scored(2, 1).do(HOST, "end") == [Ended((2,), "host")]


def test_a_family_given_to_the_wrong_player_is_mended_even_after_the_end():
    table = scored(0, 2, 1, 1, 2)
    table.do(HOST, "correct_family", family=1, owner=1, reason="Sam's")
    assert table.table.winners == (1,)
    assert (
        table.refusal(HOST, "correct_family", family=1, owner=1, reason="-") == "family_unchanged"
    )
    assert table.refusal(0, "correct_family", family=1, owner=0, reason="-") == "host_only"


def mend(table, letter, **fields):
    return table.do(HOST, "correct_family", family=family(letter), reason="-", **fields)


def test_a_family_moved_to_another_player_takes_its_six_cards_from_that_hand_and_back():
    table = Table(hand=7)
    table.lay(1, "A")
    mend(table, "A", owner=2)
    assert table.counts == ([7, 7, 1], 21)
    mend(table, "A", owner=1)
    assert table.counts == ([7, 1, 7], 21)


def test_whoever_was_out_for_laying_anothers_family_is_back_and_a_leavers_cards_join_the_pile():
    table = Table(players=7)
    table.lay(1, "A")
    mend(table, "A", owner=2)
    assert (table.counts, table.state.out) == (([6, 6, 0, 6, 6, 6, 6], 0), (2,))
    table.do(2, "retire")
    mend(table, "A", owner=3)
    assert table.counts == ([6, 6, 0, 0, 6, 6, 6], 6)


def test_hands_that_were_recounted_since_or_are_played_out_stay_as_they_are():
    table = Table(hand=7)
    table.lay(1, "A")
    table.recount(None, 8, 6)
    mend(table, "A", owner=2)
    assert table.counts == ([7, 8, 6], 15)
    table = Table(count=5)
    table.recount(18, 6, 6)
    table.lay(1, "B")
    table.lay(2, "D")
    mend(table, "A", owner=2)
    assert (table.counts, table.table.winners) == (([0, 0, 0], 0), (2,))


def test_a_forgotten_family_takes_its_place_in_time_and_settles_the_tie():
    table = scored(1, 2, 1, 0)
    mend(table, "E", owner=2, before=family("A"))
    assert (table.view("tv").play.laid, table.table.winners) == ([5, 1, 2, 3, 4], (2,))
    mend(table, "E", owner=2, before=None)
    assert (table.view("tv").play.laid, table.table.winners) == ([1, 2, 3, 4, 5], (1,))


def test_a_place_in_time_must_exist_and_be_another():
    table = scored(1, 2)
    for before, code in ((2, "family_unchanged"), (3, "family_not_laid"), (9, "no_such_family")):
        fields = {"family": 1, "owner": 1, "before": before, "reason": "-"}
        assert table.refusal(HOST, "correct_family", **fields) == code


def test_play_goes_on_when_the_last_family_proves_not_to_be_laid():
    table = scored(0, 2, 1, 1, 2)
    table.do(HOST, "correct_family", family=5, reason="too soon")
    assert table.table.status == "playing"
    assert table.do(1, "lay", family=5)[-1] == Ended((1,), "all_laid")


def test_a_family_laid_by_mistake_goes_back_into_the_hand():
    table = Table(players=7)
    table.lay(1, "A")
    assert table.state.out == (1,)
    table.do(HOST, "correct_family", family=1, reason="a slip")
    assert (table.counts, table.state.out, table.state.laid) == (([6] * 7, 0), (), ())
    table.do(HOST, "correct_family", family=1, owner=2, reason="forgotten")
    assert table.state.owners == {1: 2}


def test_corrected_counts_let_a_refused_move_through_and_must_add_up():
    table = Table(hand=5)
    assert table.refusal(1, "lay", family=1) == "hand_too_small"
    assert table.refusal(HOST, "correct_counts", hands=[40], reason="-") == "too_many_cards"
    assert table.refusal(HOST, "correct_counts", hands=[5, 5, 5, 1], reason="-") == "unknown_seat"
    assert table.refusal(HOST, "correct_counts", hands=[], reason="-") == "field_invalid"
    table.recount(None, 7)
    table.lay(1, "A")
    assert table.counts == ([5, 1, 5], 25)


def test_a_draw_is_no_longer_awaited_once_the_pile_proves_empty():
    table = Table()
    table.ask(1, "A1")
    table.answer(False)
    table.recount(14, 14, 14)
    assert table.awaited == ("ask", 1)


def test_a_skipped_turn_drops_its_ask():
    table = Table()
    table.ask(2, "A1")
    table.skip()
    assert (table.counts, table.awaited) == (([6, 6, 6], 24), ("ask", 1))


def test_a_leavers_cards_go_into_the_pile_and_bring_back_those_who_were_out():
    table = Table(players=7, open_book=True)
    table.lay(1, "B")
    table.gets(2, "A1")
    table.ask(3, "A2")
    table.do(0, "retire")
    assert (table.counts, table.awaited) == (([0, 1, 5, 6, 6, 6, 6], 6), ("ask", 1))
    assert table.view("tv").play.known == {}


def test_when_the_player_asked_leaves_the_asker_asks_another():
    table = Table()
    table.ask(1, "A1")
    table.do(1, "retire")
    assert (table.awaited, [ask["target"] for ask in table.offered(0, "ask")]) == (("ask", 0), [2])


def test_a_leaver_cannot_win_and_the_game_ends_with_one_player_left():
    table = scored(0, 0, 1)
    table.do(0, "retire")
    assert table.do(2, "retire")[-1] == Ended((1,), "last_standing")
