"""Printing some families, as a teacher would."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_print_shop import wait_for_previews
from tests.support.browser import look, tap
from tests.support.pdf import Printed


@pytest.mark.slow
def test_a_domain_and_one_more_family_are_printed_from_the_shop(devices, server):
    phone = devices.new(f"http://salon.test:{server.port}/print/familles")
    wait_for_previews(phone)
    tap(phone, "Rien", ".choice")
    expect(phone.locator("#total")).to_contain_text("au moins un choix")
    tap(phone, "Tout", ".choice section:has-text('sciences')")
    phone.get_by_role("checkbox", name="Oiseaux").check()
    expect(phone.locator("#count-families")).to_contain_text("30 cartes")
    look(phone, "shop-families", whole=True)
    with phone.expect_download(timeout=90_000) as download:
        tap(phone, "Télécharger le PDF")
    fronts = Printed(download.value.path().read_bytes()).sections["Cartes des familles"][::2]
    assert [card.number for page in fronts for card in page.cards] == [
        *range(37, 43), *range(55, 79),
    ]  # fmt: skip
