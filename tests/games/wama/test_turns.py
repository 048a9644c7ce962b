import pytest

from tablee_events.wama import events as e
from tests.support.rules import HOST
from tests.support.wama import Table, card, small_edition


def test_a_turn_may_place_then_draw_then_exchange():
    table = Table()
    table.place(2)
    assert (table.counts, table.awaited) == (([3, 4, 4], 76), ("action", 0))
    table.draw()
    assert table.do(0, "exchange", target=2) == [e.Exchanged(0, 2)]
    assert (table.counts, table.awaited) == (([4, 4, 4], 75), ("action", 1))


@pytest.mark.parametrize(
    ("actions", "hand"),
    [("place end_turn", 3), ("draw", 5), ("exchange", 4), ("place draw", 4),
     ("place exchange", 3), ("draw exchange", 5)],
)  # fmt: skip
def test_any_one_or_two_of_the_actions_make_a_turn(actions, hand):
    table = Table()
    fields = {"place": {"place": 2, "card": 1}, "exchange": {"target": 1}}
    for action in actions.split():
        table.do(0, action, **fields.get(action, {}))
    assert (table.state.hands[0], table.awaited) == (hand, ("action", 1))


def test_a_turn_needs_an_action():
    assert Table().refusal(0, "end_turn") == "wama_act_first"


def test_no_action_comes_twice_or_out_of_order():
    table = Table()
    table.place(2)
    assert table.refusal(0, "place", place=3, card=20) == "wama_one_card"
    table.draw()
    assert table.refusal(0, "draw") == "not_your_turn"
    table.draw()
    assert table.refusal(1, "place", place=2, card=20) == "not_your_turn"
    table.do(2, "exchange", target=0)
    assert table.refusal(2, "draw") == table.refusal(2, "exchange", target=1) == "not_your_turn"


def test_an_exchange_after_a_draw_comes_once_and_before_the_next_player_acts():
    table = Table()
    table.draw()
    table.do(0, "exchange", target=1)
    assert table.refusal(0, "exchange", target=2) == "not_your_turn"
    table.draw()
    table.place(2)
    assert table.refusal(1, "exchange", target=0) == "not_your_turn"


def test_an_exchange_is_with_an_opponent_and_both_need_a_card():
    table = Table()
    assert table.refusal(0, "exchange", target=0) == "wama_with_oneself"
    table.correct("hand", seat=1, count=0)
    assert table.refusal(0, "exchange", target=1) == "wama_empty_hand"
    assert [offer["target"] for offer in table.offered(0, "exchange")] == [2]
    table.correct("hand", seat=0, count=0)
    assert table.refusal(0, "exchange", target=2) == "wama_empty_hand"
    assert table.refusal(0, "place", place=2, card=1) == "wama_empty_hand"


def test_a_hand_has_no_limit():
    table = Table(2)
    for _ in range(40):
        table.draw()
    assert table.counts == ([24, 24], 40)


@pytest.mark.parametrize(
    ("shape", "free"), [("double", [3, 4, 5]), ("single", [3, 4]), ("closing", [3])]
)
def test_a_card_opens_as_many_places_as_it_has_branches(shape, free):
    table = Table()
    table.place(2, shape)
    assert table.state.tree(0).free == free


@pytest.mark.parametrize("shape", ["double", "single", "closing"])
def test_at_level_four_any_card_closes_its_branch(shape):
    table = Table()
    table.plant(0, "S. S")
    table.place(8, shape)
    assert table.state.tree(0).free == [3]


@pytest.mark.parametrize("place", [0, 1, 2, 5, 6, 9, 16])
def test_a_card_goes_on_a_free_place_only(place):
    table = Table()
    table.plant(0, "S. S... D")
    assert table.refusal(0, "place", place=place, card=90) == "wama_not_free"


def test_two_men_may_be_a_childs_parents():
    table = Table()
    table.correct("tree", seat=0, cards=[91, card("red man double")])
    table.place(3, "blue man double")
    assert [table.state.tree(0).cards[place].gender for place in (2, 3)] == ["man", "man"]


