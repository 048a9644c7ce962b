"""The print shop, on a laptop and on a phone."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.support.browser import follow, look, tap
from tests.support.pdf import Printed, printed


def wait_for_previews(page):
    expect(page.locator(".sample img:not([src])")).to_have_count(0, timeout=90_000)
    page.locator(".sample img").evaluate_all("all => Promise.all(all.map((one) => one.decode()))")


def wait_for_cards(page):
    strip = page.locator(".deck[open] [data-strip]").first
    expect(strip.locator("image:not([href])")).to_have_count(0, timeout=90_000)


@pytest.mark.slow
def test_a_lost_card_is_replaced_from_the_shop(devices):
    laptop = devices.laptop()
    follow(laptop.get_by_role("link", name="Imprimer un jeu"))
    wait_for_previews(laptop)
    look(laptop, "shop-laptop")
    tap(laptop, "Agrandir : Actes")
    expect(laptop.locator("#close-up img")).to_have_count(2)
    look(laptop, "shop-close-up")
    laptop.keyboard.press("Escape")

    phone = devices.new(laptop.url)
    wait_for_previews(phone)
    look(phone, "shop-phone", whole=True)
    tap(phone, "Rien")
    expect(phone.locator("#total")).to_contain_text("choisissez au moins un élément")
    phone.get_by_role("checkbox", name="Cartes FOI").check()
    expect(phone.locator("#total b")).to_have_text("2 feuilles")
    phone.get_by_role("checkbox", name="Plateau").check()
    phone.get_by_text("Remplacer une carte perdue").click()
    phone.locator("#lost").get_by_text("Cartes FOI").click()
    phone.locator(".deck[open]").get_by_role("checkbox", name="n° 7").check()
    wait_for_cards(phone)
    expect(phone.locator("#total b")).to_have_text("1 feuille")
    look(phone, "shop-phone-options")
    with phone.expect_download(timeout=90_000) as download:
        tap(phone, "Télécharger le PDF")
    assert download.value.suggested_filename == "al-masjid.pdf"
    front, _back = Printed(download.value.path().read_bytes()).pages
    assert [card.number for card in front.cards] == [7]


@pytest.mark.slow
def test_a_lost_playing_card_is_picked_from_its_picture(devices):
    laptop = devices.laptop()
    laptop.route("**/rummy/*.jpg?*", lambda route: route.abort())
    laptop.goto(urljoin(laptop.url, "/print/rummy"))
    whole = laptop.locator("#total b").inner_text()
    laptop.get_by_text("Remplacer une carte perdue").click()
    laptop.locator(".deck summary").last.click()
    expect(laptop.locator(".deck[open] .lost-card")).to_have_count(53)
    wait_for_cards(laptop)
    laptop.locator(".lost-card", has_text="7 ♥").click()
    expect(laptop.locator("#total")).to_contain_text("1 carte à remplacer")
    look(laptop, "shop-lost-cards")
    laptop.reload()
    expect(laptop.get_by_role("checkbox", name="7 ♥")).to_be_checked()
    with laptop.expect_download(timeout=90_000) as download:
        tap(laptop, "Télécharger le PDF")
    front, _back = Printed(download.value.path().read_bytes()).pages
    assert front.picture(2) == printed("rummy", cards="7H").pages[0].picture(2)
    tap(laptop, "Revenir au jeu entier")
    expect(laptop.locator("#total b")).to_have_text(whole)
