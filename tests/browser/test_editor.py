"""Own editions, tried as a new user would: from the home page, by what the screens say."""

import io
import json

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support import quizzes
from tests.support.browser import PHONE, follow, look, settled, tap, view_of
from tests.support.editions import photo, questions_csv, xlsx
from tests.support.pdf import Printed, squeezed

TABLET = {"width": 820, "height": 1100}
SLOW = 90_000


def begin(devices, game, way):
    laptop = devices.laptop()
    follow(laptop.get_by_role("link", name="Mes éditions"))
    follow(laptop.locator("section", has_text=game).get_by_role("link", name=way))
    laptop.wait_for_load_state()
    return laptop


def save_as(page, name):
    expect(page.locator("#trial")).to_contain_text("parties", timeout=SLOW)
    page.get_by_label("Nom de l’édition").fill(name)
    tap(page, "Enregistrer", "#review")
    expect(page.locator(".edition.fresh")).to_contain_text(name, timeout=SLOW)


def cell(page, row, column):
    return page.locator("#grid tbody tr").nth(row - 1).get_by_label(column, exact=True)


def wait_for_card(page):
    page.wait_for_selector("#card[data-shows=print][aria-busy=false]", timeout=SLOW)


def printed_questions(teacher):
    # The shop's previews have a test of their own, and take longer than all the rest.
    teacher.route("**/*.jpg?*", lambda route: route.abort())
    follow(teacher.get_by_role("link", name="Imprimer"))
    tap(teacher, "Rien")
    teacher.get_by_role("checkbox", name="Questions").check()
    with teacher.expect_download(timeout=SLOW) as download:
        tap(teacher, "Télécharger le PDF")
    return Printed(download.value.path().read_bytes())


@pytest.mark.slow
def test_a_teachers_file_of_questions_is_printed_and_asked_in_a_game(devices, tmp_path):
    asked = "Qui chante « l’œuvre ; d’Ovide » <b>n° 1</b> ?"
    rows = [f'"{asked}";Orphée', *(f"Où est né le héros {n} ?;À Thèbes" for n in range(2, 21))]
    path = tmp_path / "trimestre.csv"
    path.write_bytes("\r\n".join(["Question;Réponse", *rows]).encode("cp1252"))

    teacher = begin(devices, "Monovide", "Importer un fichier")
    look(teacher, "editor-import")
    teacher.get_by_label("Choisir un fichier").set_input_files(path)
    expect(teacher.locator("#understood")).to_contain_text("20 lignes lues", timeout=SLOW)
    expect(teacher.locator("#counts")).to_contain_text("Questions : 20")
    expect(teacher.locator("#trial")).to_be_visible(timeout=SLOW)
    look(teacher, "editor-review")
    save_as(teacher, "5e B")
    look(teacher, "editor-shelf")

    fronts = printed_questions(teacher).pages[::2]
    cards = [card for page in fronts for card in page.cards]
    assert [card.number for card in cards] == list(range(1, 21))
    assert squeezed(asked) in squeezed(cards[0].text)

    teacher = devices.open_table("Monovide")
    lea, _sam = (devices.join(teacher.url, name) for name in ("Léa", "Sam"))
    tap(teacher, "5e B")
    expect(teacher.get_by_role("button", name="5e B")).to_have_attribute("aria-pressed", "true")
    look(teacher, "editor-lobby")
    assert "5e B" not in lea.content()
    teacher.wait_for_selector("body:not([aria-busy])")
    tap(teacher, "Cartes imprimées")
    teacher.get_by_label("Qui commence").select_option(label="Léa")
    tap(teacher, "Commencer")
    tap(lea, "3 et 5")
    lea.locator(".numbers").get_by_text("1", exact=True).click()
    expect(lea.locator(".question")).to_contain_text(asked)
    expect(teacher.locator("#answer")).to_contain_text("Orphée")


