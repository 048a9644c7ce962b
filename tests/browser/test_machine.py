"""From the home page: back up, restore another computer's games, go back, and quit."""

import pytest
from playwright.sync_api import expect

from tests.run import ROOT
from tests.support.api import Api
from tests.support.browser import PHONE, barriers, follow, look, tap
from tests.support.server import Server


@pytest.fixture
def server(tmp_path):
    """A restore starts the server's own command again, which a fork does not have."""
    with Server(tmp_path / "data") as server:
        yield server


@pytest.mark.slow
def test_the_owner_backs_up_restores_and_quits_without_signing_in_again(server, devices):
    table = Api(server.call).open()
    laptop = devices.laptop()
    look(laptop, "machine-home")
    follow(laptop.get_by_role("link", name="Sauvegarder ou quitter"))
    expect(laptop.locator("code").first).to_have_text(str(server.data))
    with laptop.expect_download() as backup:
        laptop.get_by_role("link", name="Sauvegarder").click()
    assert backup.value.path().read_bytes().startswith(b"SQLite format 3")

    laptop.locator("input[data-most]").set_input_files(ROOT / "README.md")
    tap(laptop, "Restaurer", "#restore")
    expect(laptop.locator("#restore .problem")).to_contain_text("n’est pas une sauvegarde")
    expect(laptop.locator("#restore .primary")).to_be_hidden()
    look(laptop, "machine-refused")
    tap(laptop, "Annuler", "#restore")

    laptop.locator("input[data-most]").set_input_files(ROOT / "tests/format1/tablee.sqlite")
    tap(laptop, "Restaurer", "#restore")
    expect(laptop.locator("#restored")).to_be_visible(timeout=60_000)
    assert table.get().status == 404
    look(laptop, "machine-restored", whole=True)
    assert barriers(laptop) == []
    laptop.set_viewport_size(PHONE)
    laptop.emulate_media(color_scheme="dark")
    look(laptop, "machine-phone", whole=True)

    follow(laptop.get_by_role("link", name="Accueil").last)
    look(laptop, "machine-home-phone")
    follow(laptop.get_by_role("link", name="Sauvegarder ou quitter"))
    laptop.locator(".backup", has_text="Mise de côté").get_by_text("Restaurer").click()
    expect(laptop.locator("#restore .chosen")).to_contain_text("· 1 partie")
    tap(laptop, "Restaurer", "#restore")
    expect(laptop.locator("#restored")).to_be_visible(timeout=60_000)
    assert table.pay(table.host, "bank", "pot", 1).status == 200

    tap(laptop, "Quitter")
    tap(laptop, "Quitter", "#quit")
    expect(laptop.locator("main")).to_contain_text("Tablée est arrêtée")
    look(laptop, "machine-stopped")
    assert server.process.wait(20) == 0
