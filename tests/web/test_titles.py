"""What a table is called."""

from dataclasses import replace

from tablee_server.engine.command import Contest
from tablee_server.registry import RULEBOOKS
from tests.support.api import ApiTable
from tests.support.rules import HOST, Bench


def test_a_title_is_shown_and_kept_by_a_rematch_of_the_same_game(site):
    key = site.space.credentials.owner_key
    body = {"game": "bank", "title": " <i>Monopoly ", "player": "Léa"}
    opened = site.api.request("POST", "/tables", json=body).body
    table = ApiTable(site.api, opened["table"], opened["host_token"])
    titles = []
    for wanted in ({}, {"game": "rummy"}):
        table.do(table.host, "add_seat", name="Sam")
        table.do(table.host, "start")
        table.do(table.host, "end")
        table.id = table.post("/rematch", table.host, **wanted).body["table"]
        titles.append(table.view()["title"])
    assert titles == ["<i>Monopoly", ""]
    browser = site.browser()
    browser.get(f"/?key={key}")
    for path in ("/", "/archive", f"/t/{opened['table']}", f"/t/{opened['table']}/screen"):
        assert "&lt;i&gt;Monopoly" in browser.get(path).text


def test_only_the_host_gives_a_title_and_it_is_short(api):
    table = api.open()
    assert table.send(table.tokens[0], "retitle", title="Hôtel").refusal == (403, "host_only")
    assert table.send(table.host, "retitle", title="x" * 41).refusal == (400, "text_too_long")


def test_the_options_give_a_title_unless_the_host_has_chosen_one():
    table = Bench("bank", 2)
    table.rulebook = replace(RULEBOOKS["bank"], contest=lambda o: Contest(f"Du {o['salary']}"))
    titles = []
    for command, fields in [
        ("configure", {"options": {"salary": 10}}),
        ("configure", {"options": {"salary": 20}}),
        ("retitle", {"title": "Hôtel"}),
        ("configure", {"options": {"salary": 30}}),
        ("retitle", {}),
    ]:
        table.do(HOST, command, **fields)
        titles.append(table.view(0).title)
    assert titles == ["Du 10", "Du 20", "Hôtel", "Hôtel", "Du 30"]
