"""The main screens, for people with a screen reader, a keyboard, or a poor connection."""

import pytest
from playwright.sync_api import expect

from tablee_server.registry import RULEBOOKS
from tests.support.api import Api
from tests.support.browser import PHONE, TV, barriers, settled

WEIGHT = """() => ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
    .reduce((sum, entry) => sum + entry.transferSize, 0)"""


def test_the_way_in_has_no_barrier(server, devices):
    table, laptop = Api(server.call).open("monovide", start=False), devices.laptop()
    found = barriers(laptop) + barriers(devices.new(server.link(table), color_scheme="dark"))
    laptop.goto(server.link(table))
    assert found + barriers(laptop) == []


@pytest.mark.parametrize("game", RULEBOOKS)
def test_a_game_has_no_barrier_and_a_phones_first_page_is_light(server, devices, game):
    table = Api(server.call).open(game)
    phone = devices.holding(table.tokens[table.view()["turn"] or 0], server.link(table))
    phone.evaluate("document.fonts.ready.then(() => true)")
    weight = phone.evaluate(WEIGHT)
    print(f"{game}: {weight / 1000:.0f} KB")
    assert 50_000 < weight < 250_000
    found = barriers(phone)
    phone.emulate_media(color_scheme="dark")
    found += barriers(phone)
    phone.emulate_media(color_scheme="light")
    phone.set_viewport_size(TV)
    phone.goto(f"{server.link(table)}/screen")
    assert found + barriers(phone) == []


def test_a_barrier_would_be_found(devices):
    page = devices.new("about:blank")
    page.set_content("<html lang=fr><title>Essai</title><button></button>")
    assert [name for name, *_ in barriers(page)] == ["button-name"]


def tab_to(page, selector):
    for _ in range(60):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"the keyboard never reached {selector}")


def test_a_keyboard_alone_joins_pays_and_takes_the_payment_back(server, devices):
    table = Api(server.call).open(names=("Léa",), start=False)
    page = devices.new(server.link(table), PHONE)
    tab_to(page, "#join [name=name]")
    page.keyboard.type("Sam\n")
    expect(page.locator(".bar .person")).to_contain_text("Sam")
    table.do(table.host, "start")
    expect(page.locator("#purse")).to_be_visible()
    settled(page)
    tab_to(page, "#tile-pot .tile")
    page.keyboard.press("Enter")
    tab_to(page, "#payment [name=amount]")
    page.keyboard.type("75\n")
    expect(page.locator("#tile-pot")).to_contain_text("75")
    settled(page)
    tab_to(page, "#undo")
    page.keyboard.press("Space")
    expect(page.locator("#tile-pot")).not_to_contain_text("75")


def test_in_a_secure_context_the_screen_stays_on_until_the_game_ends(server, devices):
    table, phone = Api(server.call).open(), devices.new("about:blank")
    phone.add_init_script(
        """window.held = 0;
        if (navigator.wakeLock) navigator.wakeLock.request = async () => {
          held += 1;
          return { release: () => held -= 1 };
        }"""
    )
    url = server.link(table, "localhost")
    phone.context.add_cookies([{"name": "tablee_device", "value": table.tokens[0], "url": url}])
    phone.goto(url)
    assert phone.evaluate("held") == 1
    table.do(table.host, "end")
    expect(phone.locator("#finished")).to_be_visible()
    assert phone.evaluate("held") == 0
