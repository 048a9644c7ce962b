import re

import pytest
from playwright.sync_api import expect

from tablee_server.registry import RULEBOOKS
from tests.support.api import Api
from tests.support.browser import LAPTOP, PHONE, TV, follow, look, tap
from tests.support.records import simulated
from tests.support.stored import store


def url_of(server, table_id, page):
    return f"http://salon.test:{server.port}/t/{table_id}/{page}"


def expect_moment(page, version):
    expect(page.locator("#replay")).to_have_attribute("data-version", str(version))
    expect(page.locator("#moment")).to_have_value(str(version))


def shown(page):
    return int(page.locator("#replay").get_attribute("data-version"))


def point_at(page, selector, share):
    box = page.locator(selector).evaluate("element => element.getBoundingClientRect().toJSON()")
    page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)


def moment_near(page, share):
    """Waits until the replay has settled about this far into the game."""
    first, last = (int(page.locator("#moment").get_attribute(end)) for end in ("min", "max"))
    near = (round(first + (share + step / 100) * (last - first)) for step in range(-4, 11))
    either = "|".join(map(str, range(next(near), max(near) + 1)))
    page.wait_for_url(re.compile(rf"\?at=({either})$"), wait_until="commit")
    return shown(page)


@pytest.mark.parametrize("game", RULEBOOKS)
def test_a_finished_game_is_scrubbed(devices, server, game):
    scores = {}
    sim = simulated(game, lambda s: s.state and scores.update({s.table.version: s.state.scores}))
    url = url_of(server, store(server.data, sim.entries), "replay")
    page = devices.new(url, LAPTOP, "en-GB", reduced_motion="reduce")
    opening = page.locator("#scene").inner_text()
    point_at(page, "#moment", 0.02)
    page.mouse.down()
    for share in (0.3, 0.8):
        point_at(page, "#moment", share)
    page.mouse.up()
    figures = [f"{score:,}".replace("-", "−") for score in scores[moment_near(page, 0.8)].values()]
    assert sorted(page.locator(".legend b").all_inner_texts()) == sorted(figures)
    assert page.locator("#scene").inner_text() != opening
    look(page, f"replay-{game}-laptop")
    page.set_viewport_size(PHONE)
    look(page, f"replay-{game}-phone", whole=True)


def test_the_replay_plays_pauses_steps_by_turn_and_keeps_its_filter(devices, server):
    turns = {}
    sim = simulated("monovide", lambda s: turns.update({s.table.version: s.table.turn}))
    versions = list(turns)
    page = devices.new(url_of(server, store(server.data, sim.entries), "replay"), LAPTOP)
    start = versions.index(shown(page))
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    expect_moment(page, here := versions[start + 3])
    page.keyboard.press("Shift+ArrowRight")
    expect_moment(page, next(v for v in versions if v > here and turns[v] != turns[here]))

    point_at(page, ".axes", 0.4)
    page.mouse.down()
    page.mouse.up()
    moment_near(page, 0.4)
    for key, version in (("End", versions[-1]), ("Home", versions[start])):
        page.keyboard.press(key)
        expect_moment(page, version)

    page.locator("[name=kind]").select_option("question")
    expect(page.locator("#story li", has_text="La partie commence")).to_have_count(0)
    row = page.locator("#story li", has_text="répond").last
    row.click()
    expect(page.locator("#caption")).to_contain_text("répond")
    expect(page).to_have_url(re.compile(r"\?at=\d+&kind=question$"))

    here = shown(page)
    tap(page, "Lecture")
    expect(page.locator("#replay")).not_to_have_attribute("data-version", str(here))
    tap(page, "Pause")
    tap(page, "Lien vers ce moment")
    expect(page.locator("#permalink")).to_have_value(re.compile(r"/replay\?at=\d+$"))
    tap(page, "Copier")
    expect(page.locator(".toast")).to_have_text("Lien copié.")

    page.goto(page.url.split("?")[0] + f"?at={versions[-4]}")
    page.locator("#speed").select_option("10")
    page.locator("#speed").blur()
    page.keyboard.press("Space")
    expect_moment(page, versions[-1])
    expect(page.get_by_role("button", name="Lecture")).to_be_visible()
    page.set_viewport_size(TV)
    look(page, "replay-tv")


def test_a_disputed_payment_is_found_during_the_game_which_calls_its_player_back(devices, server):
    table = Api(server.call).open()
    lea, sam, _ = table.tokens
    table.pay(lea, "seat:0", "seat:1", 120, reason="rent")
    table.pay(lea, "seat:0", "seat:1", 350, reason="rent")
    table.do(table.host, "undo")
    table.pay(sam, "seat:1", "seat:0", 350)
    phone = devices.holding(lea, url_of(server, table.id, "history"))
    phone.locator("[name=kind]").select_option("undo")
    expect(phone.locator("#story li")).to_have_count(1)
    look(phone, "history-phone")

    follow(phone.get_by_role("link", name="Paiements"))
    phone.get_by_label("Qui a payé").select_option(label="Léa")
    phone.get_by_label("À qui").select_option(label="Sam")
    phone.get_by_label("Combien").fill("350")
    tap(phone, "Chercher")
    expect(phone.locator("#verdict h2")).to_contain_text("350 à Sam, mais cela a été annulé")
    expect(phone.locator(".payment td .sum")).to_have_text(["1 380", "1 030", "1 620", "1 970"])
    expect(phone.locator(".payment .warning")).to_contain_text("saisi par l’hôte")
    look(phone, "payments-phone", whole=True)
    follow(phone.get_by_role("link", name="Voir ce moment"))
    expect(phone.locator(".scores .balance")).to_have_text(["1 030", "1 970", "1 500"])
    expect(phone.locator("#caption s")).to_have_text("Léa verse 350 à Sam (loyer).")

    expect(phone.locator("#called-back")).to_be_hidden()
    table.do(sam, "request", **{"from": "seat:0"}, to="seat:1", amount=350)
    expect(phone.locator("#called-back")).to_be_visible()
    look(phone, "replay-called-back")
    phone.locator("#called-back").click()
    expect(phone.locator("section.notice")).to_contain_text("350")
