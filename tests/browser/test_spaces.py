"""Spaces as people meet them: making one, keeping its link, the operator's list, and copies."""

import io
import re
from urllib.parse import parse_qs, urlsplit

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support.api import Api
from tests.support.browser import LAPTOP, barriers, follow, look, tap, wait_until
from tests.support.forked import quick_server
from tests.support.owner import QUESTION

LONG_NAME = "<b>École Saint-Exupéry-des-Bois & Cie"
DARK_ENGLISH = {"locale": "en-GB", "color_scheme": "dark"}


@pytest.fixture
def server(tmp_path, flags):
    with quick_server(tmp_path / "data", *flags) as server:
        yield server


@pytest.fixture
def flags():
    return "--spaces", "open"


def home(server):
    return f"http://ecole.test:{server.port}/"


def key_in(link):
    return parse_qs(urlsplit(link).query)["key"][0]


def opens(server, link):
    return Api(server.call).request("GET", "/space", key_in(link)).body.get("name")


def shown(page):
    """The link on screen, which its QR code must agree with."""
    link = page.locator(".secret code").inner_text()
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.locator(".qr").screenshot())))
    assert code.text == link
    return link


def make_space(page, name):
    page.locator("#welcome input").fill(name)
    page.locator("#welcome button").click()
    return shown(page)


@pytest.mark.slow
def test_a_newcomer_who_reads_nothing_keeps_her_link_and_can_change_it_and_leave(server, devices):
    phone = devices.new(home(server))
    expect(phone.get_by_label("Code de la table")).to_be_in_viewport()
    expect(phone.get_by_role("button", name="Créer mon espace")).to_be_in_viewport()
    expect(phone.locator(".box")).to_have_count(0)
    look(phone, "spaces-welcome", whole=True)
    link = make_space(phone, LONG_NAME)
    look(phone, "spaces-made", whole=True)
    assert barriers(phone) == []
    with phone.expect_download() as saved:
        phone.locator(".big:visible").click()
    assert f'href="{link}"' in saved.value.path().read_text()
    follow(phone.get_by_role("link", name="Continuer"))
    expect(phone.locator("#space")).to_contain_text(LONG_NAME)
    expect(phone.locator("#unkept")).to_have_count(0)
    look(phone, "spaces-home")

    laptop = devices.new(link, LAPTOP, **DARK_ENGLISH)
    look(laptop, "spaces-home-laptop")
    follow(laptop.locator("#space"))
    look(laptop, "spaces-page-laptop")
    tap(laptop, "Rename")
    laptop.get_by_label("Name of the space").fill("CM2 B")
    tap(laptop, "Rename", "#rename")
    expect(laptop.locator("#about h2")).to_have_text("CM2 B")
    tap(laptop, "Show my link")
    second = shown(laptop)
    look(laptop, "spaces-link-laptop")
    follow(laptop.get_by_role("link", name="Continue"))
    laptop.go_back()
    assert key_in(second) not in laptop.content()
    laptop.goto(home(server) + "space")
    laptop.evaluate("localStorage.draft = 'Léa'")
    tap(laptop, "Sign out")
    look(laptop, "spaces-sign-out-laptop")
    tap(laptop, "Sign out", "#sign-out")
    expect(laptop.locator("#welcome")).to_be_visible()
    look(laptop, "spaces-welcome-laptop")
    assert laptop.evaluate("localStorage.length") == 0

    follow(phone.locator("#space"))
    look(phone, "spaces-page", whole=True)
    assert barriers(phone) == []
    tap(phone, "Changer la clé")
    look(phone, "spaces-change")
    tap(phone, "Changer la clé", "#change-key")
    third = shown(phone)
    assert [opens(server, one) for one in (link, second, third)] == [None, None, "CM2 B"]
    phone.reload()
    tap(phone, "Se déconnecter")
    look(phone, "spaces-sign-out-unkept")
    tap(phone, "Se déconnecter", "#sign-out")
    expect(phone.locator("#sign-out :invalid[type=checkbox]")).to_be_focused()
    phone.goto(home(server))
    look(phone, "spaces-unkept")
    tap(phone, "Garder mon lien")
    assert shown(phone) == third

    phone.goto(home(server) + "space")
    tap(phone, "Effacer cet espace")
    phone.get_by_label("définitif").check()
    look(phone, "spaces-erase")
    tap(phone, "Tout effacer")
    expect(phone.locator("#welcome")).to_be_visible()
    assert opens(server, third) is None


