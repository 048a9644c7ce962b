import json
import shutil
from datetime import UTC, date, datetime, timedelta
from html import unescape
from pathlib import Path

import pytest
from msgspec.structs import replace

from tablee_projections.classes.groups import REMEMBERED
from tablee_projections.classes.tallies import Answer, Tally
from tablee_server.app.classes import service
from tablee_server.registry import LESSONS, RULEBOOKS
from tablee_server.store.sqlite import FILE_NAME
from tests.support.classes import ApiClass, days_ago, numbered, shifted, written_on
from tests.support.pages import parts, text_of
from tests.support.site import Site

QUESTIONS = RULEBOOKS["monovide"].edition().question
FORMAT_1 = Path(__file__).parents[2] / "format1"
SHEET = {"table": 1, "day": days_ago(1)}


@pytest.fixture
def cards(make):
    return make(numbered(12), game="familles")


@pytest.fixture
def quiz(make):
    return make(numbered(8), tables=2)


def families(*counts, first=0):
    return {str(pupil): str(count) for pupil, count in enumerate(counts, first)}


def exchange(room, one, other):
    tables = room.column("table")
    room.do("move", pupil=one, table=tables[other])
    room.do("move", pupil=other, table=tables[one])


def groups_offered(room, table):
    """The pupils of each group that the page offers, with the link to its sheet."""
    links = parts(room.page(f"/sheets/new?table={table}"), r'<a class="button" href="\?.*?</a>')
    return {
        text_of(parts(link, "<span.*?</span>")[0]): unescape(link.split('"')[3]) for link in links
    }


def test_correcting_one_mark_keeps_the_others(cards):
    cards.do("tally", **SHEET, families=families(3, 2, 1, 1, 0, 0))
    saved = written_on(cards.page("/sheets/1"))
    assert saved == {f"families.{p}": count for p, count in families(3, 2, 1, 1, 0, 0).items()}
    cards.do("tally", sheet=1, families={"4": "1"})
    assert cards.report["families"] == 8
    assert cards.column("families")[:6] == [3, 2, 1, 1, 1, 0]


def test_a_cell_is_emptied_by_sending_it_empty(quiz):
    quiz.do("tally", **SHEET, right={"0": "1 02", "1": "x"}, missed={"0": "3"}, winners=[1])
    quiz.do("tally", sheet=1, missed={"0": ""}, day=days_ago(2))
    assert written_on(quiz.page("/sheets/1")) == {"right.0": "1 2", "right.1": "x"}
    assert (quiz.column("wins")[:2], quiz.report["lessons"]) == ([0, 1], [days_ago(2)])


def test_a_correction_made_on_an_outdated_page_is_refused(cards):
    cards.do("tally", **SHEET, families=families(3, 2))
    cards.do("tally", sheet=1, revision=1, families={"2": "2"})
    late = cards.send("tally", sheet=1, revision=1, families=families(3, 1, ""))
    assert (late.refusal, cards.report["families"]) == ((409, "tally_changed"), 7)


def test_deleting_a_sheet_can_be_taken_back(cards):
    cards.do("tally", **SHEET, families=families(4, 3))
    before = cards.report
    cards.do("drop_tally", sheet=1)
    assert [sum(cards.column(name)) for name in ("families", "games", "wins")] == [0, 0, 0]
    cards.do("restore_tally", sheet=1)
    assert cards.report == before
    assert cards.send("restore_tally", sheet=2).refusal == (409, "unknown_tally")
    assert cards.get("/sheets/2")[0] == 404


def test_a_day_holds_a_sheet_for_each_game(cards):
    for counts in ((4, 3), (2, 5)):
        cards.do("tally", **SHEET, pupils=[0, 1, 2], families=families(*counts))
    assert cards.column("families")[:4] == [6, 8, 0, 0]
    assert (cards.column("games")[:4], cards.column("wins")[:3]) == ([2, 2, 2, 0], [1, 1, 0])


def test_a_new_group_s_sheet_leaves_the_former_group_s_marks_alone(cards):
    cards.do("tally", **SHEET, families=families(4, 3))
    exchange(cards, 5, 6)
    cards.do("tally", **SHEET, families=families(1, 6))
    assert cards.column("families")[:2] == [5, 9]
    assert cards.column("games")[4:8] == [2, 1, 1, 0]


def test_so_does_the_sheet_of_a_larger_group_that_includes_the_former(quiz):
    quiz.do("tally", **SHEET, right={"0": "1"})
    quiz.do("regroup", tables=1)
    quiz.do("tally", **SHEET, right={"0": "2"})
    assert quiz.column("games") == [2] * 4 + [1] * 4


def test_a_game_can_be_entered_after_its_pupils_have_moved_and_its_table_has_gone(make):
    room = make(numbered(6), tables=3)
    room.do("mark", pupil=5, absent=True)
    room.do("regroup", tables=2, shuffle=True)
    room.do("choose_game", game="familles")
    assert "sheets/new?table=3" in room.page("/report")
    page = room.page("/sheets/new" + groups_offered(room, 3)["Élève 5"])
    assert parts(page, r'<tr id="line-\d" >') == ['<tr id="line-4" >', '<tr id="line-5" >']
    assert parts(page, r'value="\d" data-json checked') == ['value="4" data-json checked']
    sheet = {"table": 3, "day": days_ago(0), "game": "monovide", "pupils": [4]}
    room.do("tally", **sheet, right={"4": "1"})
    assert room.column("right") == [0, 0, 0, 0, 1, 0]


