"""From where cards lie to a tree, with no picture involved."""

import cmath
from math import radians

import pytest

from tablee_printables.wama.codes import Code
from tablee_printables.wama.layout import LAYOUT
from tablee_server.games.wama.photo.growing import Spot
from tablee_server.games.wama.photo.sorting import subject
from tablee_server.games.wama.photo.tabletop import Pose
from tests.support.scenes import scene
from tests.support.tabletop import WAYS, Laid, family_ties, lay, shaped

EDITION = LAYOUT.ours()
(A, B, C, D, E, F), (SINGLE,), (V, W, X, Y) = shaped(double=6, single=1, closing=4)


def spot(laid, turn=0):
    pose = Pose(laid.at * cmath.rect(1, radians(turn)), cmath.rect(1, radians(laid.turn + turn)))
    if laid.hidden:
        return Spot(pose)
    card = EDITION.ancestor.get(laid.card)
    return Spot(pose, Code(EDITION.code, laid.card), card.shape if card else "double")


def grown(laid, around=(), turn=0):
    """The tree and its doubtful places, with the camera aimed at `laid`."""
    spots = [spot(one, turn) for one in (*laid, *around) if one.card not in EDITION.secret]
    aim = sum(spot(one, turn).pose.middle for one in laid) / len(laid)
    roots = [one for one in spots if one.code and one.code.card in EDITION.descendant]
    growth = subject(roots, [one for one in spots if one not in roots], aim)
    if growth is None:
        return None
    cards = {place: one.code and one.code.card for place, one in growth.tree.spots.items()}
    return cards, growth.doubtful


def moved(laid, by):
    return [one._replace(at=one.at + by) for one in laid]


@pytest.mark.parametrize("way", WAYS)
def test_trees_are_rebuilt_however_they_are_laid_and_whatever_lies_around(way):
    for seed in range(1800 + WAYS.index(way), 1920, len(WAYS)):
        one = scene(seed)
        cards, _ = grown(one.laid, one.around, turn=one.shot.roll)
        assert family_ties(cards) == family_ties(one.tree), seed


def test_a_tidy_tree_keeps_its_sides_and_raises_no_doubt():
    tree = {1: 91, 2: A, 3: SINGLE, 5: B, 6: V, 11: W}
    assert grown(lay(tree)) == (tree, set())


def test_a_lone_descendant_is_a_tree():
    assert grown([Laid(91, 0)]) == ({1: 91}, set())


def test_a_card_midway_between_two_forks_is_doubtful():
    cards, doubtful = grown([*lay({1: 91, 2: A, 3: B}, "rows"), Laid(V, -178j)])
    assert [cards[place] for place in doubtful] == [V]


def test_a_card_midway_between_a_fork_and_a_crown_belongs_to_the_fork():
    laid = [*lay({1: 91, 2: W, 3: B}, "rows"), Laid(V, -178j)]
    assert grown(laid) == ({1: 91, 2: W, 3: B, 6: V}, set())


def test_nothing_grows_on_a_closing_card_nor_above_the_fourth_level():
    tree = {1: 91, 2: V, 3: A, 7: B, 15: C}
    laid = lay(tree, "pyramid")
    extra = [Laid(W, laid[1].at - 89j), Laid(X, laid[-1].at - 89j)]
    assert grown(laid, extra)[0] == tree


def test_the_parent_of_an_unread_card_takes_the_place_that_any_shape_has():
    laid = lay({1: 91, 3: A, 7: V})
    laid[1] = laid[1]._replace(hidden=True)
    assert grown(laid)[0] == {1: 91, 3: None, 6: V}


def test_a_card_that_is_not_seen_at_all_is_supposed_under_its_parents():
    laid = lay({1: 91, 2: V, 3: A, 6: W, 7: X})
    del laid[2]
    assert grown(laid) == ({1: 91, 2: V, 3: None, 6: W, 7: X}, {6, 7})


def test_a_tree_without_its_descendant_is_not_taken_for_the_neighbours():
    laid = lay({1: 91, 2: A, 3: B, 4: V, 5: W, 6: X})[1:]
    cards, _ = grown(laid, moved(lay({1: 92, 2: C}), 330))
    assert cards == {1: None, 2: A, 3: B, 4: V, 5: W, 6: X}


def test_a_free_place_does_not_reach_into_a_neighbours_tree_whose_descendant_is_out_of_sight():
    tree = {1: 91, 2: A, 4: V}
    theirs = moved(lay({1: 92, 2: C, 3: D, 4: E, 5: F})[1:], 290)
    assert grown(lay(tree), theirs)[0] == tree


def test_a_card_that_two_trees_could_take_goes_to_the_one_it_fits_and_is_marked():
    tree = {1: 91, 2: V, 3: A, 6: W, 7: X}
    theirs = moved(lay({1: 92, 3: C}), 170)
    assert grown(lay(tree), theirs) == (tree, {3})


def test_two_trees_that_share_the_middle_of_the_picture_are_not_chosen_between():
    one, other = {1: 91, 2: A, 3: B, 4: V}, {1: 92, 2: C, 3: D, 7: W, 6: Y}
    assert grown([*lay(one), *moved(lay(other), 420)]) is None
