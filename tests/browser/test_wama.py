import pytest
from playwright.sync_api import expect

from tests.support.api import Api
from tests.support.browser import TV, correct, look, save_correction, settled, tap, view_of
from tests.support.wama import EDITION, card
from tests.support.wama_browser import one_phone

NAMES = ("Léa", "Sam", "Inès", "Hugo")


def number(page, value, within="dialog[open]"):
    page.locator(within).get_by_role("button", name=str(value), exact=True).click()


def place(page, where, value):
    page.locator(f"""[data-fill='{{"place":{where}}}']:visible""").click()
    number(page, value)
    settled(page)


def plant(table, seat, *numbers):
    table.do(table.host, "correct_tree", seat=seat, cards=numbers, reason="Déjà joué")


@pytest.mark.slow
def test_two_phones_play_to_the_score_sheet_and_a_secret_reaches_its_owner_alone(devices, server):
    table = Api(server.call).open("wama", NAMES[:2], start=False)
    table.do(table.host, "start", deal="real")
    url = server.link(table)
    lea, sam = (devices.holding(token, url) for token in table.tokens)
    sam.emulate_media(color_scheme="dark")
    tv = devices.new(f"{url}/screen", TV)
    look(lea, "wama-descendant", whole=True)
    tap(lea, "91")
    settled(lea)
    number(lea, 97, "#untold-0")
    secret = EDITION.secret[97].objective.text
    expect(lea.locator(".secret")).to_contain_text(secret)
    shown, replacement = card("black woman single"), card("black man single")
    tap(sam, "À gauche", "#unreported")
    number(sam, shown)
    settled(lea, sam)

    hers = {
        2: card("red woman closing"), 3: card("red mixed double"), 6: card("yellow woman double"),
        7: card("blue woman closing"), 12: card("green man single"), 13: card("black woman double"),
    }  # fmt: skip
    plant(table, 1, 92, card("red man double"), card("green man double"), card("blue man single"))
    plant(table, 0, 91, hers[2], hers[3], None, None, hers[6], hers[7])
    expect(lea.locator(".acting")).to_contain_text("2 places à remplir")
    look(lea, "wama-turn", whole=True)
    place(lea, 12, hers[12])
    tap(lea, EDITION.ancestor[shown].name, ".market")
    look(lea, "wama-numbers")
    number(lea, replacement)
    expect(tv.locator("#market")).to_contain_text(EDITION.ancestor[replacement].name)
    settled(lea)
    place(sam, 6, shown)
    expect(sam.locator("#placing .problem")).to_contain_text("Léa qui avait pris")
    look(sam, "wama-warning")
    lea.get_by_text("Tu fais aussi un échange").click()
    tap(lea, "Échanger avec Sam")
    expect(tv.locator("#recent")).to_contain_text("Léa échange une carte avec Sam")
    tap(sam, "La poser quand même")
    settled(lea, sam)
    tap(sam, "Finir sans piocher")
    look(sam, "wama-waiting-dark", whole=True)
    look(tv, "wama-tv")
    place(lea, 13, hers[13])

    expect(sam.locator(".acting")).to_contain_text("Retourne ton objectif secret")
    assert [secret in page.content() for page in (lea, sam, tv)] == [True, False, False]
    settled(sam)
    number(sam, 102, ".acting")
    total = sum(EDITION.ancestor[value].points for value in hers.values())
    total += EDITION.descendant[91].objective.points + EDITION.secret[97].objective.points + 5
    for page in (lea, sam):
        expect(page.locator("#rank-0")).to_contain_text(str(total))
        expect(page.locator("#sheet-0")).to_contain_text(secret)
    expect(sam.locator("#sheet-0")).to_contain_text("Sacha compte comme femme")
    expect(tv.locator("#plot-0")).to_contain_text(secret)
    expect(tv.locator("#plot-0")).to_contain_text("Premier arbre fini 5")
    assert table.view()["winners"] == [0]
    look(lea, "wama-sheet", whole=True)
    look(tv, "wama-tv-end")


def test_on_a_device_passed_around_a_secret_shows_only_while_a_button_is_held(devices):
    phone = one_phone(devices, NAMES[:2])
    phone.get_by_text("Noter l’objectif secret de Léa").click()
    number(phone, 99, "#untold-0")
    settled(phone)
    secret = EDITION.secret[99].objective.text
    assert secret not in phone.content()

    phone.locator("#peek").hover()
    phone.mouse.down()
    expect(phone.get_by_text(secret)).to_be_visible()
    look(phone, "wama-peek")
    phone.mouse.up()
    expect(phone.get_by_text(secret)).to_be_hidden()
    expect(phone.locator("#recent")).to_contain_text("sur l’appareil commun")
    place(phone, 2, card("red man closing"))
    assert secret not in phone.content()


