import json
import re

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from tablee_server.cli import main
from tests.support.api import Api
from tests.support.browser import LAPTOP, TV, follow, look, scan, settled, tap


def start_evening(devices):
    laptop = devices.open_table("La banque")
    look(laptop, "lobby-empty")
    url = scan(laptop)
    phones = [devices.join(url, name) for name in ("Léa", "Sam", "Inès")]
    expect(laptop.locator(".people .person")).to_have_text(["Léa", "Sam", "Inès"])
    look(laptop, "lobby")
    look(phones[0], "lobby-phone", whole=True)
    tap(laptop, "Commencer")
    for phone in phones:
        holds(phone, "1 500")
    return laptop, *phones


def under_way(devices, *names):
    """The pages of the host and the players who are named, at a table that is past its lobby."""
    table = Api(devices.server.call).open()
    tokens = dict(zip(("host", "Léa", "Sam"), (table.host, *table.tokens), strict=False))
    pages = [devices.holding(tokens[name], devices.server.link(table)) for name in names]
    if names[0] == "host":
        pages[0].set_viewport_size(LAPTOP)
    return pages


def holds(phone, amount):
    expect(phone.locator("#purse .balance")).to_have_text(amount)


def key_in(page, target, amount):
    tap(page, target, ".tiles")
    for digit in str(amount):
        page.locator(f"#paying [data-key='{digit}']").click()


def pay(page, target, amount):
    key_in(page, target, amount)
    tap(page, "Payer", "#paying")
    expect(page.locator("#paying")).to_be_hidden()


@pytest.mark.slow
def test_an_evening_survives_a_killed_server_and_replays(devices, server, tmp_path):
    laptop, lea, sam, ines = start_evening(devices)
    assert lea.evaluate("isSecureContext") is False
    tv = devices.new(f"{laptop.url}/screen", TV)

    pay(lea, "Sam", 120)
    holds(sam, "1 620")
    expect(sam.locator(".toast[data-tone=gain]").last).to_contain_text("Léa verse 120 à Sam")
    look(sam, "bank-phone")

    pay(ines, "Léa", 999)
    tap(ines, "Annuler mon coup")
    expect(lea.locator(".toast").last).to_contain_text("Annulé")
    holds(lea, "1 380")

    tap(sam, "Demander mon salaire")
    expect(laptop.locator("#game .notice")).to_contain_text("Sam demande 200 à la banque")
    look(laptop, "bank-laptop")
    tap(laptop, "Payer", "#game .notice")
    holds(sam, "1 820")
    pay(ines, "La cagnotte", 50)

    server.kill()
    key_in(lea, "Inès", 30)
    tap(lea, "Payer", "#paying")
    expect(lea.locator("#sending")).to_be_visible()
    expect(sam.locator("#offline")).to_be_visible()
    server.start()

    holds(lea, "1 350")
    holds(ines, "1 480")
    expect(sam.locator("#offline")).to_be_hidden()
    pay(sam, "Chaque joueur", 10)
    for phone, amount in ((lea, "1 360"), (sam, "1 800"), (ines, "1 490")):
        holds(phone, amount)
    expect(tv.locator(".scores .balance")).to_have_text(["1 360", "1 800", "1 490"])
    look(tv, "bank-tv")

    tap(laptop, "Menu")
    tap(laptop, "Terminer", "#menu")
    tap(laptop, "Terminer\u00a0: Sam gagne", "#ending")
    expect(lea.locator(".felt h2")).to_contain_text("Sam gagne")
    look(lea, "results-phone", whole=True)
    with laptop.expect_download() as download:
        laptop.get_by_role("link", name="Télécharger").click()
    download.value.save_as(record := str(tmp_path / "evening.jsonl"))
    assert CliRunner().invoke(main, ["verify", record]).exit_code == 0
    replayed = json.loads(CliRunner().invoke(main, ["replay", record, "--json"]).output)
    assert replayed["balances"] == {
        "bank": -4700, "pot": 50, "seat:0": 1360, "seat:1": 1800, "seat:2": 1490,
    }  # fmt: skip

    follow(ines.get_by_role("link", name="Revoir"))
    expect(ines.locator(".scores .balance")).to_have_text(["1 500"] * 3)
    ines.get_by_role("link", name="Coup suivant").click()
    expect(ines.locator(".scores .balance")).to_have_text(["1 380", "1 620", "1 500"])
    look(ines, "replay-phone")
    ines.keyboard.press("End")
    expect(ines.locator(".scores .balance")).to_have_text(["1 360", "1 800", "1 490"])
    sam.locator("#game .standings a", has_text="Léa").click()
    expect(sam.locator(".statement tbody td:last-child")).to_have_text(
        ["1 360", "1 350", "annulé", "1 380", "1 500"]
    )
    look(sam, "statement-phone")

    tap(laptop, "Rejouer")
    expect(lea.locator("#lobby .people .person")).to_have_text(["Léa", "Sam", "Inès"])
    expect(lea.locator(".bar .person")).to_have_text("Léa")
    expect(tv.locator(".gathering")).to_be_visible()
    look(tv, "lobby-tv")


