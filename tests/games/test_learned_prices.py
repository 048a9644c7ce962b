"""What a game's prices change in the saved edition, which its owner may have edited meanwhile."""

import pytest
from msgspec.structs import replace

from tests.support.other_boards import masjid_board, ovid_board

MASJID, OVID = masjid_board(), ovid_board("SaaFiGbbIiTMb")
PLACE, VISIT = 1, 7
boards = pytest.mark.parametrize("old", [MASJID, OVID], ids=["al-masjid", "monovide"])


def with_squares_swapped(edition, one, other):
    squares = list(edition.squares)
    squares[one], squares[other] = squares[other], squares[one]
    return replace(edition, squares=tuple(squares))


@boards
def test_a_price_goes_in_and_an_undo_takes_it_out_beside_the_owners_changes(old):
    new, saved = old.with_figures(PLACE, 140, 20), old.with_figures(2, 60, 5)
    learned = saved.repriced(old, new)
    assert learned == new.with_figures(2, 60, 5)
    assert learned.repriced(new, old) == saved


@boards
def test_a_figure_that_the_owner_has_entered_stays(old):
    saved, new = old.with_figures(PLACE, 99, None), old.with_figures(PLACE, 140, 20)
    learned = saved.repriced(old, new)
    assert learned.figures(PLACE) == {"price": 99, "rent": 20}
    assert learned.repriced(new, old) == saved


@boards
def test_a_price_follows_a_square_that_the_owner_has_moved(old):
    saved = with_squares_swapped(old, PLACE, 2)
    assert saved.repriced(old, old.with_figures(PLACE, 140, 20)) == saved.with_figures(2, 140, 20)


@boards
def test_a_square_that_the_owner_has_renamed_learns_nothing(old):
    start, place, *rest = old.squares
    saved = replace(old, squares=(start, replace(place, name="Ailleurs"), *rest))
    assert saved.repriced(old, old.with_figures(PLACE, 140, 20)) == saved


def test_a_visit_learns_its_cost_unless_it_is_no_visit_any_more():
    new = MASJID.with_figures(VISIT, 50, None)
    assert MASJID.repriced(MASJID, new).figures(VISIT) == {"price": 50}
    squares = tuple(replace(s, kind="foi") if s.kind == "visit" else s for s in MASJID.squares)
    saved = replace(MASJID, squares=squares)
    assert saved.repriced(MASJID, new) == saved
