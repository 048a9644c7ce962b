"""The deeds that the owner's tables remember, and the pages that look back on them."""

import pytest

from tablee_events.bank import Card
from tablee_printables.bank.layout import LAYOUT
from tablee_printables.editions.reading import read_files
from tests.support.api import ApiTable

QUAY = "Quai du Héron"


@pytest.fixture
def key(site):
    return site.space.credentials.owner_key


def started(site, opener, title="Rivages"):
    body = {"game": "bank", "title": title, "player": "Léa"}
    opened = site.api.request("POST", "/tables", opener, json=body).body
    table = ApiTable(site.api, opened["table"], opened["host_token"])
    table.do(table.host, "add_seat", name="Sam")
    table.do(table.host, "start")
    return table


def for_sale(table):
    return [(deed["name"], deed["price"], deed["holder"]) for deed in table.view()["deeds"]]


@pytest.mark.parametrize(("title", "again"), [("Rivages", "RIVAGÉS"), (None, None)])
def test_the_owners_next_table_of_that_title_has_the_deeds_for_sale(site, key, title, again):
    table = started(site, key, title)
    table.do(table.host, "buy", name=QUAY, price=350, colour="blue")
    second = started(site, key, again)
    second.do(second.host, "buy", name=QUAY, price=20)
    assert for_sale(started(site, key, again)) == [(QUAY, 350, None)]
    assert for_sale(started(site, key, "Autre")) == []


def test_a_guests_table_neither_reads_nor_writes_the_owners_box(site, key):
    table = started(site, key)
    table.do(table.host, "buy", name=QUAY, price=350)
    for title in ("Rivages", "Autre"):
        guests = started(site, None, title)
        assert for_sale(guests) == []
        guests.do(guests.host, "buy", name="Rue Neuve", price=1)
    (box,) = site.space.editions.listed("bank")
    assert site.space.editions.content(box).deeds == (Card(QUAY, 350),)


def rematch_of(site, table, key=None):
    """By the host's token, unless the owner's key is given."""
    table.do(table.host, "end", winners=[0])
    token = key or table.host
    opened = site.api.request("POST", f"/tables/{table.id}/rematch", token, json={}).body
    return ApiTable(site.api, opened["table"], token)


def test_any_hosts_rematch_goes_on_with_the_box(site, key):
    table = started(site, key)
    for name in (QUAY, "Gare"):
        table.do(table.host, "buy", name=name, price=350)
        table = rematch_of(site, table)
        table.do(table.host, "start")
    assert for_sale(table) == [(QUAY, 350, None), ("Gare", 350, None)]
    owners = rematch_of(site, table, key)
    owners.do(key, "retitle", title="Autre")
    owners.do(key, "start")
    assert for_sale(owners) == []


def test_a_hosts_rematch_under_another_title_reaches_no_box(site, key):
    for title in ("Autre", "Rivages"):
        table = started(site, key, title)
        table.do(table.host, "buy", name=QUAY, price=350)
    table = rematch_of(site, table)
    table.do(table.host, "retitle", title="Autre")
    table.do(table.host, "start")
    assert for_sale(table) == []
    table.do(table.host, "buy", name="Gare", price=1)
    for title in ("Autre", "Rivages"):
        assert for_sale(started(site, key, title)) == [(QUAY, 350, None)]


def test_an_undo_and_a_correction_reach_the_box(site, key):
    table = started(site, key)
    table.do(table.host, "buy", name="Qaui", price=35)
    table.do(table.host, "buy", name="Rue Neuve", price=1)
    table.do(table.host, "undo")
    table.do(table.host, "correct_deed", deed="Qaui", name=QUAY, price=350, reason="-")
    assert for_sale(started(site, key)) == [(QUAY, 350, None)]


def test_a_box_that_was_brought_whole_is_for_sale_under_its_name(site, key):
    tables = {"deeds": [{"name": QUAY, "price": "1,5 M"}]}
    body = {"game": "bank", "name": "Rivages", "tables": tables}
    assert site.api.request("POST", "/editions", key, json=body).status == 201
    assert for_sale(started(site, key)) == [(QUAY, 1_500_000, None)]


@pytest.mark.parametrize(
    "text",
    [
        f"{QUAY}\t1 500 €\tbleu\nGare\t150k\t",
        f"Couleur;Rue;Prix (€);Loyer\nBleu foncé;{QUAY};1500,00;50\n;Gare;0,15 M;25",
        f'Property,Cost,Color\n{QUAY},"$1,500.00",dark blue\nGare,150000,\nTOTAL,151500,',
    ],
)
def test_a_box_is_read_as_people_write_it(text):
    reading = read_files(LAYOUT, [("", text.encode())])
    assert reading.problems == []
    assert reading.edition.deeds == (Card(QUAY, 1500, "blue"), Card("Gare", 150_000))


@pytest.mark.parametrize(
    ("rows", "key"),
    [
        ("Gare;1,500", "cell.ambiguous"),
        ("Gare;1,500 k", "cell.not_a_price"),
        ("Gare;1,5", "cell.not_whole"),
        ("Gare;", "cell.empty"),
        ("Gare;1\ngaré;2", "row.twice"),
    ],
)
def test_a_doubtful_row_is_refused(rows, key):
    (problem,) = read_files(LAYOUT, [("box.csv", f"Nom;Prix\n{rows}".encode())]).problems
    assert problem.key.endswith(key)


def test_every_page_that_looks_back_names_the_deed_as_text(site):
    table = started(site, None)
    table.do(table.host, "buy", name="<i>Gare", price=200)
    table.do(table.host, "rent", seat=1, deed="<i>gare", amount=25)
    version = table.view()["version"]
    browser, base = site.browser(), f"/t/{table.id}"
    for path in ("/statement/seat:1", "/payments?amount=25 €", "/history", f"/replay?at={version}"):
        assert "&lt;i&gt;Gare" in browser.get(base + path).text, path
    assert "Fortune" in browser.get(f"{base}/replay").text
    assert "loyer · <i>Gare" in browser.get(f"{base}/ledger.csv").text
    assert "1525;1475" in browser.get(f"{base}/scores.csv").text
