"""The score pad on real pages: its keypad, its forms, the lobby and the TV."""

from playwright.sync_api import expect

from tests.support.api import Api
from tests.support.browser import PHONE, TV, barriers, look, settled, tap, view_of

NAMES = ("Léa", "Sam", "Inès", "Hugo")


class Finger:
    """It counts its taps on one phone."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, selector):
        self.page.locator(selector).click()
        self.taps += 1

    def type(self, keys):
        for key in keys:
            self.tap(f'#keypad [data-press="{key}"]')

    def enter(self, *scores, closer=None):
        for seat, keys in enumerate(scores):
            self.type(keys)
            self.tap("#closed" if seat == closer else "#enter")
        settled(self.page)

    def choose(self, **choices):
        for name, value in choices.items():
            self.tap(f'dialog[open] [name="{name}"][value="{value}"]')


def cell(seat, row):
    return f'#grid [data-seat="{seat}"][data-row="{row}"]'


def expect_totals(page, *totals):
    expect(page.locator("#grid thead .sum")).to_have_text(list(totals))


def lobby_on_a_phone(devices):
    phone = devices.open_table("Carnet de scores")
    phone.set_viewport_size(PHONE)
    return phone


def host_of(devices, server, names=NAMES, **options):
    table = Api(server.call).open("scorepad", names, **options)
    return table, devices.holding(table.host, server.link(table))


def test_skyjo_to_100_on_one_phone_with_a_mended_round_and_a_second_game(devices, server):
    phone = lobby_on_a_phone(devices)
    tap(phone, "Skyjo")
    expect(phone.locator("#option-target")).to_have_attribute("placeholder", "100")
    for name in NAMES:
        phone.locator(".adding input").fill(name)
        phone.keyboard.press("Enter")
        expect(phone.locator("#seats .people")).to_contain_text(name)
    tops = [phone.locator(one).bounding_box()["y"] for one in ("#sheets", "#seats", "#inviting")]
    assert tops == sorted(tops)
    look(phone, "pad-lobby", whole=True)
    phone.locator("#start").click()
    tv = devices.new(f"{phone.url}/screen", TV)

    finger = Finger(phone)
    finger.enter("12", "−2", "30", "7", closer=3)
    assert finger.taps == len("12−2307") + 4
    expect_totals(phone, "12", "−2", "30", "14")
    expect(tv.locator(".ranking li").first).to_contain_text("−2")
    expect(phone.locator("#recent")).to_contain_text("Sam marque −2")

    finger.enter("3+6−2", "20", "4", "25", closer=0)
    finger.enter("9", "11", "41", "15", closer=0)
    expect_totals(phone, "35", "29", "75", "54")
    finger.type("3+6")
    expect(phone.locator("#keypad output")).to_have_text("= 9")
    expect(phone.locator("#enter")).to_be_in_viewport(ratio=1)
    look(phone, "pad-skyjo")
    assert barriers(phone) == []

    # Inès had 14 and not 4 in the second round, so Léa was lowest after all.
    finger.taps = 0
    finger.tap(cell(2, 2))
    finger.enter("14")
    assert finger.taps == 4
    expect_totals(phone, "28", "29", "85", "54")
    expect(phone.locator("#recent")).to_contain_text("Inès a 14 au lieu de 4")
    look(tv, "pad-tv")

    finger.enter("", "2", "19", "8", closer=1)
    expect(phone.locator("#finished h2").first).to_have_text("Sam gagne la partie\u00a0!")
    assert view_of(server, phone)["totals"] == [37, 31, 104, 62]
    look(phone, "pad-result", whole=True)

    finger.taps = 0
    with phone.expect_navigation():
        finger.tap("[data-to=rematch].gold")
    expect(phone.locator("#lobby #tally .wins")).to_have_text(["1", "0", "0", "0"])
    finger.tap("#start")
    finger.enter("50", "1", "2", "3", closer=0)
    expect(phone.locator("#finished h2").first).to_have_text("Sam gagne la partie\u00a0!")
    expect(phone.locator("#tally h2")).to_contain_text("Skyjo")
    expect(phone.locator("#tally tbody tr").first).to_contain_text("Sam")
    expect(phone.locator("#tally tbody td")).to_have_text(["2", "2", *["0", "2"] * 3])
    assert finger.taps == 2 + 5 + 4  # The tally took none.
    look(phone, "pad-tally", whole=True)


def test_a_typed_number_survives_another_entry_and_a_refusal(devices, server):
    table, _ = host_of(devices, server, NAMES[:2])
    finger = Finger(phone := devices.holding(table.tokens[1], server.link(table)))
    finger.type("13")
    table.do(table.tokens[0], "score", row=1, value=8)
    expect_totals(phone, "8", "–")
    finger.enter("50")
    assert finger.taps == 5
    expect_totals(phone, "8", "1\u00a0350")

    finger.enter("4+")
    expect(phone.locator("#keypad .problem")).to_contain_text("nombre entier")
    finger.enter("1")
    expect_totals(phone, "8", "1\u00a0355")
    finger.tap(cell(1, 2))
    finger.tap("#erase")
    expect_totals(phone, "8", "1\u00a0350")


def test_the_keypad_finishes_a_round_that_is_spread_over_two_tables(devices, server):
    table, phone = host_of(devices, server, (*NAMES, "Maryam", "Noé"))
    Finger(phone).enter(*"123456", "10")
    expect(phone.locator("#grid table")).to_have_count(2)
    assert table.view()["totals"] == [11, 2, 3, 4, 5, 6]


def test_a_keyboard_enters_scores_and_a_forgotten_closer_is_asked_for(devices, server):
    _, page = host_of(devices, server, NAMES[:2], sheet="skyjo")
    expect(page.locator("#keypad")).to_be_visible()
    page.keyboard.type("-2\n60\n")
    tap(page, "Sam", "#who-closed")
    expect(page.locator("#finished h2").first).to_contain_text("Léa gagne")
    Finger(page).tap(cell(1, 1))
    page.keyboard.type("6\n")
    expect(page.locator("#playing")).to_be_visible()
    expect_totals(page, "−2", "12")


def test_the_keys_stay_in_place_and_the_closer_is_asked_for_in_sight(devices, server):
    table, phone = host_of(devices, server, sheet="skyjo")
    devices.holding(table.tokens[1], server.link(table))
    expect(phone.locator("#away")).to_have_count(0)
    expect(phone.locator("#enter")).to_be_in_viewport(ratio=1)
    finger = Finger(phone)
    place = phone.locator("#enter").bounding_box()
    for _ in range(4):
        finger.enter(*"1234")
        phone.evaluate("scrollTo(0, 0)")  # Playwright scrolls when it has to try a click again.
        expect(phone.locator("#who-closed")).to_be_in_viewport(ratio=1)
        expect(phone.locator("#grid [data-current]")).to_be_in_viewport(ratio=0.9)
        assert phone.locator("#enter").bounding_box() == place
    assert barriers(phone) == []
    finger.enter("1", "2", "3", "90")
    phone.evaluate("scrollTo(0, 0)")
    expect(phone.locator("#finished #who-closed")).to_be_in_viewport(ratio=1)
    tap(phone, "Sam", "#who-closed")
    expect_totals(phone, "5", "12", "15", "106")


def test_a_game_with_no_limit_offers_its_host_the_end(devices, server):
    table, page = host_of(devices, server, NAMES[:2])
    guest = devices.holding(table.tokens[1], server.link(table))
    Finger(page).type("7")
    page.keyboard.press("Enter")
    expect_totals(guest, "7", "–")
    expect(guest.locator("#finish")).to_have_count(0)
    page.locator("#finish").click()
    tap(page, "Léa gagne", "#ending")
    expect(guest.locator("#finished h2").first).to_contain_text("Léa gagne")


def test_a_deal_of_tarot_is_entered_and_mended(devices, server):
    _, phone = host_of(devices, server, (*NAMES, "Maryam"), sheet="tarot")
    finger = Finger(phone)
    finger.tap("#new-deal")
    bonuses, save = (phone.locator(f"#deal {one}") for one in ("summary", ".primary"))
    expect(save).to_be_in_viewport(ratio=1)
    assert bonuses.bounding_box()["y"] + 44 <= save.bounding_box()["y"]
    finger.choose(taker=0, partner=0, contract="garde", oudlers=2)
    phone.locator("[name=points]").fill("92")
    finger.tap("#deal .primary")
    expect(phone.locator("#deal .problem")).to_contain_text("de 0 à 91")
    phone.locator("[name=points]").fill("49")
    look(phone, "pad-tarot-form")
    finger.tap("#deal summary")
    finger.choose(petit="attack")
    phone.locator("#deal select").first.select_option("single")
    assert barriers(phone) == []
    finger.tap("#deal .primary")
    expect_totals(phone, "424", *["−106"] * 4)
    settled(phone)
    finger.tap("#grid tbody tr:first-child td:nth-child(2) button")
    expect(phone.locator("#deal h2")).to_have_text("Donne 1")
    finger.choose(partner=1)
    finger.tap("#deal .primary")
    expect_totals(phone, "212", "106", *["−106"] * 3)
    look(phone, "pad-tarot")


def test_belote_yams_and_science_ask_only_what_a_player_knows(devices, server):
    finger = Finger(phone := host_of(devices, server, sheet="belote")[1])
    finger.tap("#new-deal")
    finger.choose(taker=3, belote="attack")
    phone.locator("[name=points]").fill("70")
    look(phone, "pad-belote-form")
    finger.tap("#deal .primary")
    expect_totals(phone, "162", "20")
    look(phone, "pad-belote")

    finger = Finger(phone := host_of(devices, server, sheet="yams")[1])
    finger.tap(cell(0, "fours"))
    expect(phone.locator("dialog[open] button.big")).to_have_text(["0", "4", "8", "12", "16", "20"])
    look(phone, "pad-yams-form")
    tap(phone, "16", "dialog[open]")
    expect_totals(phone, "16", "–", "–", "–")
    look(phone, "pad-yams", whole=True)

    finger = Finger(phone := host_of(devices, server, NAMES[:2], sheet="7-wonders")[1])
    finger.enter("−3", "6", "14")
    finger.tap(cell(1, "science"))
    finger.choose(compasses=3, gears=2, tablets=1)
    look(phone, "pad-science")
    finger.tap("#science .primary")
    expect_totals(phone, "1", "27")
    look(phone, "pad-wonders")


def test_the_owner_keeps_a_sheet_and_finds_it_in_the_next_lobby(devices):
    phone = lobby_on_a_phone(devices)
    tap(phone, "Le plus bas gagne")
    phone.locator("#own-sheet summary").click()
    phone.locator("#option-rows").fill("Routes, <b>Villes</b>")
    tap(phone, "Garder cette feuille")
    expect(phone.locator("#toasts")).to_contain_text("À quoi joue-t-on")
    expect(phone.get_by_label("Nom de la feuille")).to_have_count(0)
    settled(phone)  # Any sooner, the same tap would count as a double one.
    phone.get_by_label("À quoi joue-t-on").fill("Notre jeu")
    tap(phone, "Garder cette feuille")
    expect(phone.locator(".own-sheet")).to_have_text("Notre jeu")
    look(phone, "pad-own", whole=True)

    phone = lobby_on_a_phone(devices)
    phone.locator(".own-sheet").click()
    phone.locator(".adding input").fill("Léa")
    phone.keyboard.press("Enter")
    phone.locator("#start").click()
    expect(phone.locator("#grid tbody th")).to_have_text(["Routes", "<b>Villes</b>"])
    expect(phone.locator(".terms")).to_have_text("Le plus bas gagne")