@pytest.mark.slow
def test_a_kahoot_workbook_and_a_gift_file_are_printed_and_one_topic_is_asked(devices, tmp_path):
    kahoot, gift = tmp_path / "Kahoot.xlsx", tmp_path / "moodle.txt"
    kahoot.write_bytes(xlsx(Sheet1=quizzes.KAHOOT))
    gift.write_text(
        "$CATEGORY: $course$/top/Chapitre 3 : les héros qui volent trop près du soleil\n\n"
        "::Vol::[html]<p>Qui <b>vole</b> ?</p>{~Dédale ~Icare ~Minos =A et B}\n\n"
        "$CATEGORY: $course$/top/La vie d’Ovide\n\nOvide est grec. {F}\n\nRaconte l’exil. {}\n",
        "utf-8",
    )

    teacher = begin(devices, "Monovide", "Importer un fichier")
    teacher.get_by_label("Choisir un fichier").set_input_files(kahoot)
    expect(teacher.locator("#counts")).to_contain_text("Questions : 2", timeout=SLOW)
    teacher.keyboard.press("Escape")
    teacher.locator("#import").click()
    teacher.get_by_text("Ajouter à la suite").click()
    look(teacher, "quiz-import")
    teacher.get_by_label("Choisir un fichier").set_input_files(gift)
    expect(teacher.locator("#counts")).to_contain_text("Questions : 4", timeout=SLOW)
    expect(teacher.locator("#understood")).to_contain_text("c’est une rédaction", timeout=SLOW)
    look(teacher, "quiz-review")
    save_as(teacher, "Mes quiz")

    cards = printed_questions(teacher).pages[0].cards
    asked = (quizzes.LAUREL, quizzes.WEAVER, "Qui vole ?", "Ovide est grec.")
    for card, question in zip(cards, asked, strict=True):
        assert squeezed(question) in squeezed(card.text)

    teacher = devices.open_table("Monovide")
    lea, sam = (devices.join(teacher.url, name) for name in ("Léa", "Sam"))
    for choice in ("Mes quiz", "Séance de 40 minutes", "Chapitre 3"):
        tap(teacher, choice)
        settled(teacher)
    expect(teacher.locator("#in-play")).to_contain_text("1 question en jeu")
    look(teacher, "quiz-topics", whole=True)
    teacher.get_by_label("Qui commence").select_option(label="Léa")
    tap(teacher, "Commencer")
    tap(lea, "3 et 5")
    expect(lea.locator(".question")).to_contain_text("Qui vole ?")
    expect(lea.locator(".options li")).to_have_text(["A Dédale", "B Icare", "C Minos", "D A et B"])
    look(lea, "quiz-question")
    tap(lea, "A et B")
    expect(sam.locator(".verdict.right")).to_contain_text("A et B")


@pytest.mark.slow
def test_a_family_walks_round_its_32_squares_and_plays_on_them(devices, server):
    special = {4: "FOI", 8: "i’tikâf", 12: "DESTIN", 16: "récompense", 20: "FOI", 28: "DESTIN"}
    special[24] = "allez faire al-i’tikâf"
    laptop = begin(devices, "Al Masjid", "Saisir mon plateau")
    name = laptop.get_by_label("Nom écrit sur la case")
    expect(name).to_be_focused()
    name.press("Enter")
    for square in range(1, 32):
        if square in special:
            laptop.get_by_role("radio", name=special[square], exact=True).check()
        else:
            name.fill(f"Ville {square}")
        if square == 1:
            laptop.get_by_label("Prix").fill("beaucoup")
        if square == 13:
            laptop.reload()  # Nothing typed is lost.
            expect(name).to_have_value("Ville 13")
            look(laptop, "editor-walk")
        name.press("Enter")
    tap(laptop, "J’ai fait le tour (32)")
    tap(laptop, "Case 2", "#walk-problems")
    laptop.get_by_label("Prix").fill("60")
    tap(laptop, "J’ai fait le tour (32)")
    expect(laptop.locator("#counts")).to_contain_text("Plateau : 32", timeout=SLOW)
    expect(laptop.locator("#trial")).to_be_visible(timeout=SLOW)
    look(laptop, "editor-walk-review")
    save_as(laptop, "Notre boîte")

    tap(laptop, "Jouer")
    laptop.wait_for_url("**/t/*")
    lea, _sam = (devices.join(laptop.url, name) for name in ("Léa", "Sam"))
    laptop.get_by_role("switch", name="vrais actes").click()
    tap(laptop, "Commencer")
    for player, deeds in (("Léa", (1, 7, 13, 19)), ("Sam", (4, 10, 16, 22))):
        expect(laptop.locator(".acting h2")).to_contain_text(player)
        for number in deeds:
            laptop.locator(f"[name='deeds[]'][value='{number}']").check()
        tap(laptop, "Confirmer", ".acting")
    tap(lea, "3 et 4")
    lea.locator(".acting [name=price]").fill("140")
    look(lea, "editor-price")
    settled(lea)
    lea.locator(".acting [name=price]").press("Enter")
    tap(lea, "Acheter")
    expect(lea.locator("#latest")).to_contain_text("Léa obtient Ville 7")
    view = view_of(server, laptop)
    assert (len(view["squares"]), view["pawns"], view["owners"]["7"]) == (32, [7, 0], 0)

    laptop.goto(laptop.url.split("/t/")[0] + "/editions")
    follow(laptop.get_by_role("link", name="Modifier", exact=True))
    expect(cell(laptop, 6, "Nom")).to_have_value("Ville 7")
    expect(cell(laptop, 6, "Prix")).to_have_value("140")


