import pytest

from tests.support.rules import HOST
from tests.support.wama import FINISHED, Table, card

DOUBLE, SINGLE, CLOSING = card("double"), card("single"), card("closing")


def totals(table):
    return [player.score.total for player in table.view(HOST).play.players]


def test_the_sheet_waits_for_every_tree_then_asks_who_finished_first():
    table = Table(2, log="scores")
    table.do(0, "enter_tree", cards=table.layout(0, FINISHED), secret=97)
    assert table.refusal(0, "finish") == "wama_not_entered"
    table.do(HOST, "enter_tree", seat=1, cards=table.layout(1, "DD"))
    assert [offer.get("first") for offer in table.offered(1, "finish")] == [0, None]
    assert table.refusal(1, "finish", first=1) == "wama_unfinished"
    before = totals(table)
    table.do(1, "finish", first=0)
    assert (totals(table), table.table.winners) == ([before[0] + 5, before[1]], (0,))
    table.correct("first")
    assert totals(table) == before


@pytest.mark.parametrize(
    ("cards", "secret", "code"),
    [
        ([], None, "wama_no_descendant"),
        ([None, DOUBLE], None, "wama_no_descendant"),
        ([DOUBLE], None, "wama_not_descendant"),
        ([91, 93], None, "wama_not_ancestor"),
        ([91, DOUBLE, DOUBLE], None, "wama_twice"),
        ([91, DOUBLE, None, None, None, SINGLE], None, "wama_floating"),
        ([91, SINGLE, None, None, DOUBLE], None, "wama_no_fork"),
        ([91, CLOSING, None, DOUBLE], None, "wama_no_fork"),
        ([92], None, "wama_claimed"),
        ([91, 90], None, "wama_claimed"),
        ([91], 98, "wama_claimed"),
        ([91], 93, "wama_not_secret"),
    ],
)
def test_a_tree_that_cannot_be_is_refused_with_its_cause(cards, secret, code):
    table = Table(2, log="scores")
    table.do(1, "enter_tree", cards=[92, 90], secret=98)
    assert table.refusal(0, "enter_tree", cards=cards, secret=secret) == code


def test_a_tree_entered_again_replaces_the_first_and_frees_its_cards():
    table = Table(2, log="scores")
    table.do(0, "enter_tree", cards=[91, 1, 2], secret=97)
    table.do(0, "enter_tree", cards=[91, 1])
    table.do(1, "enter_tree", cards=[92, 2], secret=97)
    assert table.state.owners == {91: 0, 1: 0, 92: 1, 2: 1, 97: 1}


def test_a_tree_mended_after_the_end_loses_a_bonus_that_it_no_longer_earns():
    table = Table(2, log="scores")
    table.do(0, "enter_tree", cards=table.layout(0, FINISHED))
    table.do(1, "enter_tree", cards=[92, 90])
    table.do(0, "finish", first=0)
    table.correct("tree", seat=0, cards=[91])
    assert (table.table.status, totals(table)[0], table.table.winners) == ("finished", 0, (1,))


def finished(*shapes, first):
    table = Table(len(shapes), log="scores")
    for seat, shape in enumerate(shapes):
        table.do(seat, "enter_tree", cards=table.layout(seat, shape))
    table.do(0, "finish", first=first)
    return table


@pytest.mark.parametrize(
    ("shapes", "heir"),
    [((FINISHED, "D"), None), ((FINISHED, FINISHED), 1), ((FINISHED, FINISHED, FINISHED), None)],
)
def test_a_tree_corrected_to_unfinished_and_back_regains_its_bonus(shapes, heir):
    table = finished(*shapes, first=0)
    before, cards = totals(table), [table.state.trees[0].get(place) for place in range(1, 13)]
    table.correct("tree", seat=0, cards=cards[:-1])
    assert table.state.first == heir
    table.correct("tree", seat=0, cards=cards)
    assert (table.state.first, totals(table)) == (0, before)


def test_the_only_tree_that_proves_finished_gets_the_bonus_unless_it_was_passed_over():
    table = finished("D", "D", first=None)
    table.plant(1, FINISHED)
    assert table.state.first == 1
    table.correct("first")
    table.plant(0, "DD")
    assert table.state.first is None


def test_a_correction_of_points_changes_only_what_it_names():
    table = Table(2, cards="box")
    table.do(0, "enter_points", cards=[9, 9], descendant=5, secret=8)
    table.do(1, "enter_points", subtotal=25)
    table.do(0, "finish")
    table.correct("points", seat=0, secret=None)
    assert (totals(table), table.state.counts[0].cards) == ([23, 25], (9, 9))
    table.correct("points", seat=0, secret=8)
    table.correct("points", seat=0, subtotal=19)
    assert (totals(table), table.table.winners) == ([32, 25], (0,))
    assert table.state.counts[0].cards == ()


def test_with_the_published_box_points_are_tapped_or_typed_and_objectives_ticked():
    table = Table(3, cards="box")
    table.do(0, "enter_points", cards=[3, 1, 4], descendant=5)
    table.do(1, "enter_points", subtotal=11, descendant=3, secret=6)
    assert table.refusal(2, "enter_points") == "wama_no_points"
    assert table.refusal(2, "enter_points", cards=[1, 2], subtotal=4) == "wama_other_sum"
    table.do(2, "enter_points", subtotal=0)
    table.do(2, "finish", first=0)
    assert (totals(table), table.table.winners) == ([18, 20, 0], (1,))
    table.correct("points", seat=0, subtotal=10, descendant=5)
    assert (totals(table), table.table.winners) == ([20, 20, 0], (0, 1))


def test_each_kind_of_table_says_what_it_takes_instead():
    assert Table().refusal(0, "enter_tree", cards=[91]) == "wama_follows"
    assert Table(log="scores").refusal(0, "draw") == "wama_scores_only"
    assert Table(log="scores").refusal(0, "enter_points", subtotal=1) == "wama_edition_cards"
    assert Table(cards="box").refusal(0, "enter_tree", cards=[91]) == "wama_box_cards"