def test_a_card_that_lies_elsewhere_cannot_be_placed():
    table = Table()
    table.correct("tree", seat=1, cards=[92, 5])
    table.do(0, "turn_up", slot="left", card=6)
    refusals = [table.refusal(0, "place", place=2, card=n, sure=True) for n in (5, 6, 94, 103)]
    assert refusals == ["wama_claimed", "wama_face_up", *["wama_not_ancestor"] * 2]


@pytest.mark.parametrize(
    ("shapes", "place", "shape"),
    [("C", 3, "closing"), ("C", 3, "single"), ("DD CCC", 7, "closing")],
    ids=["closed", "six cards at most", "seven cards below level four"],
)
def test_a_card_after_which_the_tree_can_never_be_finished_is_allowed_after_a_warning(
    shapes, place, shape
):
    table = Table()
    table.plant(0, shapes)
    assert table.refusal(0, "place", place=place, card=table.unseen(shape)) == "wama_dead_end"
    table.place(place, shape, sure=True)
    assert (table.state.missing(0).hopeless, table.table.status) == (True, "playing")


def test_the_warning_is_given_once():
    table = Table()
    table.plant(0, "CS")
    assert e.Placed(0, 6, table.unseen("closing")) in table.place(6, "closing")


def test_a_face_up_card_is_replaced_from_the_pile_and_the_new_one_reported_now_or_later():
    table = Table()
    table.do(0, "turn_up", slot="left", card=12)
    assert table.refusal(0, "draw", source="left", replacement=12) == "wama_face_up"
    assert table.refusal(0, "draw", replacement=13) == "wama_no_replacement"
    assert e.Drew(0, "left", 12) in table.draw(source="left", replacement=13)
    assert (table.counts, table.state.face_up["left"]) == (([5, 4, 4], 75), 13)
    table.draw(source="left")
    assert (table.counts, table.state.face_up["left"]) == (([5, 5, 4], 74), None)
    table.do(1, "turn_up", slot="left", card=14)
    assert table.state.face_up["left"] == 14


def test_a_card_seen_going_to_another_hand_brings_a_warning_until_an_exchange_explains_it():
    table, double = Table(), card("double")
    table.do(0, "turn_up", slot="left", card=double)
    table.draw(source="left")
    assert table.refusal(1, "place", place=2, card=double) == "wama_held"
    table.do(1, "exchange", target=0)
    table.do(2, "exchange", target=1)
    table.draw()
    assert e.Placed(1, 2, double) in table.do(1, "place", place=2, card=double)


def test_once_the_pile_is_out_the_face_up_cards_are_taken_and_not_replaced():
    table = Table(2, small_edition(11))
    table.draw()
    assert table.refusal(1, "draw") == "wama_nothing_there"
    assert table.refusal(1, "draw", source="left", replacement=3) == "wama_no_replacement"
    assert e.SlotEmptied("left") in table.draw(source="left")
    assert table.refusal(0, "draw", source="left") == "wama_nothing_there"
    table.draw(source="right")
    assert (table.counts, table.offered(1, "draw")) == (([6, 5], 0), [])


def test_a_player_who_can_do_nothing_passes_and_a_turn_with_nothing_left_in_it_ends():
    table = Table(2, small_edition(10))
    table.correct("hand", seat=1, count=0)
    table.correct("hand", seat=0, count=8)
    table.correct("face_up", slot="left")
    table.correct("face_up", slot="right")
    table.correct("hand", seat=0, count=10)
    assert [event for event in table.place(2) if isinstance(event, e.Passed)] == [e.Passed(1)]
    assert table.state.prompt == e.ActionAwaited(0, placed=False)


def test_when_a_player_and_the_host_enter_the_same_draw_it_counts_once():
    table = Table()
    prompt = table.table.play.prompt
    table.draw(prompt=prompt)
    assert table.refusal(HOST, "draw", prompt=prompt) == "already_answered"


def test_the_host_skips_a_turn_and_a_player_who_leaves_is_passed_over():
    table = Table()
    table.do(HOST, "skip")
    table.do(1, "retire")
    assert (table.counts, table.awaited) == (([4, 4, 4], 76), ("action", 2))
    assert table.refusal(2, "exchange", target=1) == "not_playing"
