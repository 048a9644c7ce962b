"""The print shop, on a laptop and on a phone."""

from playwright.sync_api import expect

from tests.support.browser import look, tap
from tests.support.pdf import Printed


def wait_for_previews(page):
    expect(page.locator(".sample img:not([src])")).to_have_count(0, timeout=90_000)
    page.locator(".sample img").evaluate_all("all => Promise.all(all.map((one) => one.decode()))")


def test_a_lost_card_is_replaced_from_the_shop(devices):
    laptop = devices.laptop()
    laptop.get_by_role("link", name="Imprimer un jeu").click()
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
    phone.locator("[name=cards]").fill("99")
    expect(phone.locator("#total")).to_contain_text("n’a de carte n° 99")
    phone.locator("[name=cards]").fill("7")
    expect(phone.locator("#total b")).to_have_text("1 feuille")
    look(phone, "shop-phone-options")
    with phone.expect_download(timeout=90_000) as download:
        tap(phone, "Télécharger le PDF")
    assert download.value.suggested_filename == "al-masjid.pdf"
    front, _back = Printed(download.value.path().read_bytes()).pages
    assert [card.number for card in front.cards] == [7]
