from collections import Counter

import pytest
from msgspec.structs import replace

from tablee_projections.classes.classroom import Pupil
from tablee_server.app.classes.commands.grouping import MOST_TABLES, spread, tables_for
from tablee_server.errors import Refusal
from tablee_server.registry import RULEBOOKS
from tests.support.classes import numbered


def sizes(room):
    return [len(standings) for standings in room.each("standings")]


@pytest.mark.parametrize("game", ["monovide", "familles"])
def test_any_class_that_can_play_is_spread_evenly_over_tables_that_the_game_allows(game):
    players = RULEBOOKS[game].players
    for count in range(players[0], players[-1] * MOST_TABLES + 1):
        pupils = [Pupil(number, "-", absent=number % 7 == 0) for number in range(count)]
        tables = spread(pupils, tables_for(RULEBOOKS[game], count, None))
        seated = Counter(tables.values()).values()
        here = Counter(tables[p.number] for p in pupils if not p.absent).values()
        assert set(seated) <= set(players)
        assert max(seated) - min(seated) <= 1 >= max(here) - min(here)


@pytest.mark.parametrize(
    ("pupils", "fields", "message"),
    [
        (0, {}, "There is no name in this list. Paste a name a line: this game takes 2 to 96"),
        (1, {}, "This game takes at least 2 pupils, and the list has 1."),
        (2, {"game": "familles"}, "This game takes at least 3 pupils, and the list has 2."),
        (
            28,
            {"tables": 3},
            "28 pupils do not fit at 3 tables: each seats 8 at most. Choose 4 to 12",
        ),
        (8, {"tables": 1, "game": "familles"}, "each seats 7 at most. It takes 2 tables."),
        (10, {"tables": 4, "game": "familles"}, "with at least 3 at each. Choose 2 to 3 tables."),
        (
            3,
            {"tables": 2},
            "2 tables are too many for 3 pupils, with at least 2 at each. It takes 1",
        ),
        (97, {}, "97 pupils are too many: a class has 96 at most, at 12 tables of 8."),
    ],
)
def test_a_list_that_does_not_fit_is_told_what_would_and_nothing_is_made(
    site, pupils, fields, message
):
    key, body = site.space.credentials.owner_key, {"names": numbered(pupils)} | fields
    answer = site.api.request("POST", "/classes", key, {"Accept-Language": "en"}, json=body)
    assert answer.status == 409
    assert message in answer.body["message"]
    assert site.api.request("GET", "/classes", key).body == {"classes": []}
    assert site.space.catalogue.listings() == {}


def test_pupils_are_moved_added_renamed_and_regrouped_and_the_class_is_kept(site, make):
    room = make(name="6e B")
    codes = room.each("code")
    room.do("move", pupil=0, table=5)
    assert sizes(room) == [5, 6, 6, 5, 6]
    for _ in range(2):
        room.do("enrol", id="once", names="ZOLA Émile\nZOLA Anna")
    assert sizes(room) == [6] * 5
    room.do("rename_pupil", pupil=0, given="Anna", family="Adam")
    room.do("remove", pupil=1)
    room.do("regroup", tables=4, shuffle=True)
    assert sizes(room) == [8, 7, 7, 7]
    before = room.view
    assert [pupil["table"] for pupil in before["pupils"]] != sorted(
        pupil["table"] for pupil in before["pupils"]
    )
    assert [before["pupils"][n]["label"] for n in (0, -1)] == ["Anna A.", "Anna Z."]
    site.restart()
    assert room.view == before
    assert site.browser().get(f"/join?code={codes[4]}").status_code == 404
    room.do("regroup", tables=5)
    assert room.each("code") == codes


def test_a_table_left_too_small_holds_every_start_back_and_is_named(make):
    room = make(numbered(6), game="familles", tables=2)
    room.do("move", pupil=5, table=1)
    refused = room.send("start")
    assert refused.body["message"].startswith("La table 2 a 2 élèves")
    assert room.each("status") == ["lobby", "lobby"]
    assert room.table(1).view(room.key)["seats"] == []


def test_the_game_and_its_options_are_chosen_once_for_every_table(make):
    room = make(numbered(8), options={"books": [8]})
    assert room.view["options"]["minutes"] == RULEBOOKS["monovide"].options.LESSON["minutes"]
    room.equip(1, 2)
    room.do("choose_game", game="familles")
    room.do("configure", options={"hand": 5})
    assert room.send("configure", options={"hand": 9}).refusal == (400, "field_invalid")
    room.do("start")
    assert [room.table(n).view(room.devices[n])["hands"] for n in (1, 2)] == [[5] * 4] * 2


def test_a_game_that_the_tables_are_too_full_for_is_refused(make):
    room = make(numbered(8), tables=1)
    assert room.send("choose_game", game="familles").refusal == (409, "too_few_tables_one")
    assert room.view["game"] == "monovide"


def test_every_table_plays_the_teacher_s_edition_and_none_starts_without_it(site, make):
    ours = RULEBOOKS["monovide"].edition()
    saved = site.space.editions.save("monovide", "6e", replace(ours, questions=ours.questions[:2]))
    room = make(numbered(4), tables=2, edition=saved.id, options={"books": [1]})
    assert room.send("start").refusal == (409, "no_question_in_books")
    room.do("configure", options={"books": []})
    room.do("start", table=1)
    assert room.table(1).view(room.key)["decks"]["questions"] == [1, 2]
    site.space.editions.delete(saved.id)
    assert room.send("start").refusal == (404, "unknown_edition")
    assert "a été supprimée" in room.get("/setup")[1].decode()
    room.do("choose_edition")
    room.do("start")
    assert len(room.table(2).view(room.key)["decks"]["questions"]) == len(ours.questions)


@pytest.mark.parametrize(
    ("command", "fields", "code"),
    [
        ("move", {"pupil": 9, "table": 1}, "unknown_pupil"),
        ("move", {"pupil": 0, "table": 0}, "unknown_class_table"),
        ("pause", {"table": 2}, "unknown_class_table"),
        ("pause", {"table": 1}, "status_lobby"),
        ("again", {"table": 1}, "not_finished"),
        ("enrol", {"names": " "}, "class_empty"),
        ("rename_pupil", {"pupil": 0, "given": " "}, "name_missing"),
        ("choose_game", {"game": "bank"}, "field_invalid"),
        ("choose_edition", {"edition": "none"}, "unknown_edition"),
        ("roll", {}, "unknown_class_command"),
    ],
)
def test_a_command_that_makes_no_sense_is_refused_and_changes_nothing(make, command, fields, code):
    room = make(numbered(2))
    before = room.view
    assert room.send(command, **fields).body["error"] == code
    assert room.view == before


def test_a_class_saved_meanwhile_by_another_process_is_not_overwritten(site, make):
    room, classes = make(numbered(2)), site.space.class_store
    stale = classes.find(room.id)
    room.do("rename", name="Theirs")
    with pytest.raises(Refusal, match="class_changed"):
        classes.save(replace(stale, name="Ours"))
    assert room.view["name"] == "Theirs"
