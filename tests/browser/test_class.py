"""A teacher's first two lessons, done through the pages alone until the long middle of play."""

import io
import json
import os
from collections import Counter
from urllib.parse import urlsplit

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support.api import Api, ApiTable
from tests.support.browser import LAPTOP, PHONE, TV, follow, look, settled, tap, wait_until
from tests.support.classes import SPREADSHEET, play_on

TABLET = {"width": 1024, "height": 768}
#: From the home page to five tables playing, besides one paste. One is to shorten the game.
CLICKS = 6


def count_clicks(page):
    clicks = []
    page.expose_function("noteClick", lambda: clicks.append(1))
    page.add_init_script("addEventListener('click', () => noteClick(), true)")
    page.reload()
    return clicks


def scan_all(projector):
    """Each table's link, from left to right, read off the projected page."""
    expect(projector.locator(".qr")).to_have_count(5)
    projector.locator(".qr").evaluate_all("all => Promise.all(all.map((one) => one.decode()))")
    codes = zxingcpp.read_barcodes(Image.open(io.BytesIO(projector.screenshot())))
    return [code.text for code in sorted(codes, key=lambda code: code.position.top_left.x)]


def at_other_sizes(page, name):
    for label, size in {"tv": TV, "tablet": TABLET, "phone": PHONE, "laptop": LAPTOP}.items():
        if label in ("phone", "laptop") or os.environ.get("TABLEE_SHOTS"):
            page.set_viewport_size(size)
            expect(page.locator("main")).to_be_visible()
            look(page, f"class-{name}-{label}", whole=True)


def through_the_api(server, tablet):
    (cookie,) = (c for c in tablet.context.cookies(tablet.url) if c["name"] == "tablee_device")
    table = ApiTable(Api(server.call), tablet.url.rpartition("/t/")[2], server.key)
    return table, cookie["value"]


def answers_in(record, seats):
    """Each seat's name with each verdict, straight from the events."""
    events = [json.loads(line) for line in record.splitlines()[1:]]
    names = {seat["seat"]: seat["name"] for seat in seats}
    answered = [e["data"] for e in events if e["type"] == "monovide.answered"]
    return [(names[one["seat"]], one["question"], one["correct"]) for one in answered]


@pytest.mark.slow
def test_28_pupils_play_at_five_tables_over_two_lessons(devices, server):
    teacher = devices.laptop("salle-12.test")
    clicks = count_clicks(teacher)
    look(teacher, "class-home")
    follow(teacher.get_by_role("link", name="Faire jouer une classe"))
    expect(teacher.get_by_label("Collez la liste")).to_be_focused()
    teacher.keyboard.insert_text(SPREADSHEET)
    expect(teacher.locator("#reading")).to_contain_text("Élèves reconnus : 28")
    at_other_sizes(teacher, "new")
    tap(teacher, "Former les tables")
    expect(teacher.locator(".groups h3 .tag")).to_have_text(["6", "6", "6", "5", "5"])
    at_other_sizes(teacher, "setup")
    teacher.get_by_label("Limite en tours").click()
    teacher.keyboard.type("2")
    teacher.keyboard.press("Tab")
    expect(teacher.locator("#lesson")).to_have_attribute("aria-pressed", "false")
    follow(teacher.get_by_role("link", name="Projeter les tables"))
    links = scan_all(teacher)
    at_other_sizes(teacher, "codes")
    tablets = [devices.new(link, TABLET) for link in links]
    expect(tablets[4].locator("#mark")).to_be_visible()
    assert "Noé" not in tablets[0].content()
    look(tablets[0], "class-door")
    expect(teacher.locator(".request")).to_have_count(5)
    look(teacher, "class-requests")
    tap(teacher, "Accepter 5 appareils")
    expect(tablets[1].locator("#lobby")).to_contain_text("Léa D.")
    look(tablets[1], "class-lobby")
    tap(teacher, "Lancer les parties")
    for tablet in tablets:
        expect(tablet.locator("#playing")).to_be_visible()
    assert len(clicks) == CLICKS

    questions = []
    for tablet in tablets:
        tap(tablet, "3 et 5")
        questions.append(tablet.locator(".question > p").inner_text())
    tap(tablets[2], "Appeler le professeur")
    expect(teacher.locator("#table-3")).to_contain_text("Besoin d’aide")
    expect(teacher.locator(".to-move")).to_have_count(5)
    choices = tablets[0].locator(".options button").all_inner_texts()
    assert not [c for c in choices if f">{c[1:].strip()}<" in teacher.content()]
    at_other_sizes(teacher, "live")
    look(tablets[2], "class-question")
    tap(teacher, "J’arrive")
    expect(tablets[2].locator("#calling")).to_be_hidden()
    tap(teacher, "Tout mettre en pause")
    for tablet in tablets:
        expect(tablet.locator("#paused")).to_be_visible()

    for page in (teacher, *tablets):
        page.goto("about:blank")
    server.kill()
    server.start()
    teacher.goto(f"http://salle-31.test:{server.port}/?key={server.key}")
    follow(teacher.get_by_role("link", name="Ouvrir Ma classe"))
    again = scan_all(teacher)
    assert again == [link.replace("salle-12", "salle-31") for link in links]
    look(teacher, "class-next-lesson")
    for tablet, link in zip(tablets[:4], again, strict=False):
        tablet.goto(link)
    tablets[4].goto(f"http://salle-31.test:{server.port}/")
    tablets[4].get_by_label("Code de la table").fill(links[4][-5:].lower())
    tap(tablets[4], "Entrer")
    tap(teacher, "Accepter 5 appareils")
    absent = teacher.locator("#table-1 .to-move bdi").inner_text()
    tap(teacher, "Absents")
    tap(teacher, absent, "#register")
    expect(teacher.locator("#register [aria-pressed=true]")).to_have_text(absent)
    look(teacher, "class-register")
    tap(teacher, "Fermer", "#register")
    expect(tablets[1].locator("#paused .laying h3")).to_have_count(6)
    look(tablets[1], "class-paused")
    tap(teacher, "Tout reprendre")
    for tablet, question in zip(tablets[1:], questions[1:], strict=True):
        expect(tablet.locator(".question > p")).to_have_text(question)
        expect(tablet.locator("#laying-out")).to_contain_text("Délos")
    look(tablets[1], "class-resumed")
    expect(tablets[0].locator(".acting h2")).not_to_contain_text(absent)
    tablets[1].locator(".options button").first.click()
    expect(tablets[1].locator("#laying-out")).to_be_hidden()
    settled(teacher, tablets[1])

    # The rest of the five games is sent with the tablets' own tokens, to spare their screens.
    tables, board = [through_the_api(server, tablet) for tablet in tablets], teacher.url
    for page in (teacher, *tablets[1:]):
        page.goto("about:blank")
    answers = []
    for table, token in tables:
        assert play_on(table, token)["status"] == "finished"
        record = table.get("/record", server.key).content
        assert b'"how":"limit"' in record
        answers += answers_in(record, table.view(server.key)["seats"])
    expect(tablets[0].locator("#finished")).to_be_visible()
    look(tablets[0], "class-finished")

    teacher.goto(board)
    expect(teacher.locator(".class-table.finished")).to_have_count(5)
    look(teacher, "class-results")
    follow(teacher.get_by_role("link", name="Voir le bilan"))
    expect(teacher.locator("#pupils tbody tr")).to_have_count(28)
    at_other_sizes(teacher, "report")
    view = Api(server.call).request("GET", urlsplit(board).path, server.key)
    labels = {pupil["name"]: pupil["label"] for pupil in view.body["pupils"]}
    rows = [row.split("\t") for row in teacher.locator("#pupils tbody tr").all_inner_texts()]
    asked = Counter(name for name, _, _ in answers)
    right = Counter(name for name, _, correct in answers if correct)
    assert {labels[row[0].strip()]: (int(row[1]), int(row[2])) for row in rows} == {
        label: (asked[label], right[label]) for label in labels.values()
    }
    assert (len(answers) > 10, asked[absent]) == (True, 0)
    missed = Counter(question for _, question, correct in answers if not correct)
    times = teacher.locator("#missed .tag").all_text_contents()
    assert [int(text.split()[0]) for text in times] == sorted(missed.values(), reverse=True)


