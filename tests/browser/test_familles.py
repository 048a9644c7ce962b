import pytest
from playwright.sync_api import expect

from tablee_printables.familles.layout import LAYOUT
from tests.support.api import Api
from tests.support.browser import LAPTOP, TV, correct, look, save_correction, settled, tap, view_of

NAMES = ("Léa", "Sam", "Inès", "Maryam", "Hugo", "Noé", "Jade")
FAMILY_OF = LAYOUT.ours().family_of


def ask(page, target, card, shot=None):
    """Three taps: the player, the family, the card."""
    settled(page)
    page.locator(".picker .chips .chip", has_text=target).click()
    page.locator(f"#pick-{FAMILY_OF[card].number}").click()
    if shot:
        look(page, shot)
    page.locator(".members:visible .member", has=page.get_by_text(str(card), exact=True)).click()


def say(page, outcome):
    """One tap."""
    settled(page)
    tap(page, outcome)


def lay(page, seat, family):
    """Two taps: the player, the family."""
    settled(page)
    page.locator(f"#lay-for-{seat}").click()
    page.locator(f"#lay-{seat}-{family}").click()


def choose(host, domain, button):
    section = host.locator("#domains details", has=host.locator("summary", has_text=domain))
    section.locator("summary").click()
    section.get_by_role("button", name=button).click()
    settled(host)


def without_phones(server, count, **options):
    table = Api(server.call).open("familles", names=(), start=False, **options)
    for name in NAMES[:count]:
        table.do(table.host, "add_seat", name=name)
    return table, server.link(table)


@pytest.mark.slow
def test_phones_log_every_ask_to_the_end_and_the_audit_finds_the_fib(devices, server):
    table = Api(server.call).open("familles", NAMES[:4], families=[1, 2, 3, 4, 19], hand=7)
    url = server.link(table)
    lea, sam = (devices.holding(token, url) for token in table.tokens[:2])
    tv = devices.new(f"{url}/screen", TV)
    expect(tv.locator("#deal")).to_contain_text("Maryam mélange, et donne 7 cartes")
    a, b, _, _, n = (family["cards"] for family in table.view()["families"])
    # Léa: a0-a2, b0-b1, n0-n1. Sam: a3-a5, b2, n2-n4. Pile: n5, b5.
    # Inès: the third family, b3. Maryam: the fourth, b4.

    def obtains(seat, target, *cards):
        for card in cards:
            table.do(table.tokens[seat], "ask", target=target, card=card)
            table.do(table.tokens[target], "answer", has=True)

    table.do(table.tokens[2], "lay", family=3)
    table.do(table.tokens[3], "lay", family=4)
    expect(lea.locator("#laid-4")).to_be_visible()
    ask(lea, "Sam", n[5])
    expect(sam.locator(".acting .ask")).to_contain_text("En hiéroglyphes")
    look(sam, "familles-asked")
    look(lea, "familles-outcome")
    say(sam, "pioche")
    expect(lea.get_by_text("Est-ce la bonne")).to_be_visible()
    say(lea, "Bonne pioche")
    expect(tv.locator("#middle .pile")).to_contain_text("1")
    ask(lea, "Sam", n[2], shot="familles-picker")
    say(lea, "Carte donnée")
    settled(lea)
    obtains(0, 1, n[3], n[4])
    expect(tv.locator("#recent")).to_contain_text("Léa demande une carte à Sam")
    expect(tv.locator(".ask")).to_contain_text("En chiffres romains")
    expect(tv.locator(".ask")).to_contain_text("obtenue")
    look(tv, "familles-tv")
    say(lea, "Poser « Nombre 24 »")

    lay(sam, 1, 1)
    expect(sam.locator("dialog[open] .problem")).to_contain_text("Sam en a 4 en main")
    look(sam, "familles-refused")
    tap(sam, "Fermer", "dialog[open]")

    ask(lea, "Sam", a[3])
    say(lea, "Mauvaise pioche")  # Sam did have it.
    settled(lea)
    obtains(1, 0, *a[:3])
    lay(sam, 1, 1)
    settled(sam)
    obtains(1, 2, b[3])
    obtains(1, 3, b[4])
    obtains(1, 0, b[0], b[1])
    expect(sam.locator("#player-0 .backs")).to_have_text("1")
    ask(sam, "Léa", b[5])
    say(lea, "Je la donne")

    for page in (lea, sam, tv):
        expect(page.locator("body")).to_contain_text("Sam gagne la partie")
    look(sam, "familles-end")
    look(tv, "familles-tv-end")
    lea.goto(f"{url}/audit")
    expect(lea.locator("main")).to_contain_text("Sam dit ne pas avoir Osiris")
    look(lea, "familles-audit", whole=True)