def test_a_pupil_who_is_back_is_not_put_on_the_sheet_of_the_game_that_they_missed(make):
    room = make(numbered(4))
    for absent in (True, False):
        for pupil in (2, 3):
            room.do("mark", pupil=pupil, absent=absent)
    assert list(groups_offered(room, 1)) == [
        "Élève 1, Élève 2, Élève 3, Élève 4",
        "Élève 1, Élève 2",
    ]


def test_drawing_lots_again_and_again_does_not_forget_who_played(make, monkeypatch):
    room = make(numbered(24))
    exchange(room, 0, 6)
    monkeypatch.setattr(service, "datetime", shifted(minutes=50))
    for _ in range(3 * REMEMBERED):
        room.do("regroup", shuffle=True)
    offered = groups_offered(room, 1)
    assert len(offered) <= REMEMBERED + 1
    link = offered[", ".join(f"Élève {number}" for number in range(2, 8))]
    room.do("regroup", shuffle=True)
    shown = parts(room.page(f"/sheets/new{link}"), r'<tr id="line-\d+" >')
    assert shown == [f'<tr id="line-{pupil}" >' for pupil in range(1, 7)]


def test_a_paper_game_counts_for_those_who_were_there_and_has_a_winner(cards):
    cards.do("mark", pupil=5, absent=True)
    cards.do("tally", **SHEET, families=families(3, 3, 1, 0, 0, 0))
    assert cards.column("games")[:7] == [1, 1, 1, 1, 1, 0, 0]
    assert cards.column("wins")[:3] == [1, 1, 0]
    cards.do("tally", sheet=1, winners=[1])
    cards.do("tally", sheet=1, families={"3": "1"})
    assert cards.column("wins")[:3] == [0, 1, 0]
    cards.do("tally", sheet=1, families={"0": "4"})
    assert cards.column("wins")[:3] == [1, 0, 0]
    cards.do("remove", pupil=0)
    assert sum(cards.column("wins")) == 0


@pytest.mark.parametrize(
    ("wrong", "code"),
    [
        ({"families": families(7, 7, 6, 6, 6, 6)}, "tally_families_total"),
        ({"families": families(11)}, "tally_families"),
        ({"families": families("1,5")}, "tally_families"),
        ({"day": str((datetime.now(UTC) + timedelta(days=3)).date())}, "tally_future"),
        ({"day": "0026-03-02"}, "tally_old"),
        ({"winners": [1]}, "tally_winner"),
        ({"pupils": [0, 2]}, "tally_not_playing"),
        ({"pupils": [0, 1, 99]}, "unknown_pupil"),
        ({"right": {"0": "1"}}, "tally_no_questions"),
    ],
)
def test_a_sheet_that_cannot_be_true_is_refused_whether_new_or_corrected(cards, wrong, code):
    sound = SHEET | {"families": families(4, 3)}
    cards.do("tally", **sound)
    before = cards.report
    assert cards.send("tally", **sound | wrong).refusal == (409, code)
    assert cards.send("tally", sheet=1, **wrong).refusal == (409, code)
    assert cards.report == before


def test_a_sheet_keeps_its_questions_when_its_edition_is_deleted(site, make):
    ours = RULEBOOKS["monovide"].edition()
    saved = site.space.editions.save("monovide", "6e", replace(ours, questions=ours.questions[:2]))
    room = make(numbered(2), edition=saved.id)
    room.do("tally", **SHEET, missed={"0": "1 2"})
    site.space.editions.delete(saved.id)
    room.do("tally", sheet=1, right={"0": "2"}, missed={"0": "1"})
    assert [one["answer"] for one in room.report["missed"]] == [QUESTIONS[1].answer]
    assert room.send("tally", sheet=1, right={"0": "3"}).refusal == (409, "tally_question")


def test_a_sheet_of_format_1_opens_filled_in_and_can_be_corrected(tmp_path):
    shutil.copy(FORMAT_1 / FILE_NAME, tmp_path)
    site, seen = Site(tmp_path), json.loads((FORMAT_1 / "seen.json").read_text("utf-8"))
    (listed,) = site.api.request("GET", "/classes", seen["key"]).body["classes"]
    room = ApiClass.existing(site.api, seen["key"], listed["class"])
    before, cells = room.report, written_on(room.page("/sheets/1"))
    assert [QUESTIONS[int(number)].answer for number in cells["missed.6"].split()] == ["Le Chaos"]
    room.do("tally", sheet=1, right={"7": "1"})
    assert written_on(room.page("/sheets/1")) == cells | {"right.7": "1"}
    assert [room.report[name] - before[name] for name in ("asked", "right")] == [1, 1]
    assert room.column("games")[4:] == [0, 1, 1, 1]
    site.database.close()


def test_a_question_of_format_1_that_has_left_the_edition_keeps_a_name_on_its_sheet():
    kept = QUESTIONS[4]
    answers = (Answer(0, True, "Gone?", "Yes"), Answer(0, True, kept.question, kept.answer))
    tally = Tally(1, date(2026, 3, 2), (*answers, Answer(0, True)))
    questions = LESSONS["monovide"].questions(RULEBOOKS["monovide"].edition())
    assert tally.numbered(questions).written(0, correct=True) == "x1 4 x"


def test_a_sheet_keeps_its_questions_when_the_class_changes_game(quiz):
    quiz.do("tally", **SHEET, missed={"0": "7"})
    quiz.do("choose_game", game="familles")
    assert written_on(quiz.page("/sheets/1")) == {"missed.0": "7"}
    quiz.do("tally", sheet=1, missed={"1": "8"})
    assert [one["answer"] for one in quiz.report["missed"]] == [QUESTIONS[n].answer for n in (7, 8)]
