"""The home page: resume, play, learn, print."""

import pytest
from playwright.sync_api import expect

from tests.support.api import Api
from tests.support.browser import LAPTOP, PHONE, barriers, look


@pytest.mark.parametrize(("size", "theme"), [(PHONE, "light"), (LAPTOP, "dark")])
def test_a_game_under_way_comes_first_and_empty_lobbies_do_not_bury_it(
    devices, server, size, theme
):
    api = Api(server.call)
    under_way = api.open(names=("Marie-Charlotte Éloïse", "Abdoulaye-Maximilien"))
    oldest, *_ = (api.open(names=(), start=False) for _ in range(3))
    link = f"http://salon.test:{server.port}/?key={server.key}"
    home = devices.new(link, size, color_scheme=theme)
    expect(home.locator("main h2")).to_have_text(
        ["Vos tables", "Ouvrir une table", "Apprendre", "Imprimer", "Rejoindre une table"]
    )
    first = home.get_by_role("link", name="Reprendre").first
    expect(first).to_have_attribute("href", f"/t/{under_way.id}")
    expect(first).to_be_in_viewport()
    expect(home.locator(f"#table-{oldest.id}")).to_be_hidden()
    home.get_by_text("1 autre table").click()
    expect(home.locator(f"#table-{oldest.id}")).to_be_visible()
    look(home, f"home-{theme}", whole=True)
    assert barriers(home) == []


def test_a_guest_s_phone_opens_on_the_code_and_a_game_to_play(devices, server):
    phone = devices.new(f"http://salon.test:{server.port}/")
    expect(phone.get_by_label("Code de la table")).to_be_in_viewport()
    expect(phone.locator(".box").first).to_be_in_viewport(ratio=1)
