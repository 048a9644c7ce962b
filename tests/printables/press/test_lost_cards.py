"""Naming the cards to print again."""

import io

import pytest
from PIL import Image

from tablee_printables.orders import Order
from tablee_printables.press.options import Options
from tablee_printables.press.unprintable import Unprintable
from tablee_server.registry import BOXES, LAYOUTS
from tests.support.records import without_workers


def planned(game, cards):
    plan = Order(BOXES[game], LAYOUTS[game].ours(), Options(cards=cards)).plan()
    return [(s.part.name, p.label or p.number) for s in plan.sections for p in s.part.pieces]


def test_a_card_is_named_with_its_deck():
    assert planned("al-masjid", "foi:7") == [("foi", 7)]
    assert planned("al-masjid", "DESTIN:2-3; deeds:7") == [
        ("deeds", "Madyan"),
        ("destin", 2),
        ("destin", 3),
    ]


def test_a_playing_card_is_named_by_its_code_and_printed_once():
    assert planned("rummy", "7h, decks:10D, JK") == [
        ("decks", label) for label in ("7 ♥", "10 ♦", "Joker")
    ]


@pytest.mark.parametrize("cards", ["foi:16", "dice:1", "7H"])
def test_a_card_that_does_not_exist_is_named(cards):
    with pytest.raises(Unprintable) as refused:
        planned("al-masjid", cards)
    assert (refused.value.code, refused.value.values) == ("print_card", {"number": cards})


def test_a_deck_is_pictured_in_strips(site):
    browser = without_workers(site).browser()
    last = browser.get("/api/v1/print/al-masjid/deeds/1.jpg")
    assert Image.open(io.BytesIO(last.data)).width == pytest.approx(6 * 252, abs=1)
    for path in ("al-masjid/deeds/2", "al-masjid/board/0", "monovide/answers/0"):
        assert browser.get(f"/api/v1/print/{path}.jpg").status_code == 404
