"""What counts for whom, and what the owner can mend."""

import shutil

import pytest

from tablee_server.store.backups import back_up, restore
from tablee_server.store.sqlite import FILE_NAME
from tests.run import ROOT
from tests.support.classes import ApiClass
from tests.support.regulars import Household, finish
from tests.support.site import Site, sql


def household_of(site):
    return Household(site.api, site.space.credentials.owner_key)


@pytest.fixture
def home(site):
    return household_of(site)


def on_disk(site, name):
    return any(name.encode() in file.read_bytes() for file in site.data.glob(f"{FILE_NAME}*"))


def test_shared_wins_count_for_each_and_abandoned_or_unfinished_games_for_nobody(home):
    home.play("Léa", "Sam")
    home.play("SAM", "lea", "Inès", winners=[0, 1])
    home.lobby("Léa", "Hugo")
    given_up = home.lobby("Léa", "Zoé")
    given_up.do(home.key, "start")
    given_up.do(home.key, "end", abandon=True)
    assert home.wins() == {"Léa": (2, 2), "Sam": (1, 2), "Inès": (0, 1)}


def test_an_undo_a_correction_and_a_deletion_after_the_end_change_the_tally(home):
    table = home.lobby("Léa", "Sam", options={"starting_cash": 100})
    table.do(home.key, "start")
    table.pay(home.key, "seat:1", "seat:0", 10)
    table.do(home.key, "end")
    assert (home.wins()["Léa"], home.person("Sam")["titles"][0]["best"]) == ((1, 1), 90)
    table.do(home.key, "correct_money", **{"from": "bank"}, to="seat:1", amount=50, reason="Oubli")
    assert (home.wins()["Sam"], home.person("Sam")["titles"][0]["best"]) == ((1, 1), 140)
    table.do(home.key, "undo")
    assert home.wins() == {"Léa": (1, 1), "Sam": (0, 1)}
    table.do(home.key, "undo")
    assert home.wins() == {}
    table.do(home.key, "redo")
    assert home.wins() == {"Léa": (1, 1), "Sam": (0, 1)}
    home.request("DELETE", f"/tables/{table.id}")
    assert home.wins() == {}


def test_titles_match_without_case_or_accents_and_streaks_follow_the_dates(home):
    home.play("Léa", "Sam", title="Hôtel")
    home.play("Léa", "Sam", title="HOTEL", options={"starting_cash": 9000})
    home.play("Léa", "Sam", game="rummy")
    for day in (1, 2, 3, 4):
        home.paper("frustration rummy", f"2024-03-0{day}", Léa=None, Sam=None)
    home.paper("hotel", "2024-03-05", Sam=12_000, Léa=5)
    lea = home.person("Léa")
    assert (lea["games"], lea["wins"], lea["streak"], lea["longest_streak"]) == (8, 7, 3, 4)
    assert [(t["game"], t["games"], t["streak"], t["best"]) for t in lea["titles"]] == [
        ("rummy", 5, 5, 0),
        ("bank", 3, 2, 9000),
    ]


def test_the_best_score_is_the_lowest_where_the_lowest_wins(home):
    home.paper("Golf", Léa=-2, Sam=31)
    home.paper("Golf", Sam=12, Léa=104)
    assert home.person("Léa")["titles"][0]["best"] == -2
    for options in ({"sheet": "skyjo"}, {"wins": "low"}, {"sheet": "7-wonders"}):
        for score in (30, 10, 20):
            table = home.lobby("Inès", "Sam", "Hugo", game="scorepad", options=options)
            table.do(home.key, "start")
            row = "wonder" if "7-wonders" in options.values() else 1
            table.do(home.key, "score", seat=0, row=row, value=score)
            table.do(home.key, "end", winners=[0])
    bests = {one["title"]: one["best"] for one in home.person("Inès")["titles"]}
    assert bests == {"Skyjo": 10, "": 10, "7 Wonders": 30}


def test_merged_spellings_count_together_from_then_on_until_they_are_separated(home):
    for name in ("Alex", "Alexandre", "Alexandr"):
        home.play(name, "Sam")
    alex = home.id("Alex")
    home.merge("Alex", into="Alexandr")
    assert home.merge("Alexandr", into="Alexandre").body["games"] == 3
    home.play("alex", "Sam")
    assert home.wins() == {"Alexandre": (4, 4), "Sam": (0, 4)}
    assert home.merge("Sam", into="Sam").refusal == (409, "same_player")
    lost = home.request("POST", f"/players/{alex}/merge", into=home.id("Sam"))
    assert lost.refusal == (404, "unknown_player")
    home.request("DELETE", f"/players/{home.id('Alexandre')}/spellings/{alex}")
    assert home.wins() == {"Alex": (2, 2), "Alexandre": (2, 2), "Sam": (0, 4)}


