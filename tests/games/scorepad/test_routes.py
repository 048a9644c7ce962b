"""The score pad through HTTP: its view, its paper, and the owner's own sheets."""

from csv import reader

import pypdfium2
import pytest

from tests.support.records import owner_of, without_workers

SHEETS = "/api/v1/games/scorepad/sheets"
ENGLISH = {"Accept-Language": "en"}


def printed(site, table, query=""):
    answer = (
        without_workers(site).browser().get(f"/t/{table.id}/scorepad.pdf{query}", headers=ENGLISH)
    )
    (page,) = pypdfium2.PdfDocument(answer.data)
    return " ".join(page.get_textpage().get_text_range().split())


@pytest.mark.parametrize(
    ("language", "cause"), [("fr", "de 0 à 91 points"), ("en", "from 0 to 91 points")]
)
def test_a_bad_deal_gets_its_cause_in_the_player_s_language_and_stores_nothing(
    api, language, cause
):
    table = api.open("scorepad", sheet="tarot")
    before, deal = table.view(), {"taker": 0, "contract": "garde", "oudlers": 2, "points": 92}
    answer = table.send(table.tokens[0], "deal", headers={"Accept-Language": language}, **deal)
    assert (answer.status, cause in answer.body["message"], table.view()) == (400, True, before)


def test_a_half_point_goes_into_the_record_and_its_audit(api):
    table = api.open("scorepad", sheet="tarot")
    table.do(table.host, "deal", taker=0, contract="prise", oudlers=2, points=40.5)
    assert table.view()["totals"] == [-52, 26, 26]
    assert table.get("/audit", table.host).body["findings"] == []


def test_a_negative_score_shows_in_the_csv_and_on_paper_but_not_on_a_blank_sheet(site):
    table = site.api.open("scorepad", ["Léa", "<i>Sam</i>"], rows=["Roads & <b>ports</b>", "Bonus"])
    table.do(table.tokens[1], "score", row="Bonus", value="3-5")
    csv = site.browser().get(f"/t/{table.id}/scores.csv", headers=ENGLISH).text
    assert list(reader(csv.splitlines()))[-1][2:4] == ["", "-2"]
    assert "<i>Sam</i> Roads & <b>ports</b> Bonus −2 Total −2" in printed(site, table)
    assert printed(site, table, "?blank").endswith("Bonus Total")


@pytest.mark.parametrize(("sheet", "text"), [("yams", "Full house"), ("tarot", "Contract 1 2 3")])
def test_an_empty_lobby_prints_its_sheet_on_one_page(site, sheet, text):
    assert text in printed(site, site.api.open("scorepad", (), start=False, sheet=sheet))


def test_the_tv_draws_no_curve_before_the_first_score(site):
    table = site.api.open("scorepad")
    assert "<figure" not in site.browser().get(f"/t/{table.id}/screen").text
    table.do(table.tokens[0], "score", row=1, value=3)
    assert "<figure" in site.browser().get(f"/t/{table.id}/screen").text


def test_only_the_owner_keeps_sees_and_deletes_sheets_and_they_outlive_a_restart(site):
    table = site.api.open("scorepad", start=False, name="Golf", wins="low", rounds=9)
    guest = site.browser()
    assert guest.post(SHEETS, json={"table": table.id}).status_code == 403
    for _ in range(2):
        owner_of(site).post(SHEETS, json={"table": table.id})
    site.restart()
    owner, guest = owner_of(site), site.browser()
    (kept,) = owner.get(SHEETS).json["sheets"]
    assert kept == table.view()["options"]
    assert ["Golf" in one.get("/scorepad/sheets").text for one in (owner, guest)] == [True, False]
    assert "Only the person in charge" in guest.get("/scorepad/sheets", headers=ENGLISH).text
    assert guest.get(SHEETS).status_code == 403
    assert guest.delete(SHEETS, json={"name": "Golf"}).status_code == 403
    assert owner.delete(SHEETS, json={"name": "golf"}).json == {"sheets": []}
    assert owner.delete(SHEETS, json={"name": "golf"}).json["error"] == "scorepad_unknown_sheet"


def test_a_sheet_is_kept_under_the_title_that_its_table_has_now(site):
    table = site.api.open("scorepad", start=False, name="Golf")
    owner_of(site).post(SHEETS, json={"table": table.id})
    table.do(table.host, "retitle", title="Mini-golf")
    kept = owner_of(site).post(SHEETS, json={"table": table.id}).json["sheets"]
    assert [sheet["name"] for sheet in kept] == ["Golf", "Mini-golf"]


@pytest.mark.parametrize(
    ("game", "code"), [("scorepad", "scorepad_unnamed"), ("bank", "scorepad_other_game")]
)
def test_a_sheet_that_cannot_be_kept_says_why(site, game, code):
    table = site.api.open(game, start=False)
    assert owner_of(site).post(SHEETS, json={"table": table.id}).json["error"] == code


@pytest.mark.parametrize(
    ("sheet", "tie"),
    [("skyjo", "Equals share"), ("belote", "another deal"), ("7-wonders", "most coins")],
)
def test_a_sheet_s_rules_give_one_answer_to_a_tie(site, sheet, tie):
    table = site.api.open("scorepad", start=False, sheet=sheet)
    page = site.browser().get(f"/t/{table.id}/rules", headers=ENGLISH).text
    assert [one for one in ("Equals share", "another deal", "most coins") if one in page] == [tie]
