"""Getting phones onto the laptop's network, and back when it changes."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP, Devices, barriers, follow, look, scan, tap
from tests.support.namespaces import laptop_and_phone
from tests.support.server import COMMAND, Server


def test_the_wifi_is_typed_once_and_its_code_is_a_tap_from_the_lobby(devices):
    laptop = devices.open_table("Banque")
    lobby = laptop.url
    follow(laptop.locator("#wifi"))
    laptop.get_by_label("Nom du réseau").fill('Café <b>"A;B"')
    laptop.get_by_label("Mot de passe").fill("court")
    tap(laptop, "Afficher le code")
    expect(laptop.locator(".problem")).to_contain_text("de 8 à 63 caractères")
    look(laptop, "wifi-form")
    laptop.get_by_label("Mot de passe").fill("0123:45\\67,89 ")
    tap(laptop, "Afficher le code")
    expect(laptop.locator("h2")).to_contain_text('Café <b>"A;B"')
    assert scan(laptop) == r"WIFI:T:WPA;S:Café <b>\"A\;B\";P:0123\:45\\67\,89;;"
    assert barriers(laptop) == []
    look(laptop, "wifi-code")
    follow(laptop.locator("#onward"))
    assert scan(laptop) == lobby


@pytest.mark.slow
def test_the_address_changes_in_mid_game_and_the_code_leads_a_phone_back(chromium, tmp_path):
    with laptop_and_phone() as (computer, mobile):
        computer.move_to("192.168.1.20")
        mobile.move_to("192.168.1.30")
        # With `::`, this also shows that the server listens on the IPv4 addresses that it gives.
        server = Server(tmp_path / "data", "--host", "::", command=(*computer.prefix, *COMMAND))
        with (
            server,
            computer.browser(chromium.browser_type, tmp_path) as first,
            mobile.browser(chromium.browser_type, tmp_path) as second,
            closing(Devices(first, server)) as screens,
            closing(Devices(second, server)) as phones,
        ):
            laptop = screens.new(f"http://localhost:{server.port}/?key={server.key}", LAPTOP)
            expect(laptop.locator("#network")).to_contain_text("pare-feu")
            look(laptop, "network-home")
            laptop.locator(".box", has_text="Banque").click()
            laptop.wait_for_url("**/t/*")
            before = scan(laptop)
            tv = screens.new(f"{laptop.url}/screen", LAPTOP)
            screens.new(before).close()  # The laptop itself proves nothing about the firewall.
            expect(laptop.locator("#network")).to_contain_text("pare-feu")
            look(laptop, "network-untried")

            phones.new(before).close()
            expect(laptop.locator("#network")).to_contain_text("Un appareil est arrivé")
            look(laptop, "network-reached")
            for name in ("Léa", "Hugo"):
                phone = phones.join(before, name)
            laptop.locator("#start").click()
            expect(phone.locator("#game")).to_be_visible()
            laptop.evaluate("window.neverReloaded = true")

            computer.move_to("192.168.43.7")
            mobile.move_to("192.168.43.8")
            expect(laptop.locator("#address-changed")).to_contain_text("192.168.43.7")
            after = scan(laptop)
            assert after == before.replace("192.168.1.20", "192.168.43.7") != before
            expect(tv.locator(".invite")).to_contain_text("192.168.43.7")

            for name, context in zip(("Léa", "Hugo"), phones.contexts[1:], strict=True):
                (phone,) = context.pages
                phone.goto(after)
                tap(phone, name, "#claiming")
                expect(laptop.locator("[id^=knock-]")).to_contain_text(name)
                look(laptop, "network-changed")
                laptop.locator("[id^=knock-] .primary").click()
                expect(phone.locator(".bar .person")).to_contain_text(name)
            expect(laptop.locator("#address-changed")).to_have_count(0)
            assert laptop.evaluate("window.neverReloaded")