@pytest.mark.slow
def test_one_phone_chooses_families_keeps_the_scores_settles_a_tie_and_mends_a_slip(
    devices, server
):
    table, url = without_phones(server, 3)
    phone = devices.holding(table.host, url)
    expect(phone.locator("#difficulty")).to_contain_text("Facile")
    choose(phone, "Mythologie", "Ne garder que ce domaine")
    expect(phone.locator("#obstacle")).to_have_text("On joue avec 5 à 10 familles, et non 4.")
    expect(phone.locator("#start")).to_have_count(0)
    choose(phone, "Numération", "Nombre 24")
    expect(phone.locator("#difficulty")).to_contain_text("Moyen")
    say(phone, "Les familles")
    look(phone, "familles-lobby", whole=True)
    say(phone, "Commencer")
    expect(phone.locator("#deal")).to_be_visible()
    for seat, family in ((0, 1), (2, 2), (1, 3), (1, 4), (2, 19)):
        if family == 4:
            look(phone, "familles-scores", whole=True)
        lay(phone, seat, family)
    expect(phone.locator("#tie-break")).to_contain_text("Inès l’emporte")

    say(phone, "Menu")
    tap(phone, "Corriger", "dialog[open]")
    phone.locator("dialog[open] [name=family]").select_option("1")
    phone.get_by_label("Posée par").select_option(label="Sam")
    phone.locator("dialog[open] [name=reason]").fill("C’était Sam")
    phone.locator("dialog[open] form .primary").click()
    expect(phone.locator("main")).to_contain_text("Sam gagne")


def test_one_device_in_the_middle_asks_for_all_and_recounts(devices, server):
    table, url = without_phones(server, 7, open_book=True)
    table.do(table.host, "start")
    tablet = devices.holding(table.host, url)
    tablet.set_viewport_size(LAPTOP)
    ask(tablet, "Sam", 97)
    say(tablet, "Carte donnée")
    ask(tablet, "Jade", 2)
    say(tablet, "Raté")
    expect(tablet.locator("#player-0 .known").get_by_role("img")).to_have_count(1)
    settled(tablet)
    tablet.locator("#pick-17").click()
    look(tablet, "familles-tablet", whole=True)

    lay(tablet, 1, 5)
    expect(tablet.locator("dialog[open] .problem")).to_contain_text("Sam en a 5 en main")
    tap(tablet, "Les comptes sont faux", "dialog[open]")
    tablet.locator("#correct").get_by_label("Sam").first.select_option("6")
    tablet.locator("#correct").get_by_label("Noé").first.select_option("5")
    tablet.locator("#correct [name=reason]").first.fill("Un don oublié")
    settled(tablet)
    tablet.locator("#correct form .primary").first.click()
    lay(tablet, 1, 5)
    expect(tablet.locator("#player-1")).to_contain_text("Animaux de la savane")
    assert view_of(server, tablet)["hands"] == [7, 0, 6, 6, 6, 5, 6]
    tablet.set_viewport_size(TV)
    tablet.goto(f"{url}/screen")
    assert tablet.evaluate("document.documentElement.scrollHeight <= innerHeight")
    look(tablet, "familles-tv-seven")


@pytest.mark.slow
def test_a_shared_device_plays_to_the_end_and_a_forgotten_family_takes_its_place(devices, server):
    table, url = without_phones(server, 3, log="scores", families=[1, 2, 3, 4, 5])
    table.do(table.host, "start")
    tablet, host = devices.shared(table), devices.holding(table.host, url)
    for seat, family in ((1, 1), (2, 2), (1, 3), (0, 4), (2, 5)):
        lay(tablet, seat, family)
    expect(tablet.locator("#tie-break")).to_contain_text("Sam l’emporte")

    form = correct(host, "Une famille posée")
    form.locator("[name=family]").select_option("2")
    expect(form.locator("[name=owner]")).to_have_value("2")
    expect(form.locator("[name=before]")).to_have_value("3")
    form.locator("[name=family]").select_option("5")
    form.locator("[name=before]").select_option("1")
    look(host, "familles-correction")
    save_correction(form, "Inès gagne")
    expect(tablet.locator("#tie-break")).to_contain_text("Inès l’emporte")
