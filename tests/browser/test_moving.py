"""From the owner's page: download everything, and add another computer's file."""

import pytest
from playwright.sync_api import expect

from tests.run import ROOT
from tests.support.browser import PHONE, barriers, follow, look, tap
from tests.support.moving import Mover, forged
from tests.support.records import without_workers


@pytest.mark.slow
def test_a_file_is_added_and_each_wrong_file_is_sent_the_right_way(server, devices, site):
    content = Mover.first(without_workers(site)).furnish().download()
    spoilt = forged(content, "classes/", lambda one: one["pupils"][0].update(given="x" * 41))
    laptop = devices.laptop()
    laptop.goto(laptop.url.partition("?")[0] + "machine")
    card = laptop.locator("#moving")

    def choose(chooser, content):
        chooser.set_input_files({"name": "a.tablee", "mimeType": "", "buffer": content})

    choose(card.locator("input"), (ROOT / "tests/format1/tablee.sqlite").read_bytes())
    expect(card.get_by_role("alert")).to_contain_text("Restaurer un fichier", timeout=30_000)
    look(laptop, "moving-backup", whole=True)
    choose(laptop.locator("input[data-most]"), content)
    tap(laptop, "Restaurer", "#restore")
    expect(laptop.locator("#restore .problem")).to_contain_text("Ajouter un fichier")
    tap(laptop, "Annuler", "#restore")

    choose(card.locator("input"), spoilt)
    expect(card.locator("li")).to_contain_text("6e B", timeout=30_000)
    laptop.set_viewport_size(PHONE)
    look(laptop, "moving-partly", whole=True)
    choose(card.locator("input"), content)
    expect(card.locator("[data-count=classes] dd")).to_have_text("1", timeout=30_000)
    laptop.emulate_media(color_scheme="dark")
    look(laptop, "moving-added", whole=True)
    assert barriers(laptop) == []
    assert "espace" not in card.inner_text()

    with laptop.expect_download() as download:
        card.get_by_role("link", name="Tout télécharger").click()
    assert download.value.suggested_filename.endswith(".tablee")
    assert Mover.first(site).bring(download.value.path().read_bytes()) == {}
    follow(card.get_by_role("link", name="Voir mes parties"))
    expect(laptop.locator("main")).to_contain_text("En cours")