@pytest.mark.slow
def test_a_card_is_changed_beside_its_preview_and_nothing_is_lost(devices, server):
    page = begin(devices, "Al Masjid", "Copier l’édition")
    cell(page, 1, "Nom").fill("Chez Mamie")
    expect(page.locator("#sketch")).to_contain_text("Chez Mamie")
    cell(page, 1, "Image").click()
    page.get_by_label("Chercher un dessin").fill("chateau")
    look(page, "editor-pictures")
    page.get_by_role("button", name="château", exact=True).click()
    expect(cell(page, 1, "Image").locator("img")).to_have_attribute(
        "src", "/static/pictures/1F3F0.svg"
    )
    cell(page, 1, "Image").click()
    red = {"name": "mamie.jpg", "mimeType": "image/jpeg", "buffer": photo()}
    page.get_by_label("Ma photo").set_input_files(red)
    expect(page.locator("#pictures")).to_be_hidden(timeout=SLOW)
    wait_for_card(page)
    card = Image.open(io.BytesIO(page.locator("#card canvas").screenshot())).convert("RGB")
    assert sum(n for n, (r, g, b) in card.getcolors(1 << 24) if r > 240 and g + b < 40) > 500
    look(page, "editor-laptop")

    cell(page, 2, "Prix").fill("cher")
    expect(cell(page, 2, "Prix")).to_have_attribute("aria-invalid", "true", timeout=SLOW)
    page.set_viewport_size(TABLET)
    page.emulate_media(color_scheme="dark")
    look(page, "editor-tablet-dark")
    tap(page, "Plateau", "#tabs")
    expect(cell(page, 2, "Nom")).to_have_value("Chez Mamie")
    cell(page, 2, "Nom").click()
    tap(page, "Descendre la ligne")
    expect(cell(page, 3, "Nom")).to_have_value("Chez Mamie")
    cell(page, 3, "Nom").fill("Chez Papi")
    tap(page, "Supprimer la ligne")
    tap(page, "Annuler")
    tap(page, "Annuler")
    tap(page, "Vérifier et enregistrer")
    look(page, "editor-problems")
    expect(page.locator("#problems")).to_contain_text("Actes, ligne 2, Prix", timeout=SLOW)
    tap(page, "Corriger dans le tableau")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("75")

    tap(page, "Vérifier et enregistrer")
    page.get_by_label("Nom de l’édition").fill("Vacances")
    page.route("**/api/v1/editions", lambda route: route.abort(), times=1)
    tap(page, "Enregistrer", "#review")
    expect(page.locator("#save-trouble")).not_to_be_empty()
    page.reload()
    expect(page.locator("#recovered")).to_be_visible()
    page.set_viewport_size({"width": 360, "height": 680})
    look(page, "editor-phone")
    tap(page, "Vérifier et enregistrer")
    expect(page.get_by_label("Nom de l’édition")).to_have_value("Vacances")
    save_as(page, "Vacances")
    look(page, "editor-shelf-phone")

    path = f"/api/v1/editions/{page.url.split('saved=')[1].split('#')[0]}"
    tables = json.loads(server.call("GET", path, {"Authorization": f"Bearer {server.key}"})[1])
    squares, deeds = tables["tables"]["squares"], tables["tables"]["deeds"]
    assert [square["name"] for square in squares[1:3]] == ["Al-Hijr", "Chez Mamie"]
    assert (deeds[0]["name"], len(deeds[0]["picture"]), deeds[1]["price"]) == (
        "Chez Mamie",
        64,
        "75",
    )


@pytest.mark.slow
def test_two_thousand_questions_are_searched_and_added_to_by_pasting(devices):
    page = begin(devices, "Monovide", "Importer un fichier")
    rows = questions_csv(2000).replace("Réponse 1500\n", "\n").encode()
    file = {"name": "tout.csv", "mimeType": "text/csv", "buffer": rows}
    page.get_by_label("Choisir un fichier").set_input_files(file)
    expect(page.locator("#problems")).to_be_visible(timeout=SLOW)
    tap(page, "tout.csv, ligne 1501, colonne B", "#problems")
    page.keyboard.type("Pégase")
    expect(page.locator("#grid tbody tr")).to_have_count(50)
    page.get_by_label("Chercher", exact=True).fill("pegase")
    expect(page.locator("#grid tbody th")).to_have_text(["1500"])

    tap(page, "Importer")
    page.get_by_label("Ou coller des lignes").fill("Qui vole ?\tIcare\nQui file ?\tArachné")
    page.get_by_label("Ajouter à la suite").check()
    tap(page, "Importer ces lignes")
    expect(page.locator("#counts")).to_contain_text("Questions : 2 002", timeout=SLOW)
    tap(page, "Voir le tableau")
    expect(cell(page, 2, "Réponse")).to_have_value("Arachné")
    look(page, "editor-2000")


def test_a_family_is_added_on_a_phone(devices):
    page = begin(devices, "7 familles", "Copier l’édition")
    page.set_viewport_size(PHONE)
    tap(page, "Ajouter une famille")
    page.keyboard.type("Les cousins")
    for row, name in enumerate(("Ava", "Bob", "Cléo", "Dan", "Éli", "Fadi"), 45):
        page.locator("#grid tbody th").nth(row - 1).click()
        expect(cell(page, row, "Famille")).to_have_value("Les cousins")
        cell(page, row, "Nom").fill(name)
    wait_for_card(page)
    look(page, "editor-family-phone")
    tap(page, "Agrandir la carte")
    look(page, "editor-family-card-phone")
    tap(page, "Vérifier et enregistrer")
    expect(page.locator("#understood")).to_contain_text("Les cousins", timeout=SLOW)
    expect(page.locator("#problems")).to_be_hidden()
