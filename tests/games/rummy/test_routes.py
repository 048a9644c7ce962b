"""Frustration Rummy over HTTP: the meld checker, and a refused move."""

import pytest

from tests.support.pages import parts, text_of
from tests.support.rummy import STEP_1, melds


def check(api, query, language="en"):
    return api.request("GET", f"/games/rummy/check?{query}", headers={"Accept-Language": language})


def test_the_checker_needs_no_table_and_says_what_each_wild_stands_for(api):
    answer = check(api, "meld=5S,JK,7S,8S")
    assert (answer.status, answer.body["valid"]) == (200, True)
    assert answer.body["melds"] == [
        {"kind": "run", "cards": ["5S", "JK", "7S", "8S"], "stands_for": ["5S", "6S", "7S", "8S"]}
    ]
    assert "suite de 4 cartes" in check(api, "meld=5S,JK,7S,8S", "fr").body["message"]


def test_its_verdicts_are_answers_and_not_failures(api):
    for query, reason, words in [
        ("meld=10h,%2010D%20,2c", None, "a set of 3"),
        ("meld=7S,7H,7C&meld=5D,6D,7D,8D&step=2", None, "step 2"),
        ("meld=7S,7S,7S", None, "a set of 3"),
        ("meld=7S,7S,7S&decks=2", "too_many_copies", "only 2"),
        ("meld=7S,7S,7S,7S", "too_many_copies", "only 3"),
        ("meld=7S,7H,7C,7D&kind=run", "run_mixed", "one suit"),
        ("meld=KS,AS,2S,3S", "run_wraps", "ace"),
        ("meld=7S,7H,7C&step=2", "step_meld_count", "2 melds"),
    ]:
        status, body = (answer := check(api, query)).status, answer.body
        assert (status, body["valid"], body.get("reason")) == (200, reason is None, reason), query
        assert words in body["message"]


def test_a_verdict_against_the_cards_names_its_rule(api):
    for query, rule in [
        ("meld=7S,7H", "set"),
        ("meld=KS,AS,2S,3S", "run"),
        ("meld=7S,2H,JK", "wilds"),
        ("meld=7S,7S,7S,7S", "shuffle"),
        ("meld=7S,7H,7C&step=2", "lay"),
        ("meld=7S,7H,7C&meld=9S,9H,9C&step=4", "step_list"),
    ]:
        assert check(api, query).body["rule"] == rule, query


@pytest.mark.parametrize(
    ("players", "start", "valid"), [(4, 1, False), (2, 0, False), (5, 1, True)]
)
def test_opened_from_a_table_it_counts_that_tables_decks(api, players, start, valid):
    table = api.open("rummy", "ABCDE"[:players], start=start)
    assert check(api, f"meld=7S,7S,7S&table={table.id}").body["valid"] is valid
    assert check(api, f"meld=7S,7S,7S&table={table.id}&decks=3").body["valid"]


def test_an_unclear_question_is_refused_with_its_cause(api):
    for query, error in [
        ("", "field_missing"),
        ("meld=", "field_missing"),
        ("meld=5S,1S,7S", "not_a_playing_card"),
        ("meld=5S,,7S", "not_a_playing_card"),
        ("meld=5S&step=15", "no_such_step"),
        ("meld=5S&step=two", "field_invalid"),
        ("meld=5S&decks=4", "field_invalid"),
        ("meld=5S&kind=flush", "field_invalid"),
        ("meld=5S&kind=set&step=1", "field_invalid"),
        ("meld=" + ",".join(["5S"] * 41), "field_invalid"),
    ]:
        assert check(api, query).refusal == (400, error), query
    assert check(api, "meld=5S&table=gone").status == 404


@pytest.mark.parametrize("language", ["fr", "en"])
def test_its_page_offers_each_step(site, language):
    page = site.browser().get("/rummy/check", headers={"Accept-Language": language})
    assert page.text.count('<option value="step=') == 14


def test_an_impossible_move_is_refused_with_the_rule_and_the_way_out_and_nothing_is_stored(site):
    table = site.api.open("rummy")
    lea = table.tokens[0]
    table.do(lea, "draw")
    table.do(lea, "lay", melds=melds(STEP_1))
    record, run = table.get("/record").content, ["3D", "4D", "5D", "6D", "7D", "8D"]
    refused = table.send(lea, "meld", cards=run)
    assert refused.refusal == (409, "more_than_held")
    assert "Léa en a 5, pas 6" in refused.body["message"]
    assert "Corriger une erreur" in refused.body["message"]
    site.restart()
    assert table.get("/record").content == record
    table.do(table.host, "correct_hand", seat=0, count=7, reason="Deux cartes collées")
    table.do(lea, "meld", cards=run)
    assert [player["cards"] for player in table.view()["players"]] == [1, 13, 13]


def test_the_score_sheet_says_who_starts_each_round(site):
    table = site.api.open("rummy", ("Léa", "Sam", "Inès"), log="scores")
    browser = site.browser()
    browser.set_cookie("tablee_device", table.host)

    def starter():
        page = browser.get(f"/t/{table.id}", headers={"Accept-Language": "en"})
        return parts(text_of(page.text), r"(\w+) starts\. Play the round")

    assert starter() == ["Léa"]
    table.do(table.host, "score", laid=[0], out=0)
    assert starter() == ["Sam"]
    table.do(table.tokens[1], "retire")
    assert starter() == ["Inès"]


def test_a_phone_that_sits_out_is_shown_the_way_back_and_an_undone_arrival_is_not(site):
    table = site.api.open("rummy", log="scores")
    table.do(table.tokens[1], "retire")
    table.do(table.host, "add_seat", name="<b>Hugo</b>")
    table.do(table.host, "undo")
    for token, buttons in ((table.tokens[0], 0), (table.tokens[1], 2), (table.host, 1)):
        browser = site.browser()
        browser.set_cookie("tablee_device", token)
        page = browser.get(f"/t/{table.id}", headers={"Accept-Language": "en"}).text
        assert page.count(">Come back<") == buttons
        assert "<b>Hugo" not in page


def test_a_seventh_person_takes_a_leavers_place_on_the_screen_and_in_the_rematch(site):
    names = ["Léa", "Sam", "Inès", "Hugo", "Maryam", "Noé"]
    table = site.api.open("rummy", names)
    assert table.post("/seats", name="Jade").refusal == (409, "table_full")
    table.do(table.tokens[1], "retire")
    assert table.post("/seats", name="Jade").status == 202
    (request,) = table.get("/requests", table.host).body["requests"]
    table.do(table.host, "add_seat", **request["approve"])
    screen = site.browser().get(f"/t/{table.id}/screen").text
    assert parts(screen, r'id="place-(\d+)"') == ["0", "2", "3", "4", "5", "6"]
    table.do(table.host, "end")
    table.id = table.post("/rematch", table.host).body["table"]
    assert [seat["name"] for seat in table.view()["seats"]] == [names[0], *names[2:], "Jade"]


def test_a_player_at_a_table_of_any_space_has_its_checker(site):
    _, key = site.server.make_space("Les Martin")
    table_id = site.api.request("POST", "/tables", key, json={"game": "rummy"}).body["table"]
    assert site.browser().get(f"/rummy/check?table={table_id}").status_code == 200
    assert check(site.api, f"meld=5S,6S,7S,8S&table={table_id}").body["valid"]
