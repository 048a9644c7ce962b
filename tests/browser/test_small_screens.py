"""What a phone or an upright tablet has too little room for."""

import pytest
from playwright.sync_api import expect

from tests.support.api import Api
from tests.support.browser import LAPTOP, PHONE, TABLET, barriers, look, tap

LEGENDS = """() => [...document.querySelectorAll("#board .square")]
    .map((square) => getComputedStyle(square, "::after").content)
    .filter((content) => content !== "none")"""


@pytest.mark.parametrize("size", [PHONE, TABLET], ids=["phone", "tablet"])
def test_a_small_board_names_the_player_s_square_or_the_one_tapped(devices, server, size):
    table = Api(server.call).open("monovide")
    page = devices.holding(table.tokens[0], server.link(table))
    tap(page, "Plateau")
    page.set_viewport_size(size)
    expect(page.get_by_text("Touchez une case")).to_be_visible()
    assert page.evaluate(LEGENDS) == ['"INITIUM"']
    page.locator("#board .square", has_text="Etna").click()
    (legend,) = page.evaluate(LEGENDS)
    assert legend.startswith('"Etna · 1')
    look(page, f"board-legend-{size['width']}")
    assert barriers(page) == []


def test_beside_the_board_each_pair_of_dice_stays_on_its_button(devices, server):
    table = Api(server.call).open("al-masjid", start=False)
    table.do(table.host, "start", first=0)
    page = devices.holding(table.tokens[0], server.link(table))
    pair = page.get_by_role("button", name="2 et 3")
    for size in (TABLET, LAPTOP):
        page.set_viewport_size(size)
        button, die = pair.bounding_box(), pair.locator(".die").first.bounding_box()
        assert die["x"] > button["x"]
        assert die["width"] >= 18


def test_the_bank_s_keys_stay_where_they_are_while_a_sum_is_typed(devices, server):
    table = Api(server.call).open(names=("Abdoulaye-Maximilien", "Zoé"))
    phone = devices.holding(table.tokens[0], server.link(table))
    tap(phone, "Zoé", ".tiles")
    key = phone.locator("#paying").get_by_role("button", name="5", exact=True)
    key.hover()
    places = [key.bounding_box()]
    for _ in range(3):
        key.press("Enter")
        places.append(key.bounding_box())
    expect(phone.locator("#pay")).to_contain_text("555")
    assert len({round(place["y"]) for place in places}) == 1
