"""Backs, offsets, bleed, sets and chosen cards, measured in real PDFs."""

from itertools import combinations

import pytest
from PIL import ImageChops, ImageStat

from tablee_printables.al_masjid.layout import LAYOUT
from tablee_printables.press.art import Rect
from tests.support.pdf import holds, printed

DECKS = ("foi", "destin")
CORNERS = [(0, 0), (63, 0), (63, 88), (0, 88)]


def sheets(document):
    return zip(document.pages[::2], document.pages[1::2], strict=True)


@pytest.mark.parametrize(
    "options",
    [
        {"sides": "long"},
        {"sides": "short"},
        {"sides": "long", "paper": "letter", "bleed": True},
        {"sides": "short", "paper": "letter", "bleed": True},
    ],
    ids=str,
)
def test_each_back_lies_behind_its_front_the_same_way_up(options):
    seen = []
    for front, back in sheets(printed("al-masjid", parts=DECKS, **options)):
        width, height = front.size
        for face, reverse in zip(front.cards, back.cards, strict=True):
            for across, down in CORNERS:
                x, y = face.point(across, down)
                through = (width - x, y) if options["sides"] == "long" else (x, height - y)
                assert reverse.point(63 - across, down) == pytest.approx(through, abs=0.05)
            assert face.text.startswith(reverse.text)
            seen.append((reverse.text, face.number))
    assert seen == [(deck, n) for deck in ("FOI", "DESTIN") for n in range(1, 16)]


def test_an_offset_moves_the_backs_and_only_them():
    plain = printed("al-masjid", parts=DECKS, sides="long")
    moved = printed("al-masjid", parts=DECKS, sides="long", offset_x=3, offset_y=-1.5)
    for number, (before, after) in enumerate(zip(plain.pages, moved.pages, strict=True)):
        assert after.cuts == before.cuts
        for one, other in zip(before.cards, after.cards, strict=True):
            x, y = one.point(0, 0)
            expected = (x + 3, y - 1.5) if number % 2 else (x, y)
            assert other.point(0, 0) == pytest.approx(expected, abs=0.01)


def test_bleed_is_inked_three_millimetres_past_each_cut():
    page = printed("al-masjid", parts=DECKS, sides="long", paper="letter", bleed=True).pages[0]
    picture = page.picture(per_mm=4)
    for card in page.cards:
        assert sorted(card.size) == [69, 94]
        for corner in [(-2.5, -2.5), (65.5, -2.5), (65.5, 90.5), (-2.5, 90.5)]:
            x, y = card.point(*corner)
            assert sum(picture.getpixel((int(4 * x), int(4 * y)))) < 600
        for x, y in (card.point(*corner) for corner in CORNERS):
            assert pytest.approx(x, abs=0.02) in page.cuts[0]
            assert pytest.approx(y, abs=0.02) in page.cuts[1]


def test_a_fold_over_card_has_its_back_beside_it_and_nothing_behind():
    (page,) = printed("al-masjid", parts=DECKS[:1], cards="1-4", sides="fold").pages
    assert [card.number for card in page.cards] == [1, 2, 3, 4]
    assert all(sorted(card.size) == [88, 126] for card in page.cards)
    assert all(card.text.count("FOI") == 2 for card in page.cards)


def test_each_set_carries_its_own_letter():
    document = printed(
        "al-masjid", parts=DECKS[:1], cards="2, 15", sets=3, mark="d", sides="fronts"
    )
    assert list(document.sections) == ["Cartes FOI D", "Cartes FOI E", "Cartes FOI F"]
    for page, letter in zip(document.pages, "DEF", strict=True):
        assert [(card.number, card.text[-1]) for card in page.cards] == [(2, letter), (15, letter)]


def test_saving_ink_leaves_no_colour_and_still_tells_the_groups_apart():
    edition = LAYOUT.ours()
    one_of_each = {deed.colour: deed.number for deed in edition.deeds}
    numbers = ",".join(map(str, one_of_each.values()))
    (page,) = printed(
        "al-masjid", parts=("deeds",), cards=numbers, ink="saver", sides="fronts"
    ).pages
    picture = page.picture(per_mm=6)
    red, green, blue = picture.split()
    assert ImageChops.difference(red, blue).getextrema()[1] < 16
    assert ImageStat.Stat(green).mean[0] > 0.85 * 255
    photocopy = green.point(lambda grey: 255 * (grey > 128))
    badges = []
    for card in page.cards:
        x, y = (round(6 * length) for length in card.point(49.5, 7.3))
        badges.append(photocopy.crop((x, y, x + 37, y + 37)))
    for one, other in combinations(badges, 2):
        assert ImageStat.Stat(ImageChops.difference(one, other)).mean[0] > 25


def test_the_calibration_ruler_is_ten_centimetres():
    front, back = printed("al-masjid", parts=("calibration",), offset_x=2, language="en").pages
    ruler = front.picture(per_mm=10).convert("L").crop((0, 730, 2100, 735))
    left, _, right, _ = ruler.point(lambda grey: 255 * (grey < 200)).getbbox()
    assert (right - left) / 10 == pytest.approx(100, abs=0.3)
    assert "2mmtotherightand0mmdown" in back.text


@pytest.mark.parametrize("sides", ["long", "fronts"])
def test_the_booklet_reads_in_order_once_folded(sides):
    document = printed("monovide", parts=("answers",), sides=sides)
    halves = []
    for page in document.pages:
        spread = page.stamps[-1]
        for left in (0, 131):
            xs, ys = zip(spread.point(left, 0), spread.point(left + 131, 186), strict=True)
            half = Rect(min(xs), min(ys), max(xs), max(ys))
            halves.append("".join(one.character for one in page.letters if holds(half, one.rect)))
    # Two nested leaves: the outer one holds pages 8 and 1, then 2 and 7.
    cover, *inside, back = (
        [halves[n] for n in (1, 2, 5, 6, 7, 4, 3, 0)] if sides == "long" else halves
    )
    assert "MONOVIDE" in cover
    assert [int(page.partition("–")[0]) for page in inside] == [1, 14, 27, 40, 53, 66]
    assert back == ""


def test_the_guide_alone_is_that_of_the_whole_game_and_says_to_calibrate_first():
    (guide,) = printed("al-masjid", parts=("guide",), language="en").pages
    assert "175banknotes" in guide.text
    assert "calibrationpagealone(pages3and4)" in guide.text


def test_a_board_on_one_sheet_takes_its_bleed():
    (page,) = printed("al-masjid", parts=("board",), boards="sheet", bleed=True).pages
    left, right = sorted(page.cuts[0])
    assert right - left == pytest.approx(496, abs=0.05)
    assert sum(page.picture(per_mm=2).getpixel((int(2 * (left - 2)), 80))) < 600
