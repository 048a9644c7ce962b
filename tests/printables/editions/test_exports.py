"""An exported edition comes back whole, even on another computer."""

import io

import pytest
from openpyxl import load_workbook

from tablee_printables.editions.reading import read_files
from tablee_server.registry import LAYOUTS
from tests.support.editions import photo
from tests.support.owner import Owner

NAME = "5e B : l’été <& Cie> / 2"


@pytest.fixture
def owner(site):
    return Owner(site)


@pytest.fixture
def edition(owner):
    cards = owner.tables("familles")["cards"]
    for card, kind in zip(cards, ("JPEG", "PNG"), strict=False):
        sent = {"file": (io.BytesIO(photo((300, 200), kind=kind)), "photo")}
        card["picture"] = owner.request("POST", "/pictures", data=sent).body["picture"]
    return owner.save("familles", NAME, cards=cards)


def exported(owner, edition, suffix):
    headers = {"Authorization": f"Bearer {owner.key}"}
    return owner.site.browser().get(f"/api/v1/editions/{edition}.{suffix}", headers=headers).data


def with_resaved(content):
    file = io.BytesIO()
    load_workbook(io.BytesIO(content)).save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("suffix", "change"), [("zip", bytes), ("xlsx", bytes), ("xlsx", with_resaved)]
)
def test_an_export_keeps_its_name_and_pictures(owner, edition, suffix, change):
    content = change(exported(owner, edition, suffix))
    editions = owner.site.space.editions
    saved = editions.find(edition)
    elsewhere = read_files(LAYOUTS["familles"], [(f"renamed.{suffix}", content)])
    assert (elsewhere.name, elsewhere.edition) == (NAME, editions.content(saved))
    assert elsewhere.pictures == editions.pictures_of(saved)
    assert len(elsewhere.pictures) == 2
    assert [note.key for note in elsewhere.notes] == ["read.table"]

    here = owner.read("familles", content, f"renamed.{suffix}").body
    assert (here["name"], here["tables"], len(here["notes"])) == (NAME, owner.tables(edition), 1)


def test_another_programs_title_is_no_name(owner):
    book, file = load_workbook(io.BytesIO(exported(owner, "rummy", "xlsx"))), io.BytesIO()
    book.properties.title = "Quiz template"
    book.save(file)
    assert "name" not in owner.read("rummy", file.getvalue(), "steps.xlsx").body


@pytest.mark.parametrize("suffix", ["zip", "xlsx"])
def test_a_questions_topic_survives_the_editor_and_its_export(owner, suffix):
    first = owner.save(questions=[{"question": "Qui ?", "answer": "Io", "topic": "Chapitre 1"}])
    again = owner.save(name="Copie", **owner.tables(first))
    back = owner.read("monovide", exported(owner, again, suffix), f"a.{suffix}").body
    assert [row["topic"] for row in back["tables"]["questions"]] == ["Chapitre 1"]
