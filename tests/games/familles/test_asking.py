import pytest

from tablee_events.familles import events as e
from tablee_projections.history import tell
from tablee_projections.moves import with_hindsight
from tablee_server.views.table import as_json
from tablee_server.views.translators import translator_for
from tests.support.familles import Table, card
from tests.support.rules import HOST


def test_a_card_that_is_held_is_given_and_the_asker_goes_on():
    table = Table()
    table.gets(2, "A1")
    assert (table.counts, table.awaited) == (([7, 6, 5], 24), ("ask", 0))


def test_by_option_the_turn_passes_after_a_card_is_given_but_not_after_a_lucky_draw():
    table = Table(ask_again=False)
    table.gets(2, "A1")
    assert table.awaited == ("ask", 1)
    table.misses(2, "B1", lucky=True)
    assert table.awaited == ("ask", 1)


def test_with_no_pile_the_asker_goes_on_whatever_the_option_so_that_the_game_ends():
    table = Table(count=5, ask_again=False)
    table.recount(15, 9, 6)
    for seat, letter in ((0, "B"), (0, "C"), (1, "D"), (2, "E")):
        table.lay(seat, letter)
    assert table.counts == ([3, 3, 0], 0)
    table.gets(1, "A4", "A5", "A6")
    assert (table.finished, table.state.scores) == (True, {0: 3, 1: 1, 2: 1})


def test_after_a_miss_the_asker_draws_and_the_turn_passes_to_the_left():
    table = Table()
    table.ask(2, "A1")
    table.answer(False)
    assert (table.counts, table.awaited) == (([6, 6, 6], 24), ("luck", 0))
    table.do(0, "draw", lucky=False)
    assert (table.counts, table.awaited) == (([7, 6, 6], 23), ("ask", 1))


def test_bonne_pioche_lets_the_asker_ask_again():
    table = Table()
    table.misses(1, "A1", lucky=True)
    assert (table.counts, table.awaited) == (([7, 6, 6], 23), ("ask", 0))


def test_a_miss_with_no_pile_passes_the_turn():
    table = Table(players=7)
    table.ask(3, "A1")
    assert table.refusal(0, "report", outcome="lucky") == "empty_pile"
    table.answer(False)
    assert (table.counts, table.awaited) == (([6] * 7, 0), ("ask", 1))
    assert table.refusal(0, "draw", lucky=False) == "empty_pile"


@pytest.mark.parametrize("players", [3, 7])
@pytest.mark.parametrize("outcome", ["given", "missed"])
def test_the_asker_may_report_in_one_move_what_answer_and_draw_say_in_two(players, outcome):
    at_once, in_turn = Table(players), Table(players)
    at_once.ask(1, "A1")
    at_once.do(0, "report", outcome=outcome)
    (in_turn.gets if outcome == "given" else in_turn.misses)(1, "A1")
    assert at_once.state == in_turn.state


def test_when_both_enter_the_outcome_it_counts_once():
    table = Table()
    table.ask(1, "A1")
    (answer,) = (one for one in table.offered(1, "answer") if one["has"])
    table.do(0, "report", outcome="lucky")
    assert table.refusal(1, "answer", has=True, prompt=answer["prompt"]) == "already_answered"
    assert (table.counts, table.awaited) == (([7, 6, 6], 23), ("ask", 0))


def test_a_lost_card_may_be_asked_back_at_once():
    table = Table()
    table.gets(1, "A1")
    table.misses(2, "A2")
    table.gets(0, "A1")
    assert table.state.seen.places == {card("A1"): 1}


def test_each_step_is_for_one_player_at_one_moment():
    table = Table()
    assert table.refusal(1, "ask", target=0, card=1) == "not_your_turn"
    assert table.refusal(1, "answer", has=True) == "awaiting_ask"
    assert table.refusal(0, "draw", lucky=True) == "awaiting_ask"
    table.ask(1, "A1")
    assert [table.refusal(seat, "answer", has=True) for seat in (0, 2)] == ["awaiting_reply"] * 2
    assert table.refusal(2, "report", outcome="given") == "not_your_turn"
    assert table.refusal(0, "ask", target=2, card=1) == "awaiting_reply"
    table.answer(False)
    assert table.refusal(1, "draw", lucky=False) == "not_your_turn"


def test_the_host_answers_for_whoever_is_awaited_without_naming_them():
    table = Table()
    table.do(HOST, "ask", target=2, card=1)
    assert table.do(HOST, "answer", has=True)[0] == e.Given(2, 0, 1)


def test_one_asks_another_player_who_has_cards_for_a_card_still_in_play():
    table = Table()
    table.lay(2, "B")
    assert table.refusal(0, "ask", target=0, card=card("A1")) == "ask_another"
    assert table.refusal(0, "ask", target=5, card=card("A1")) == "unknown_seat"
    assert table.refusal(0, "ask", target=2, card=card("A1")) == "empty_hand"
    assert table.refusal(0, "ask", target=1, card=card("B1")) == "family_laid"
    assert table.refusal(0, "ask", target=1, card=card("H1")) == "no_such_card"
    assert table.refusal(0, "ask", target=1, card=9999) == "no_such_card"


def test_what_contradicts_an_earlier_move_is_recorded_not_refused():
    table = Table()
    table.gets(1, "A1")
    table.gets(2, "A1")
    table.misses(1, "B1")
    table.lay(0, "B")
    assert table.counts == ([3, 5, 5], 23)


def story(table):
    say = translator_for("en", table.table)
    told = (tell(move, table.state) for move in with_hindsight(table.entries))
    return " ".join(say(phrase.key, **phrase.values) for one in told for phrase in one.phrases)


def test_while_the_game_runs_only_the_last_ask_is_shown():
    table = Table()
    table.gets(1, "A1")
    table.misses(1, "A2", lucky=True)
    table.misses(1, "A3")
    assert [name in story(table) for name in ("Horus", "Rê", "Isis")] == [False, False, True]
    view = table.view(HOST)
    assert (view.play.known, view.play.last_ask.card) == ({}, card("A3"))
    assert as_json(view).count(b"Horus") == as_json(Table().view(HOST)).count(b"Horus")
    table.do(HOST, "end")
    assert "Léa asks Sam for Horus (Dieux égyptiens)." in story(table)


def test_for_young_children_the_screens_remember():
    table = Table(open_book=True)
    table.gets(1, "A1")
    table.misses(1, "A2", lucky=True)
    table.misses(1, "A3")
    table.gets(0, "A2")
    assert table.view("tv").play.known == {card("A1"): 0, card("A2"): 1}
    assert "Horus" in story(table)
