"""The editor's drafts: in two tabs at once, with a text that will not print, from an export."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tablee_printables.editions.writing import as_xlsx
from tablee_server.registry import LAYOUTS
from tests.support.browser import follow, look, tap

SLOW = 90_000


def tab(laptop, path="/editions/familles/copy"):
    page = laptop.context.new_page()
    page.route("**/check", lambda route: route.abort())
    page.goto(urljoin(laptop.url, path))
    return page


def cell(page, column="Nom", row=0):
    return page.locator("#grid tbody tr").nth(row).get_by_label(column, exact=True)


def write(page, name):
    cell(page).fill(name)
    page.wait_for_function(
        "name => Object.values(localStorage).some((text) => text.includes(name))", arg=name
    )


@pytest.mark.slow
def test_each_tab_keeps_its_own_draft(devices):
    laptop = devices.laptop()
    first, second = tab(laptop), tab(laptop)
    write(first, "Thot")
    write(second, "Seth")
    for page, name in ((first, "Thot"), (second, "Seth")):
        page.reload()
        expect(cell(page)).to_have_value(name)

    third = tab(laptop)
    expect(cell(third)).to_have_value("Seth")
    write(third, "Nout")
    second.wait_for_function("Object.values(localStorage).some((text) => text.includes('Seth'))")
    tap(third, "Abandonner", "#recovered")
    with third.expect_navigation():
        third.locator("#start-again").click()
    expect(cell(third)).to_have_value("Horus")
    second.reload()
    expect(cell(second)).to_have_value("Seth")

    first.close()
    tap(second, "Abandonner", "#recovered")
    with second.expect_navigation():
        second.locator("#start-again").click()
    expect(cell(tab(laptop))).to_have_value("Thot")


@pytest.mark.slow
def test_a_text_that_will_not_fit_is_named_before_saving_and_in_the_shop(devices):
    page = devices.laptop()
    page.route("**/*.jpg?*", lambda route: route.abort())
    page.goto(urljoin(page.url, "/editions/familles/copy"))
    cell(page, "Texte", 4).fill(("Ce dieu à tête de chacal veille sur les momies. " * 6)[:253])
    tap(page, "Vérifier et enregistrer")
    expect(page.locator("#misprints li")).to_contain_text(["ligne 5"], timeout=SLOW)
    expect(page.locator("#save")).to_be_hidden()
    page.get_by_label("Nom de l’édition").fill("Trop bavarde")
    page.keyboard.press("Enter")
    look(page, "editor-misprints")
    tap(page, "Enregistrer pour les écrans seulement")
    follow(page.locator(".edition.fresh").get_by_role("link", name="Imprimer"), timeout=SLOW)
    expect(page.locator("#misprints")).to_contain_text("carte n° 5", timeout=SLOW)
    look(page, "shop-misprints")
    follow(page.get_by_role("link", name="Corriger dans le tableau"))
    page.locator("#misprints li button").click(timeout=SLOW)
    expect(cell(page, "Texte", 4)).to_be_focused()


@pytest.mark.slow
def test_a_doubtful_answer_is_asked_beside_its_row_until_it_is_settled(devices):
    page = devices.laptop()
    page.goto(urljoin(page.url, "/editions/monovide/copy#import"))
    rows = "Question;Réponse 1;Réponse 2;Réponse 3;Bonne réponse\nCombien de Parques ?;2;3;9;2"
    page.get_by_label("Ou coller des lignes").fill(rows)
    tap(page, "Importer ces lignes")
    page.get_by_role("button", name="Corriger dans le tableau").click(timeout=SLOW)
    asked = page.locator("#row-problems li")
    expect(asked).to_contain_text("B. 3", timeout=SLOW)
    expect(asked).to_be_in_viewport(ratio=1)
    cell(page, "Réponse").fill("Choix B")
    expect(asked).to_have_count(0, timeout=SLOW)


def test_an_imported_export_brings_its_name(devices, tmp_path):
    layout = LAYOUTS["rummy"]
    (tmp_path / "a.xlsx").write_bytes(as_xlsx(layout, layout.ours(), "fr", name="Chez Mamie"))
    page = tab(devices.laptop(), "/editions/rummy/copy#import")
    page.get_by_label("Choisir un fichier").set_input_files(tmp_path / "a.xlsx")
    expect(page.get_by_label("Nom de l’édition")).to_have_value("Chez Mamie", timeout=SLOW)
