"""A table's families, books and topics follow its edition."""

import pytest

from tablee_server.games.familles.rules.setup import Options
from tests.support.owner import Owner
from tests.support.pages import text_of


@pytest.fixture
def owner(site):
    return Owner(site)


def families(*names, domain=""):
    return [
        {"family": name, "name": f"{name} {n}", "domain": domain}
        for name in names
        for n in range(6)
    ]


def ours_and(owner, *names, **traits):
    return owner.tables("familles")["cards"] + families(*names, **traits)


def options(owner, table):
    return owner.site.space.tables.now(table.id).options


def choose(owner, table, edition):
    answer = owner.request("POST", f"/tables/{table.id}/edition", json={"edition": edition})
    assert answer.status == 200, answer.body


def dealt(owner, table):
    table.post("/seats", name="Zoé")
    table.do(owner.key, "start")
    game = owner.site.space.tables.now(table.id).state
    return {game.edition.family[number].name for number in game.options.families}


@pytest.mark.parametrize(
    ("own", "domain", "count"), [("ABCD", "", 7), ("ABC", "nature", 7), ("ABCDEFGHI", "", 9)]
)
@pytest.mark.parametrize("at_opening", [True, False])
def test_own_families_are_all_in_the_default_mix(owner, own, domain, count, at_opening):
    edition = owner.save("familles", cards=ours_and(owner, *own, domain=domain))
    table = owner.open("familles", edition if at_opening else None, start=False)
    if not at_opening:
        choose(owner, table, edition)
    names = dealt(owner, table)
    assert names >= set(own)
    assert len(names) == count


def test_own_families_have_an_open_heading_in_the_lobby_and_a_name_in_the_shop(owner):
    edition = owner.save("familles", cards=ours_and(owner, "Rois"))
    table, browser = owner.open("familles", edition, start=False), owner.site.browser()
    browser.get(f"/?key={owner.key}")
    first = browser.get(f"/t/{table.id}").text.split('id="domain-own"')[1].split("</details>")[0]
    assert "open" in first.split(">")[0]
    assert "Mes familles" in text_of(first)
    assert "Rois" in first
    assert "<h3>Mes familles</h3>" in browser.get(f"/print/familles?edition={edition}").text


def test_chosen_families_are_kept_by_name_and_the_lost_ones_replaced(owner):
    cards = families("A", "B", "C", "Fruits", "D", "Sports", "E")
    table = owner.open("familles", None, start=False, families=[9, 16, 20, 21, 22])
    choose(owner, table, owner.save("familles", cards=cards))
    assert dealt(owner, table) == {"Fruits", "Sports", "A", "B", "C"}


def test_going_back_to_our_edition_brings_the_usual_mix_back(owner):
    edition = owner.save("familles", cards=ours_and(owner, *"ABCD"))
    chosen, waiting = (owner.open("familles", edition, start=False) for _ in range(2))
    choose(owner, chosen, None)
    owner.request("DELETE", f"/editions/{edition}")
    assert [options(owner, table)["families"] for table in (chosen, waiting)] == [None, None]


def test_a_lobby_a_class_and_a_rematch_follow_an_edition_that_loses_families(owner):
    edition = owner.save("familles", cards=families(*"ABCDEFGH"))
    waiting, played = (
        owner.open("familles", edition, start=False, families=[4, 5, 6, 7, 8]) for _ in range(2)
    )
    dealt(owner, played)
    played.do(owner.key, "end")
    body = {"game": "familles", "edition": edition, "names": "Ana\nBob\nCléo"}
    assert owner.request("POST", "/classes", json=body).status == 201
    (classroom,) = owner.site.space.class_store.listed()
    assert list(classroom.options["families"]) == list(range(1, 9))

    assert owner.revise(edition, cards=families(*"ADEFGH")).status == 200
    assert dealt(owner, waiting) == set("DEFGH")
    assert owner.site.space.class_store.find(classroom.id).options["families"] is None
    again = owner.request("POST", f"/tables/{played.id}/rematch", json={}).body["table"]
    assert list(owner.site.space.tables.now(again).options["families"]) == [2, 3, 4, 5, 6]


def test_books_and_topics_that_no_longer_exist_are_dropped(owner):
    rows = [
        {"question": "Qui ?", "answer": "Io", "book": "1", "topic": "Amours"},
        {"question": "Où ?", "answer": "Ici", "topic": "Lieux"},
    ]
    table = owner.open("monovide", None, start=False, books=[1, 8])
    choose(owner, table, owner.save(questions=rows))
    assert list(options(owner, table)["books"]) == [1]
    table.do(owner.key, "configure", options={"topics": ["Amours"]})
    choose(owner, table, owner.save(name="Autre", questions=rows[1:]))
    assert not options(owner, table)["books"]
    assert not options(owner, table)["topics"]
    table.do(owner.key, "start")


def test_families_with_no_domain_are_not_taken_for_alike(owner):
    editions = owner.site.space.editions
    saved = editions.find(owner.save("familles", cards=families(*"ABCDEFG")))
    assert Options().difficulty(editions.content(saved)) == "easy"