@pytest.mark.slow
def test_one_phone_scores_trees_by_their_numbers(devices, server):
    phone = one_phone(devices, NAMES[:2], log="scores")
    doubles = [c.number for c in EDITION.ancestors if c.shape == "double"]
    leaves = [c.number for c in EDITION.ancestors if c.shape == "closing"]
    full = [91, *doubles[::4][:6], *leaves[::2][:8]]
    form = phone.locator(".acting .tree-entry")
    expect(phone.locator("#play-first")).to_contain_text("Jouez avec vos cartes")
    look(phone, "wama-entry-empty")
    # Each number that is whole moves on to the next place by itself.
    form.get_by_label("Numéro du descendant").click()
    phone.keyboard.type("".join(f"{value:02}" for value in full))
    form.get_by_label("98").check()
    look(phone, "wama-entry-full", whole=True)
    assert all(spot.bounding_box()["width"] >= 44 for spot in form.locator(".spot").all())
    tap(phone, "C’est bien cet arbre", ".acting")
    expect(form).to_have_attribute("data-seat", "1")
    expect(phone.locator("#play-first")).to_have_count(0)
    settled(phone)

    form.get_by_label("Numéro du descendant").click()
    phone.keyboard.type(f"92{full[1]:02}{leaves[1]:02}")
    expect(form.locator(".faulty input")).to_have_value(f"{full[1]:02}")
    expect(form).to_contain_text("déjà dans l’arbre d’un autre joueur")
    look(phone, "wama-entry-taken", whole=True)
    expect(form.locator("[name=secret]:invalid")).to_have_count(7)
    form.get_by_label("Aucun").check()
    tap(phone, "C’est bien cet arbre", ".acting")
    expect(phone.locator("#toasts")).to_contain_text("est déjà chez Léa")
    settled(phone)
    form.locator(".faulty input").fill(str(doubles[-1]))
    tap(phone, "C’est bien cet arbre", ".acting")

    expect(phone.locator("#finishing button")).to_have_text(["Léa", "Personne"])
    look(phone, "wama-who-first", whole=True)
    tap(phone, "Léa", "#finishing")
    expect(phone.locator("#sheet-0")).to_contain_text("Premier arbre fini")
    look(phone, "wama-sheet-full", whole=True)
    lea, sam = view_of(server, phone)["players"]
    assert [one["number"] for one in lea["tree"].values()] == full
    assert [one["number"] for one in sam["tree"].values()] == [92, doubles[-1], leaves[1]]
    assert (lea["score"]["secret"]["card"]["number"], sam["score"]["secret"]) == (98, None)

    tap(phone, "Menu")
    tap(phone, "Corriger", "#menu")
    phone.get_by_text("L’arbre de Sam", exact=True).click()
    mending = phone.locator("#correct details[open]")
    mending.get_by_label("Palier 3, place 1").fill(str(leaves[3]))
    mending.locator("[name=reason]").fill("Sous la table")
    look(phone, "wama-correction")
    mending.locator(".primary").click()
    expect(phone.locator("#sheet-1")).to_contain_text(EDITION.ancestor[leaves[3]].name)


@pytest.mark.slow
def test_four_players_with_the_published_box_are_scored_in_a_few_dozen_taps(devices, server):
    table = Api(server.call).open("wama", (), start=False)
    for name in NAMES:
        table.do(table.host, "add_seat", name=name)
    phone = devices.holding(table.host, server.link(table))
    for button in ("Seulement le score", "Celles de la boîte", "Commencer"):
        tap(phone, button)
        settled(phone)
    phone.evaluate(
        """globalThis.taps = 0;
        for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => taps++);"""
    )
    form = phone.locator(".acting .points-entry")

    def count(cards=(), subtotal=None, ticks=()):
        for points in cards:
            tap(form.page, f"+{points}", ".acting")
        if subtotal:
            form.locator("[name=subtotal]").click()
            phone.keyboard.type(str(subtotal))
        for tick in ticks:
            form.get_by_label(tick).check()
        look(phone, f"wama-box-{'cards' if cards else 'subtotal'}", whole=True)
        tap(phone, "Compter", ".acting")
        settled(phone)

    count(cards=[3, 1, 2, 4, 2, 3], ticks=["descendant réussi"])
    count(cards=[2, 2, 5, 1, 3], ticks=["descendant réussi", "secret réussi"])
    count(subtotal=17, ticks=["secret réussi"])
    count(subtotal=12)
    tap(phone, "Léa", "#finishing")
    expect(phone.locator("#rank-0")).to_contain_text("25")
    assert phone.evaluate("taps") == 26
    assert [p["score"]["total"] for p in view_of(server, phone)["players"]] == [25, 23, 22, 12]
    look(phone, "wama-box-sheet", whole=True)
    look(devices.new(f"{phone.url}/screen", TV), "wama-box-tv")


