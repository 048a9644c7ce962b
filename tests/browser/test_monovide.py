import pytest
from playwright.sync_api import expect

from tablee_printables.monovide.layout import LAYOUT
from tests.support.browser import TV, follow, look, settled, tap, view_of

QUESTIONS = LAYOUT.ours().question


def wiretap(page):
    """Reload a page, and from then on keep all that it receives, by socket or by HTTP."""
    frames, responses = [], []
    page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
    page.on("response", lambda r: "/static/" not in r.url and responses.append(r))
    page.reload()
    return lambda: "".join([*frames, *(r.text() for r in responses), page.content()])


def number(page, card):
    page.locator(".numbers").get_by_text(str(card), exact=True).click()


def card_that(effect, amount=0):
    return next(c.number for c in LAYOUT.ours().fortuna if (c.effect, c.amount) == (effect, amount))


@pytest.mark.slow
def test_a_class_plays_to_a_win_and_an_open_answer_reaches_its_reader_alone(devices, server):
    teacher = devices.open_table("Monovide")
    door = devices.new(teacher.url)
    look(door, "monovide-door")
    lea, sam = (devices.join(teacher.url, name) for name in ("Léa", "Sam"))
    tv = devices.new(f"{teacher.url}/screen", TV)
    tap(teacher, "Cartes imprimées")
    teacher.get_by_label("Qui commence").select_option(label="Chacun lance un vrai dé")
    look(teacher, "monovide-lobby", whole=True)
    tap(teacher, "Commencer")
    tap(lea, "6", ".dice-grid")
    tap(sam, "2", ".dice-grid")
    taps = [wiretap(page) for page in (teacher, lea, sam, tv, door)]

    tap(lea, "3 et 5")
    look(lea, "monovide-numbers")
    number(lea, 1)
    for page in (lea, sam, tv):
        expect(page.locator(".question")).to_contain_text(QUESTIONS[1].question)
    expect(teacher.locator("#answer")).to_contain_text(QUESTIONS[1].answer)
    assert [QUESTIONS[1].answer in received() for received in taps] == [True, *[False] * 4]
    tv.evaluate("speechSynthesis.speak = (said) => { globalThis.said = [said.lang, said.text] }; 0")
    tap(tv, "Lire à voix haute")
    assert tv.evaluate("said") == ["fr-FR", QUESTIONS[1].question]
    for page, name in ((lea, "asked"), (teacher, "reader"), (tv, "tv-question")):
        look(page, f"monovide-{name}")
    tap(teacher, "Juste")
    expect(tv.locator(".verdict")).to_contain_text(QUESTIONS[1].reference)
    look(lea, "monovide-purchase")
    look(tv, "monovide-tv-purchase")
    tap(lea, "Acheter")
    for _ in range(2):
        tap(lea, "Bâtir une domus sur Délos")
    look(lea, "monovide-waiting", whole=True)

    tap(sam, "2 et 4")
    number(sam, 2)
    tap(teacher, "Juste")
    tap(sam, "Acheter")
    tap(lea, "4 et 6")
    tap(sam, "1 et 1")
    expect(sam.locator("#latest")).to_contain_text("plus 2 aurei pour 2 domus")
    tap(lea, "4 et 5")
    tap(sam, "2 et 2")
    number(sam, card_that("inferi"))
    expect(tv.locator(".inferi .pawn")).to_have_count(2)
    look(tv, "monovide-tv-inferi")
    look(lea, "monovide-inferi")
    tap(lea, "Répondre à une question")
    number(lea, 3)
    tap(teacher, "Faux")
    tap(sam, "Payer l’amende")
    tap(sam, "1 et 2")
    number(sam, card_that("pay", 3))

    expect(sam.locator(".ways")).to_contain_text("Dette réglée")
    look(sam, "monovide-debt")
    tap(sam, "Revendre à l’Argentaria")
    tap(lea, "Répondre à une question")
    number(lea, 4)
    tap(teacher, "Juste")
    tap(sam, "1 et 3")
    number(sam, card_that("pay", 3))

    expect(tv.locator("#recent")).to_contain_text("faillite, Sam est hors jeu")
    expect(lea.locator(".felt h2")).to_contain_text("Léa gagne")
    settled(sam)
    assert view_of(server, teacher)["winners"] == [0]
    follow(teacher.locator("#game").get_by_role("link", name="Bilan"))
    expect(teacher.locator(".report h2")).to_contain_text(
        ["2 bonnes réponses sur 3", "1 bonne réponse sur 1"]
    )
    look(teacher, "monovide-report")


def one_device(devices, names, *choices):
    laptop = devices.open_table("Monovide")
    for name in names:
        laptop.locator("#new-name").fill(name)
        tap(laptop, "Ajouter")
        settled(laptop)
    for choice in choices:
        tap(laptop, choice)
    laptop.get_by_label("Qui commence").select_option(label=names[0])
    tap(laptop, "Commencer")
    tap(laptop, "4 et 4")
    expect(laptop.locator(".question")).to_be_visible()
    return laptop


@pytest.mark.slow
def test_on_one_device_the_server_marks_the_choice_and_the_reader_overrules(devices, server):
    names = ("Léa", "Sam", "Inès", "Hugo", "Maryam", "Noé", "Jade", "Jean-Baptiste")
    laptop = one_device(devices, names)
    shown = view_of(server, laptop)["question"]
    question = QUESTIONS[shown["number"]]
    look(devices.new(f"{laptop.url}/screen", TV), "monovide-tv-choices")
    look(laptop, "monovide-choices")
    laptop.locator(".options button").nth(shown["choices"].index(question.wrong[0])).click()
    expect(laptop.locator(".verdict.wrong")).to_contain_text(question.answer)
    tap(laptop, "Compter juste")
    tap(laptop, "Acheter")
    tap(laptop, "Bâtir ou vendre pour Léa")
    tap(laptop, "Bâtir une domus sur Délos")
    expect(laptop.locator("dialog[open]")).to_contain_text("Léa, c’est votre argent")
    assert view_of(server, laptop)["domus"] == {}
    look(laptop, "monovide-consent")
    tap(laptop, "dit oui")
    expect(laptop.locator("#managing-0 .domus")).to_have_attribute("aria-label", "1 domus")
    look(devices.new(f"{laptop.url}/screen", TV), "monovide-tv-eight")


def test_on_one_device_a_spoken_answer_shows_only_while_the_button_is_held(devices, server):
    laptop = one_device(devices, ("Léa", "Sam"), "Le lecteur dit juste ou faux")
    answer = QUESTIONS[view_of(server, laptop)["question"]["number"]].answer
    expect(laptop.locator("#peek b")).to_have_text("…")
    laptop.locator("#peek").hover()
    laptop.mouse.down()
    expect(laptop.locator("#peek b")).to_have_text(answer)
    expect(laptop.locator("#peek b")).to_be_visible()
    look(laptop, "monovide-peek")
    laptop.mouse.up()
    expect(laptop.locator("#peek b")).to_be_hidden()
    expect(laptop.locator("#latest")).to_contain_text("La réponse est regardée")