def test_a_list_that_does_not_fit_stays_on_the_page_and_a_paper_table_is_copied_in(devices):
    teacher = devices.new(
        f"http://school.test:{devices.server.port}/?key={devices.server.key}", LAPTOP, "en-GB"
    )
    follow(teacher.get_by_role("link", name="Play with a class"))
    tap(teacher, "Form the tables")
    expect(teacher.get_by_role("alert")).to_contain_text("this game takes 2 to 96 pupils")
    teacher.get_by_label("Paste the class list").fill("Ann, Ben, Cleo, Dev, Eve, Finn and Gus")
    teacher.get_by_label("Number of tables").select_option("5")
    tap(teacher, "Form the tables")
    expect(teacher.get_by_role("alert")).to_contain_text("Choose 1 to 3 tables")
    teacher.get_by_label("Number of tables").select_option("2")
    tap(teacher, "Form the tables")
    teacher.get_by_role("button", name="Ann", exact=True).drag_to(teacher.locator("#group-2 h3"))
    expect(teacher.locator("#group-2")).to_contain_text("Ann")
    tap(teacher, "Book VIII")
    expect(teacher.locator("#books [aria-pressed=true]")).to_have_text("VIII")
    follow(teacher.get_by_role("link", name="Report"))
    follow(teacher.get_by_role("link", name="Table 1"))
    follow(teacher.get_by_role("link", name="The present group"))
    teacher.get_by_label("Ben · Answered right").fill("4 12")
    teacher.get_by_label("Ben · Missed").fill("2")
    teacher.get_by_label("Ben · Won").check()
    look(teacher, "class-tally")
    tap(teacher, "Save")
    expect(teacher.locator("#totals")).to_have_text("2 right out of 3, in 1 lesson")
    follow(teacher.get_by_role("link", name="Set up"))
    tap(teacher, "7 familles")
    expect(teacher.locator("#mix")).to_be_visible()
    look(teacher, "class-setup-familles", whole=True)
    tap(teacher, "Delete the class")
    tap(teacher, "Erase everything")
    expect(teacher.locator(".hero")).to_be_visible()
    expect(teacher.locator("#classes")).to_have_count(0)


def test_a_refusal_stays_when_the_reading_of_the_list_comes_after_it(devices):
    teacher, held = devices.laptop(), []
    follow(teacher.get_by_role("link", name="Faire jouer une classe"))
    teacher.route("**/class-lists", lambda route: held.append(route))
    teacher.get_by_label("Collez la liste").fill("Léa")
    wait_until(teacher, lambda: held)
    tap(teacher, "Former les tables")
    expect(teacher.get_by_role("alert")).to_contain_text("au moins 2 élèves")
    held[0].continue_()
    expect(teacher.locator("#reading")).to_be_visible()
    assert "au moins 2 élèves" in teacher.locator("#new-class .problem").inner_text()