@pytest.mark.slow
def test_a_shared_device_follows_a_game_to_its_score_sheet(devices, server):
    table = Api(server.call).open("wama", (), start=False)
    for name in NAMES[:2]:
        table.do(table.host, "add_seat", name=name)
    table.do(table.host, "start", deal="real")
    tablet = devices.shared(table)
    singles = [c.number for c in EDITION.ancestors if c.shape == "single"]
    leaves = [c.number for c in EDITION.ancestors if c.shape == "closing"]
    hers = [(2, singles[0]), (3, singles[1]), (4, singles[2]), (6, singles[3]), (8, leaves[0])]
    for turn, (where, value) in enumerate(hers):
        for seat in (0, 1):
            if not turn:
                tap(tablet, str(91 + seat), f"#acting-{seat}-descendant")
            expect(tablet.locator(f"#acting-{seat}-action")).to_be_visible()
            settled(tablet)
            if not seat:
                place(tablet, where, value)
            tap(tablet, "Pioche", ".acting .market")
            settled(tablet)
    place(tablet, 12, leaves[1])
    for seat in (0, 1):
        number(tablet, 97 + seat, f"#acting-{seat}-secret")
        settled(tablet)
    expect(tablet.locator("main")).to_contain_text("Léa gagne la partie")


def test_a_tree_outlives_a_reload_and_a_move_and_is_reopened_as_it_was_confirmed(devices, server):
    table = Api(server.call).open("wama", NAMES[:2], log="scores")
    phone = devices.holding(table.tokens[0], server.link(table))
    entry, doubles = phone.locator("#entry-0"), [card("red man double"), card("blue man double")]
    entry.get_by_label("Numéro du descendant").click()
    phone.keyboard.type(f"91{doubles[0]:02}")
    entry.get_by_label("99").check()
    phone.wait_for_function("() => localStorage['tablee-drafts']?.includes('\"checked\":true')")
    phone.reload()
    expect(entry.get_by_label("99")).to_be_checked()
    entry.get_by_label("Palier 2, place 2").fill(str(doubles[1]))
    table.do(table.tokens[1], "enter_tree", cards=[92])
    expect(phone.locator("#plot-1 .tree")).to_be_visible()

    for secret in (99, 98, 98):
        entry.get_by_label(str(secret)).check()
        tap(phone, "C’est bien cet arbre", "#entry-0")
        expect(entry.locator("form")).to_be_hidden()
        settled(phone)
        lea = table.view()["players"][0]
        assert [one["number"] for one in lea["tree"].values()] == [91, *doubles]
        assert lea["score"]["secret"]["card"]["number"] == secret
        entry.locator("summary").click()
        expect(entry.get_by_label(str(secret))).to_be_checked()


def test_a_correction_of_the_boxs_points_starts_from_the_count_and_shows_the_total(devices, server):
    table = Api(server.call).open("wama", NAMES[:2], cards="box")
    table.do(table.tokens[0], "enter_points", cards=[9, 9], descendant=5, secret=8)
    table.do(table.tokens[1], "enter_points", subtotal=25)
    table.do(table.host, "finish")
    phone = devices.holding(table.host, server.link(table))
    form = correct(phone, "Les points de Léa")
    form.locator("[name=subtotal]").fill("19")
    expect(form.locator(".preview")).to_contain_text("31 → 32")
    look(phone, "wama-box-correction")
    save_correction(form, "31 → 32")
    assert (table.view()["players"][0]["score"]["total"], table.view()["winners"]) == (32, [0])
    form = correct(phone, "Les points de Léa")
    form.get_by_label("secret réussi").uncheck()
    save_correction(form, "Sam gagne")
    assert table.view()["players"][0]["score"]["total"] == 24