@pytest.mark.slow
def test_next_week_on_another_address_everyone_gets_their_seat_back(devices, server):
    laptop, lea, *_ = start_evening(devices)
    pay(lea, "Sam", 120)
    tap(laptop, "Menu")
    tap(laptop, "Mettre en pause")
    expect(lea.locator(".felt h2")).to_have_text("En pause")
    devices.close()
    server.kill()
    server.start()

    laptop = devices.laptop("grenier.test")
    look(laptop, "home", whole=True)
    follow(laptop.get_by_role("link", name="Reprendre"))
    url = scan(laptop)
    assert url.startswith("http://grenier.test:")
    phones = {}
    for name in ("Sam", "Inès", "Léa"):
        phones[name] = devices.new(url)
        look(phones[name], "door-returning")
        tap(phones[name], name)
        expect(laptop.locator(".notice")).to_contain_text(name)
        look(laptop, "resuming")
        tap(laptop, "Accepter")
        expect(phones[name].locator(".bar .person")).to_have_text(name)
    tap(laptop, "Reprendre la partie")

    for name, amount in {"Léa": "1 380", "Sam": "1 620", "Inès": "1 500"}.items():
        holds(phones[name], amount)
    pay(phones["Sam"], "Inès", 20)
    holds(phones["Inès"], "1 520")
    expect(laptop.locator(".tiles li:not(.common)")).to_have_count(3)


@pytest.mark.slow
def test_a_phone_whose_link_is_cut_is_shown_offline_and_catches_up_untouched(devices):
    laptop, lea, sam = under_way(devices, "host", "Léa", "Sam")
    key_in(sam, "Léa", 75)
    sam.context.set_offline(True)
    expect(sam.locator("#offline")).to_be_visible()
    expect(laptop.locator("[id='tile-seat:1']")).to_contain_text("hors ligne")
    for _ in range(5):
        pay(lea, "Sam", 1)
    sam.context.set_offline(False)
    holds(sam, "1 505")
    expect(sam.locator("#paying [name=amount]")).to_have_value("75")
    expect(sam.locator("#paying")).to_be_visible()
    look(sam, "keypad-phone")
    expect(laptop.locator("[id='tile-seat:1']")).not_to_contain_text("hors ligne")


def test_a_host_plays_on_a_phone_that_sleeps_two_hours_and_hears_money_arrive(devices, server):
    papa = devices.new(f"http://salon.test:{server.port}/")
    papa.clock.install()
    papa.locator(".box", has_text="La banque").click()
    papa.locator("#new-name").fill("Papa")
    look(papa, "lobby-host-phone", whole=True)
    tap(papa, "C’est moi")
    lea = devices.join(papa.url, "Léa")
    tap(papa, "Commencer")
    holds(papa, "1 500")
    settled(papa)
    papa.clock.fast_forward("02:00:00")
    papa.evaluate("notes = 0; OscillatorNode.prototype.stop = () => notes++; 0")
    pay(lea, "Papa", 5)
    holds(papa, "1 505")
    assert papa.evaluate("notes") > 0
    key_in(papa, "Léa", 40)
    look(papa, "keypad-host-phone")
    tap(papa, "Demander", "#paying")
    tap(lea, "Payer", ".notice")
    holds(papa, "1 545")


def test_a_payment_whose_answer_is_lost_is_retried_under_its_id_and_counts_once(devices):
    lea, sam = under_way(devices, "Léa", "Sam")
    ids = []

    def lose_the_first_answer(route):
        ids.append(route.request.post_data_json["id"])
        if len(ids) > 1:
            return route.continue_()
        direct = route.request.url.replace("salon.test", "127.0.0.1")
        token = lea.context.cookies()[0]["value"]
        assert route.fetch(url=direct, headers={"Authorization": f"Bearer {token}"}).ok
        return route.abort()

    lea.route("**/commands", lose_the_first_answer)
    pay(lea, "Sam", 100)
    assert ids == [ids[0]] * 2
    holds(sam, "1 600")


def test_a_late_answer_does_not_pass_the_next_payment_off_as_paid(devices):
    lea, sam = under_way(devices, "Léa", "Sam")
    lea.route("**/commands", lambda route: route.abort())
    key_in(lea, "La banque", 11)
    tap(lea, "Payer", "#paying")
    tap(lea, "Fermer", "#paying")
    key_in(lea, "Sam", 22)
    lea.unroute("**/commands")
    holds(lea, "1 489")
    tap(lea, "Payer", "#paying")
    holds(sam, "1 522")


def test_a_double_tap_pays_once_and_two_deliberate_taps_pay_twice(devices):
    laptop, lea = under_way(devices, "host", "Léa")
    salary = laptop.get_by_role("button", name="Salaire de Léa")
    salary.dblclick(delay=30)
    holds(lea, "1 700")
    salary.click()
    salary.click()
    settled(laptop)
    holds(lea, "2 100")