def test_namesakes_are_told_apart_and_a_rematch_keeps_them_so(site, home):
    home.play("Léa", "lea", winners=[1])
    cousin = home.play("Léa", "Sam")
    assert home.move("Léa", cousin.id, to="sam").refusal == (409, "already_in_game")
    home.move("Léa", cousin.id, to="Léa Zwingli")
    assert home.wins() == {"Léa Zwingli": (1, 1), "lea (2)": (1, 1), "Léa": (0, 1), "Sam": (0, 1)}
    first, cousin.id = cousin.id, cousin.post("/rematch", home.key).body["table"]
    finish(cousin)
    assert home.wins()["Léa Zwingli"] == (2, 2)
    home.request("DELETE", f"/tables/{first}?also={cousin.id}")
    assert not on_disk(site, "Zwingli")


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"title": " "}, "result_title"),
        ({"date": "hier"}, "field_invalid"),
        ({"date": "2999-01-01"}, "result_date"),
        ({"date": "0001-01-01"}, "result_date"),
        ({"players": []}, "result_players"),
        ({"players": ["Léa"]}, "not_an_object"),
        ({"players": [{"name": "", "won": True}]}, "name_missing"),
        ({"players": [{"name": "Léa", "score": "douze", "won": True}]}, "result_score"),
        ({"players": [{"name": "Léa", "score": 1.5, "won": True}]}, "result_score"),
        ({"players": [{"name": "Léa", "won": True}, {"name": "lea"}]}, "already_in_game"),
    ],
)
def test_a_bad_paper_game_is_refused_and_stores_nothing(home, fields, code):
    good = {"title": "Yams", "date": "2024-03-01", "players": [{"name": "Léa", "won": True}]}
    answer = home.request("POST", "/results", **good | fields)
    assert (answer.body["error"], home.wins()) == (code, {})


def test_a_paper_game_entered_by_mistake_leaves_the_disk(site, home):
    result = home.paper("Yams", Zwingli=200)
    assert on_disk(site, "Zwingli")
    assert home.request("DELETE", f"/results/{result}").status == 200
    assert (home.wins(), on_disk(site, "Zwingli")) == ({}, False)
    assert home.request("DELETE", f"/results/{result}").refusal == (404, "unknown_result")


def test_erasing_takes_a_name_off_the_disk_and_leaves_the_others_their_results(site, home):
    played = home.play("Zwingli", "Sam", winners=[1], options={"starting_cash": 77})
    home.play("Zwinglette", "Sam")
    home.merge("Zwinglette", into="Zwingli")
    renamed = home.lobby("Zwingli", "Sam", options={"starting_cash": 5})
    renamed.do(home.key, "restyle", seat=0, name="Inès")
    finish(renamed)
    home.lobby("Zwingli").do(home.key, "remove_seat", seat=0)
    home.move("Zwingli", home.paper("Yams", Zwingli=200, Sam=150), to="Hugo")
    home.paper("Yams", Sam=250, Zwingli=100)
    untouched = home.play("Inès", "Sam")
    sam = home.person("Sam")
    assert home.erase("Zwingli", "?tables=3").refusal == (409, "erasure_changed")
    assert home.erase("Zwingli", "?tables=4").status == 200
    assert not on_disk(site, "Zwingl")
    assert (played.get().status, untouched.get().status) == (404, 200)
    site.restart()
    assert (home.person("Sam"), set(home.wins())) == (sam, {"Sam", "Inès", "Hugo"})


def test_an_erasure_spares_the_games_of_a_namesake(home):
    home.play("Léa", "Sam")
    cousins = home.play("Léa", "Sam")
    home.move("Léa", cousins.id, to="Léa B.")
    home.erase("Léa")
    assert (home.wins(), cousins.get().status) == ({"Léa B.": (1, 1), "Sam": (0, 2)}, 200)


def test_decisions_survive_a_rebuild_a_backup_and_a_restore(site, home, tmp_path_factory):
    home.play("Alex", "Sam")
    home.move("Sam", home.play("Alexandre", "Sam").id, to="Sam B.")
    home.merge("Alex", into="Alexandre")
    home.paper("Yams", Sam=200, Alex=150)
    before = home.wins(), home.person("Alexandre")
    assert before[0] == {"Alexandre": (2, 3), "Sam": (1, 2), "Sam B.": (0, 1)}
    folder = tmp_path_factory.mktemp("restored")
    back_up(site.data, folder / "copy")
    restore(folder / "copy", folder / "data")
    sql(site, "DELETE FROM catalogue")
    site.restart()
    restored = Site(folder / "data")
    for one in (home, household_of(restored)):
        assert (one.wins(), one.person("Alexandre")) == before
    restored.database.close()


def test_the_games_of_format_1_count(tmp_path):
    shutil.copy(ROOT / "tests/format1" / FILE_NAME, tmp_path)
    site = Site(tmp_path)
    home = household_of(site)
    tables = home.request("GET", "/tables").body["tables"]
    won = [t for t in tables if t["winners"] and not t["table"].startswith("class-")]
    assert sum(wins for wins, _ in home.wins().values()) == sum(len(t["winners"]) for t in won) > 0
    home.paper("Yams", Zoé=200)
    assert all(home.person(name)["titles"][0]["best"] is not None for name in home.wins())
    site.database.close()


def test_the_pages_and_routes_are_the_owners_alone_and_names_stay_text(site, home):
    result = home.paper("<i>Yams", **{"<i>Léa": 1, "Sam": 0})
    guest, player = site.api.open(), f"/players/{home.id('<i>Léa')}"
    for method, path in [
        ("GET", "/players"),
        ("GET", player),
        ("DELETE", player),
        ("POST", f"{player}/merge"),
        ("POST", f"{player}/move"),
        ("POST", "/results"),
        ("DELETE", f"/results/{result}"),
    ]:
        assert site.api.request(method, path, guest.host).refusal == (403, "owner_only")
    owner = site.browser()
    owner.get(f"/?key={home.key}")
    for path in ("/players", player, f"{player}/erasing"):
        assert site.browser().get(path).status_code == 403
        assert "&lt;i&gt;Léa" in (html := owner.get(path).text)
        assert "<i>" not in html


def test_a_classs_games_count_for_nobody(site, home):
    room = ApiClass(site.api, home.key)
    room.equip()
    room.do("start")
    table = room.table(1)
    table.do(home.key, "end", winners=[0])
    assert (table.view(home.key)["winners"], home.wins()) == ([0], {})