@pytest.mark.slow
@pytest.mark.parametrize("flags", [("--spaces", "invited")])
def test_the_operator_hands_spaces_out_and_changes_the_key_of_one_and_erases_one(server, devices):
    stranger = devices.new(home(server), **DARK_ENGLISH)
    expect(stranger.locator("#welcome")).to_contain_text("by invitation")
    look(stranger, "spaces-invited")
    operator = devices.laptop("ecole.test")
    look(operator, "spaces-operator-home")
    follow(operator.get_by_role("link", name="Tous les espaces"))
    names = ["CM1 A", "W" * 40, LONG_NAME]
    operator.get_by_label("Un nom par ligne").fill("\n\n".join(names))
    tap(operator, "Créer et voir les liens")
    expect(operator.locator(".secret h3")).to_have_text(names)
    links = operator.locator(".secret code").all_inner_texts()
    assert [opens(server, link) for link in links] == names
    look(operator, "spaces-handed-out")
    operator.emulate_media(media="print", color_scheme="dark")
    look(operator, "spaces-handed-out-paper", whole=True)
    paper = Image.open(io.BytesIO(operator.screenshot(full_page=True)))
    assert {code.text for code in zxingcpp.read_barcodes(paper)} == set(links)
    operator.emulate_media(media="screen", color_scheme="light")

    stranger.goto(links[0])
    stranger.goto(links[1])
    look(stranger, "spaces-switching")
    tap(stranger, "Open the other space")
    expect(stranger.locator("#space")).to_contain_text(names[1])
    look(stranger, "spaces-home-long-word")

    follow(operator.get_by_role("link", name="revenir à la liste"))
    look(operator, "spaces-list")
    assert barriers(operator) == []
    operator.set_viewport_size(stranger.viewport_size)
    look(operator, "spaces-list-phone", whole=True)
    tap(operator, "Nouvelle clé", "li:has-text('CM1 A')")
    expect(operator.locator("#new-key h3")).to_have_text("CM1 A")
    tap(operator, "Changer la clé")
    links.append(shown(operator))
    operator.reload()
    tap(operator, "Effacer", "li:has-text('WWW')")
    operator.get_by_label("définitif").check()
    look(operator, "spaces-list-erase")
    tap(operator, "Tout effacer")
    expect(operator.locator("#listed li")).to_have_count(2)
    assert [opens(server, link) for link in links] == [None, None, LONG_NAME, "CM1 A"]


@pytest.mark.slow
def test_a_colleague_with_no_space_yet_gets_her_copy_of_an_edition(server, devices):
    edition = {"game": "monovide", "name": LONG_NAME, "tables": {"questions": [QUESTION]}}
    Api(server.call).request("POST", "/editions", server.key, json=edition | {"screen_only": True})
    sender = devices.new(f"{home(server)}?key={server.key}")
    sender.goto(home(server) + "editions")
    links = []
    for withdrawn in (True, False):
        sender.locator(".edition .tools .round").click()
        tap(sender, "Envoyer une copie")
        tap(sender, "Créer un lien")
        links.append(shown(sender))
        look(sender, "spaces-sending-link", whole=True)
        follow(sender.get_by_role("link", name="Revenir aux éditions"))
        expect(sender.locator(".edition small")).to_contain_text("1 lien en attente")
        if withdrawn:
            sender.locator(".edition .tools .round").click()
            tap(sender, "Envoyer une copie")
            look(sender, "spaces-sending")
            with sender.expect_navigation():
                tap(sender, "Retirer 1 lien")

    colleague = devices.new(links[0], **DARK_ENGLISH)
    expect(colleague.locator("main")).to_contain_text("used or withdrawn")
    colleague.goto(links[1])
    look(colleague, "spaces-receiving-stranger", whole=True)
    make_space(colleague, "Year 6")
    tap(colleague, "Copy")
    follow(colleague.get_by_role("link", name="Continue"))
    look(colleague, "spaces-receiving")
    assert barriers(colleague) == []
    tap(colleague, "Add to my editions")
    expect(colleague.locator(".edition.fresh h3")).to_contain_text(LONG_NAME)


@pytest.mark.slow
@pytest.mark.parametrize("flags", [()])
def test_a_laptop_s_owner_changes_the_key_without_meeting_the_word(server, devices):
    laptop = devices.laptop()
    texts = [laptop.locator("body").text_content()]
    follow(laptop.get_by_role("link", name="Mon lien pour un autre appareil"))
    look(laptop, "spaces-machine", whole=True)
    texts.append(laptop.locator("body").text_content())
    tap(laptop, "Changer la clé")
    tap(laptop, "Changer la clé", "#change-key")
    link = shown(laptop)
    texts.append(laptop.locator("body").text_content())
    assert [text for text in texts if re.search("espace", text, re.IGNORECASE)] == []
    assert (opens(server, f"/?key={server.key}"), opens(server, link)) == (None, "")
    follow(laptop.get_by_role("link", name="Plus tard"))
    expect(laptop.locator("#link")).to_be_visible()


@pytest.mark.slow
def test_a_draft_left_on_a_classroom_computer_is_for_its_author_alone(server, devices):
    api = Api(server.call)
    hers, his = (api.request("POST", "/spaces", json={"name": name}).body["key"] for name in "AB")
    computer = devices.new("about:blank", LAPTOP)

    def first_card(key):
        computer.goto(f"{home(server)}?key={key}")
        computer.goto(home(server) + "editions/familles/copy")
        return computer.get_by_role("textbox", name="Nom", exact=True).first

    def shut_out(key):
        return api.request("POST", "/owner/key", key).body["key"]

    first_card(hers).fill("Xyzzy")
    computer.keyboard.press("Tab")
    wait_until(computer, lambda: "Xyzzy" in computer.evaluate("JSON.stringify(localStorage)"))
    hers = shut_out(hers)
    expect(first_card(his)).to_have_value("Horus")
    shut_out(his)
    expect(first_card(hers)).to_have_value("Xyzzy")