def test_without_websockets_a_phone_plays_by_fetching(devices):
    laptop = devices.open_table("La banque")
    lea = devices.join(laptop.url, "Léa")
    lea.route_web_socket(re.compile("socket.io"), lambda socket: socket.close())
    lea.reload()
    tap(laptop, "Commencer")
    tap(laptop, "Salaire de Léa")
    holds(lea, "1 700")
    expect(laptop.locator("[id='tile-seat:0']")).not_to_contain_text("hors ligne")


@pytest.mark.parametrize(
    ("typed", "told"),
    [("9 999", "has only 1,500"), ("1.500", "with no point"), ("-3", "whole number")],
)
def test_a_bad_amount_is_explained_in_the_sheet_and_can_be_mended(devices, typed, told):
    laptop = devices.open_table("La banque")
    name = "<img src=x onerror=alert(1)>"
    phone = devices.join(laptop.url, name, locale="en-GB", color_scheme="dark")
    tap(laptop, "Commencer")
    tap(phone, "The bank", ".tiles")
    phone.locator("#paying [name=amount]").fill(typed)
    tap(phone, "Pay", "#paying")
    expect(phone.locator("#paying .problem")).to_contain_text(told)
    look(phone, "refusal-dark")
    phone.locator("#paying [name=amount]").fill("1 400")
    tap(phone, "Pay", "#paying")
    holds(phone, "100")
    expect(laptop.locator("[id='tile-seat:0'] .person")).to_have_text(name)


def test_with_no_phone_the_lobby_explains_and_the_laptop_plays_alone(devices):
    laptop = devices.open_table("La banque")
    laptop.clock.install()
    laptop.reload()
    expect(laptop.get_by_text("autorisez Python")).to_be_hidden()
    laptop.clock.fast_forward("00:31")
    expect(laptop.get_by_text("autorisez Python")).to_be_visible()
    look(laptop, "lobby-trouble", whole=True)
    tap(laptop, "Jouer sur cet appareil seul")
    for name in ("Léa", "Sam"):
        settled(laptop)
        laptop.keyboard.type(f"{name}\n")
        expect(laptop.locator(".people")).to_contain_text(name)
    tap(laptop, "Placer Sam plus tôt")
    tap(laptop, "Monovide")
    laptop.get_by_label("Somme de départ").fill("3.1")
    tap(laptop, "Commencer")
    expect(laptop.locator("[data-option]:invalid")).to_be_focused()
    settled(laptop)  # Any sooner, the same tap would be the second half of a double tap.
    laptop.get_by_label("Somme de départ").fill("31")
    tap(laptop, "Commencer")

    tap(laptop, "Sam", ".tiles")
    laptop.locator("#paying .chip", has_text="Léa").click()
    tap(laptop, "carte de sortie")
    look(laptop, "keypad-laptop")
    tap(laptop, "Payer", "#paying")
    expect(laptop.locator("#recent li").first).to_contain_text(
        "Léa verse 2 aurei à Sam (carte de sortie)"
    )
    first = laptop.locator(".tile .sum").first
    expect(first).to_have_attribute("aria-label", "17\u00a0aurei et 1\u00a0sesterce")

    tap(laptop, "Annuler un coup")
    look(laptop, "undo-laptop")
    tap(laptop, "Annuler 1 coup")
    expect(first).to_have_attribute("aria-label", "15\u00a0aurei et 1\u00a0sesterce")


@pytest.mark.slow
def test_a_latecomer_types_the_code_and_is_let_in_and_a_tablet_is_shared(devices):
    (laptop,) = under_way(devices, "host")
    tap(laptop, "Menu")
    tap(laptop, "Inviter")
    code = laptop.locator("#invite .code").inner_text()
    tap(laptop, "Fermer", "#invite")
    hugo = devices.new(laptop.url.split("/t/")[0])
    look(hugo, "home-phone", whole=True)
    hugo.get_by_label("Code de la table").fill(code.lower())
    tap(hugo, "Entrer")
    hugo.get_by_text("Tu viens d’arriver").click()
    hugo.locator("#join [name=name]").fill("Hugo")
    look(hugo, "door-late", whole=True)
    tap(hugo, "Demander à entrer")
    tap(laptop, "Accepter")
    holds(hugo, "1 500")

    tablet = devices.new(laptop.url)
    tap(tablet, "appareil partagé")
    tap(laptop, "Accepter")
    tap(tablet, "Salaire de Hugo")
    holds(hugo, "1 700")
    look(tablet, "shared-phone", whole=True)

    tap(laptop, "Menu")
    tap(laptop, "Corriger une erreur")
    laptop.get_by_label("Retirer à").select_option(label="Hugo")
    laptop.get_by_label("Donner à").select_option(label="La banque")
    laptop.locator("#correct [name=amount]").fill("200")
    laptop.locator("#correct [name=reason]").fill("compté deux fois")
    look(laptop, "correction-laptop")
    tap(laptop, "Corriger", "#correct")
    holds(hugo, "1 500")
    expect(hugo.locator("#recent li").first).to_contain_text("compté deux fois")
