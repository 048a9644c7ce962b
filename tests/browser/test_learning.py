"""Learning a game from its screens: its words, the first-time lines and the demo."""

from urllib.parse import urljoin

from playwright.sync_api import expect

from tablee_server.simulation.runner import demo
from tests.support.api import Api
from tests.support.browser import barriers, look, settled, tap
from tests.support.stored import store


def open_table(server, game, **settings):
    return Api(server.call).open(game, names=("Léa", "Domus"), **settings)


def read_all(page):
    """The tips that are due, in the order in which they show."""
    names = []
    while page.locator("#tip").is_visible() and len(names) < 9:
        names.append(page.locator("#tip [data-tip]").get_attribute("data-tip"))
        page.locator("#tip-read").press("Enter")
    return names


def roll(table, seat, *dice):
    return table.do(table.host, "roll", seat=seat, dice=dice)


def shows(page, table):
    version = table.view(table.host)["version"]
    expect(page.locator("#live")).to_have_attribute("data-version", str(version))
    return page


def test_a_word_opens_its_definition_by_tap_or_key_with_the_link_cut(devices, server):
    table = open_table(server, "al-masjid")
    phone = devices.holding(table.tokens[0], server.link(table))
    phone.context.set_offline(True)
    shown = phone.locator("#words [data-entry]:visible")
    tap(phone, "sacrifice", "#goal")
    expect(shown).to_contain_text(["Tu passes deux tours"])
    expect(shown).to_be_focused()
    look(phone, "word")
    assert barriers(phone) == []
    tap(phone, "support", "#words")
    expect(shown).to_contain_text(["Le socle de ta mosquée"])
    tap(phone, "Tous les mots")
    assert shown.count() > 10
    phone.keyboard.press("Escape")
    word = phone.locator("#goal").get_by_role("button", name="actes")
    word.press("Enter")
    expect(shown.locator("dt")).to_have_text(["Acte"])
    phone.keyboard.press("Escape")
    expect(word).to_be_focused()


def test_a_pushed_word_can_be_tapped_and_one_in_a_button_leaves_it_the_tap(devices, server):
    table = open_table(server, "monovide", start=False)
    phone = devices.holding(table.tokens[0], server.link(table))
    table.do(table.host, "start", first=0)
    toast, tip = (phone.locator(one).bounding_box() for one in (".toast", "#tip"))
    assert tip["y"] + tip["height"] <= toast["y"]
    roll(table, 0, 1, 2)
    tap(shows(phone, table), "FORTUNA", "#recent")
    expect(phone.locator("#words [data-entry]:visible")).to_contain_text(["déesse de la chance"])
    phone.keyboard.press("Escape")
    assert "Domus" in phone.inner_text("#recent")
    assert "Domus" not in phone.locator("#live dfn").all_inner_texts()
    phone.locator(".acting button dfn").click()
    expect(phone.locator("#recent")).to_contain_text("Léa tire une carte")
    expect(phone.locator("#words")).to_be_hidden()


def test_a_first_time_is_explained_once_to_those_whom_it_concerns(devices, server):
    table = open_table(server, "al-masjid")
    lea, other = (devices.holding(token, server.link(table)) for token in table.tokens)
    assert read_all(lea) == read_all(other) == ["goal", "deeds"]
    tap(lea, "2 et 3")
    expect(lea.locator("#tip")).to_contain_text("Le pion avance")
    look(lea, "tip")
    assert barriers(lea) == []
    tip, game = (lea.locator(one).bounding_box() for one in ("#tip", "#purse"))
    assert tip["y"] + tip["height"] <= game["y"]
    assert (read_all(lea), read_all(shows(other, table))) == (["move", "visit"], [])
    settled(lea)
    lea.reload()
    roll(table, 1, 2, 3)
    roll(table, 0, 4, 6)
    assert (read_all(shows(lea, table)), read_all(shows(other, table))) == ([], ["move", "visit"])


def test_a_shared_device_explains_to_each_player_and_a_line_that_was_read_goes(devices, server):
    table = open_table(server, "al-masjid")
    tablet = devices.shared(table)
    tablet.clock.install()
    tablet.reload()
    assert read_all(tablet) == ["goal", "deeds"]
    roll(table, 0, 2, 3)
    assert read_all(shows(tablet, table)) == ["move", "visit"]
    roll(table, 1, 4, 6)
    expect(tablet.locator("#tip")).to_contain_text("Le pion avance")
    tablet.clock.fast_forward(20_000)
    expect(tablet.locator("#tip")).to_be_visible()
    roll(table, 0, 4, 6)
    expect(shows(tablet, table).locator("#tip")).to_be_hidden()


def test_a_line_never_comes_late_nor_outstays_its_player_s_next_move(devices, server):
    table = open_table(server, "al-masjid")
    lea = devices.holding(table.tokens[0], server.link(table))
    lea.clock.install()
    lea.reload()
    expect(lea.locator("#tip")).to_contain_text("Le but")
    roll(table, 0, 2, 3)
    expect(shows(lea, table).locator("#tip")).to_contain_text("Le pion avance")
    lea.clock.fast_forward(20_000)
    roll(table, 1, 4, 6)
    expect(shows(lea, table).locator("#tip")).to_be_hidden()


def test_the_lines_are_turned_off_from_the_line_and_on_again_in_the_menu(devices, server):
    table = open_table(server, "al-masjid")
    phone = devices.holding(table.tokens[0], server.link(table))
    tap(phone, "Ne plus expliquer")
    expect(phone.locator("#toasts")).to_contain_text("menu")
    phone.reload()
    roll(table, 0, 2, 3)
    assert read_all(shows(phone, table)) == []
    tap(phone, "Menu")
    switch = phone.get_by_role("switch", name="Expliquer les premières fois")
    expect(switch).not_to_be_checked()
    switch.click()
    expect(switch).to_be_checked()
    expect(phone.locator("#tip")).to_contain_text("Le pion avance")


def test_the_demo_stays_on_its_goal_long_enough_and_stops_for_a_word(devices, server):
    laptop = devices.laptop()
    table_id = store(server.data, demo("rummy"), origin="demo")
    laptop.clock.install(time=0)
    laptop.clock.pause_at(60)
    laptop.goto(urljoin(laptop.url, f"/t/{table_id}/replay#play"))
    expect(laptop.get_by_role("button", name="Pause")).to_be_visible()
    laptop.clock.run_for(6000)
    expect(laptop.locator("#why.new")).to_contain_text("Le but")
    expect(laptop.locator("#caption")).to_contain_text("Coup 1 sur")
    laptop.clock.run_for(6000)
    expect(laptop.locator("#caption")).to_contain_text("Coup 2 sur")
    laptop.locator("#why dfn[role]").first.press(" ")
    expect(laptop.locator("#words")).to_be_visible()
    laptop.clock.run_for(20_000)
    expect(laptop.locator("#play")).not_to_contain_text("Pause", use_inner_text=True)
    expect(laptop.locator("#caption")).to_contain_text("Coup 2 sur")
