import csv
import io
import re
from datetime import UTC, date, datetime, timedelta
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import openpyxl
import pypdfium2
import pytest
import zxingcpp
from msgspec.structs import replace

from tablee_events.monovide.edition import Question
from tablee_printables.spreadsheets.formulas import inert
from tablee_server.app import tables
from tablee_server.registry import RULEBOOKS
from tests.support.classes import days_ago, numbered, shifted
from tests.support.pages import parts, text_of

QUESTIONS = RULEBOOKS["monovide"].edition().question
HOSTILE = "=1+1 <i>Zoé"


def answer(room, number, card, correct):
    """The player to move stops on a free land, and is asked this card."""
    table, key = room.table(number), room.key
    seat = table.view(key)["turn"]
    table.do(key, "correct_pawn", seat=seat, square=0, reason="-")
    table.do(key, "roll", dice=[3, 5])
    table.do(key, "draw_question", card=card)
    table.do(key, "judge", correct=correct)
    if correct:
        table.do(key, "decline")
    return table.view(key)["seats"][seat]["name"]


def scores(room):
    return {line["name"]: (line["asked"], line["right"]) for line in room.report["pupils"]}


def pages_of(room, path):
    status, content = room.get(path)
    assert status == 200
    return list(pypdfium2.PdfDocument(content))


def words_on(page):
    return " ".join(page.get_textpage().get_text_range().split())


@pytest.fixture
def room(make):
    return make(f"Ada\nBob\nCléo\n{HOSTILE}", tables=2, options={"cards": "real"})


def test_the_report_follows_each_pupil_across_tables_games_and_lessons(room, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(tables, "datetime", shifted(days=-7))
        room.do("start")
        asked = [(answer(room, n, 3, n == 1), n == 1) for n in (1, 1, 2, 2)]
    room.do("end")
    room.do("again")
    room.do("move", pupil=0, table=2)
    room.do("move", pupil=2, table=1)
    room.do("start")
    asked += [(answer(room, 2, card, False), False) for card in (3, 5)]
    report = room.report
    assert len(asked) == report["asked"]
    assert scores(room) == {"Ada": (2, 1), "Bob": (1, 1), "Cléo": (1, 0), HOSTILE: (2, 0)}
    first, second = map(date.fromisoformat, report["lessons"])
    assert second - first == timedelta(days=7)
    assert report["pupils"][0]["lessons"] == [{"asked": 1, "right": 1}, {"asked": 1, "right": 0}]
    assert [(one["question"], one["missed"], one["asked"]) for one in report["missed"]] == [
        (QUESTIONS[3].question, 3, 5),
        (QUESTIONS[5].question, 1, 1),
    ]
    assert [line["games"] for line in report["pupils"]] == [2] * 4


def test_an_abandoned_game_counts_for_nothing(room):
    room.do("start")
    for number in (1, 2):
        answer(room, number, 3, True)
    room.do("end", table=1, abandon=True)
    room.do("end")
    assert (room.column("games"), room.report["asked"]) == ([0, 0, 1, 1], 1)
    assert room.column("wins")[:2] == [0, 0]


@pytest.mark.parametrize("marked", ["before the start", "after the start"])
def test_a_pupil_absent_for_a_whole_game_has_neither_the_game_nor_the_win(make, marked):
    room = make(numbered(4), tables=1, options={"cards": "real"})
    steps = [lambda: room.do("mark", pupil=0, absent=True), lambda: room.do("start")]
    for step in steps if marked == "before the start" else reversed(steps):
        step()
    gift = {"from": "bank", "to": "seat:0", "amount": 99, "reason": "-"}
    room.table(1).do(room.key, "correct_money", **gift)
    for _ in range(3):
        answer(room, 1, 3, True)
    room.do("mark", pupil=1, absent=True)
    room.do("end")
    assert room.column("games") == room.column("wins") == [0, 1, 1, 1]


def test_where_only_scores_are_kept_a_pupil_who_saw_a_family_laid_has_played(make):
    room = make(numbered(4), game="familles", tables=1, options={"log": "scores"})
    room.do("start")
    room.do("mark", pupil=3, absent=True)
    table = room.table(1)
    table.do(room.key, "lay", family=table.view(room.key)["families"][0]["number"], seat=0)
    room.do("mark", pupil=2, absent=True)
    assert room.column("games") == [1, 1, 1, 0]


def test_days_are_the_viewer_s(room, monkeypatch):
    evening = datetime.now(UTC).replace(hour=1) - timedelta(days=2)
    monkeypatch.setattr(tables, "datetime", SimpleNamespace(now=lambda zone: evening))
    room.do("start")
    answer(room, 1, 3, True)
    for zone, day in {"America/Toronto": days_ago(3), "Europe/Paris": days_ago(2)}.items():
        assert f"Justes {day}" in room.get("/report.csv", Cookie=f"tablee_zone={zone}")[1].decode()
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):
        page = room.get("/sheets/new?table=1", Cookie=f"tablee_zone={zone}")[1].decode()
        assert f'name="day" value="{datetime.now(ZoneInfo(zone)).date()}"' in page


@pytest.fixture
def quizzed(site, make):
    """A class whose edition has topics, and answers that a spreadsheet likes to convert."""
    rows = [("15", "Nombres"), ("-ae", "Déclinaisons"), ("Vrai", "Déclinaisons"), ("=1+1", "")]
    questions = tuple(
        Question(number, f"Question {number} ?", answer, ("Non",), topic=topic)
        for number, (answer, topic) in enumerate(rows, 1)
    )
    content = replace(RULEBOOKS["monovide"].edition(), questions=questions)
    room = make("Ada\nBob", edition=site.space.editions.save("monovide", "5e", content).id)
    marks = {"right": {"0": "2 3"}, "missed": {"1": "1 2 3 4"}}
    room.do("tally", table=1, day=days_ago(1), **marks)
    return room


def test_questions_are_grouped_by_their_topic(quizzed):
    topics = [(one["topic"], one["right"], one["asked"]) for one in quizzed.report["topics"]]
    assert topics == [("Déclinaisons", 2, 4), ("Nombres", 0, 1), ("", 0, 1)]
    assert [score["right"] for score in quizzed.column("topics")[0]] == [2, 0, 0]
    section = text_of(parts(quizzed.page("/report"), '<section id="topics".*?</section>')[0])
    assert re.search("Déclinaisons 2/4.*Question 2.*Question 3.*Nombres.*Question 1", section)
    assert "Déclinaisons 4 2 50 %" in words_on(pages_of(quizzed, "/report.pdf")[-1])


def test_our_questions_are_grouped_by_ovid_s_books(room):
    one_each = {question.book: str(number) for number, question in QUESTIONS.items()}
    right = " ".join(one_each[book] for book in (10, None, 2))
    room.do("tally", table=1, day=days_ago(1), right={"0": right})
    names = parts(room.page("/report"), "<summary><bdi>(.*?)</bdi>")
    assert names == ["Livre II", "Livre X", "Autres questions"]


def test_the_workbook_holds_answers_as_text_and_the_csv_guards_only_formulas(quizzed):
    book = openpyxl.load_workbook(io.BytesIO(quizzed.get("/report.xlsx")[1]))
    assert book.sheetnames == ["Élèves", "Questions manquées", "Thèmes"]
    assert [cell.value for cell in book["Élèves"][2]] == ["Ada", 1, 2, 2, 1, 0, 0, 2, 2]
    answers = {(cell.value, cell.data_type) for cell in book["Questions manquées"]["B"][1:]}
    assert answers == {(text, "s") for text in ("15", "-ae", "Vrai", "=1+1")}
    text = quizzed.get("/report.csv")[1].decode("utf-8-sig")
    rows = list(csv.reader(io.StringIO(text), delimiter=";"))
    # Excel would run -ae, and show #NAME? in its place.
    assert {row[1] for row in rows[-4:]} == {"15", "'-ae", "Vrai", "'=1+1"}


@pytest.mark.parametrize("text", ["-3", "+1,5", "-", "1/2", "007", "l'été", "a=b"])
def test_what_cannot_run_is_not_guarded(text):
    assert inert(text) == text


@pytest.mark.parametrize(
    "text", ["=A1", " =A1", "\t@SUM(1)", "+1+1", "-1+cmd|x", "-3\n=A1", "\uff1d1+1"]
)
def test_what_could_run_is_guarded(text):
    assert inert(text) == f"'{text}"


def test_an_overruled_verdict_counts_once_and_an_undone_one_not_at_all(room):
    room.do("start")
    overruled = answer(room, 1, 3, False)
    room.table(1).do(room.key, "overrule")
    answer(room, 2, 4, False)
    room.table(2).do(room.key, "undo")
    assert {name: score for name, score in scores(room).items() if any(score)} == {
        overruled: (1, 1)
    }
    assert room.report["missed"] == []


def test_a_tally_sheet_counts_in_the_report_and_can_be_entered_again_or_dropped(room):
    sheet = {"table": 1, "day": days_ago(1)}
    room.do("tally", **sheet, right={"0": "1 2"}, missed={"1": "7"})
    room.do("tally", **sheet, right={"0": "1, 2; X"}, missed={"1": "8"})
    for wrong, code in [
        ({"right": {"0": "1 999"}}, "tally_question"),
        ({"right": {"Ada": "1"}}, "unknown_pupil"),
        ({"families": {"0": "-1"}}, "tally_families"),
        ({}, "tally_empty"),
    ]:
        assert room.send("tally", **sheet, **wrong).refusal == (409, code)
    assert [scores(room)[name] for name in ("Ada", "Bob")] == [(3, 3), (1, 0)]
    assert [one["answer"] for one in room.report["missed"]] == [QUESTIONS[8].answer]
    room.do("drop_tally", **sheet)
    assert room.report["asked"] == 0


def test_page_pdf_and_csv_say_the_same_and_a_name_stays_text(room):
    room.do("tally", table=2, day=days_ago(1), right={"3": "1 2"}, missed={"3": "3", "2": "3"})
    html = room.get("/report")[1].decode()
    assert "<i>" not in html
    assert f"{HOSTILE} 3 2 67 % 1 –" in map(text_of, parts(html, "<tr>.*?</tr>"))
    rows = list(
        csv.reader(io.StringIO(room.get("/report.csv")[1].decode("utf-8-sig")), delimiter=";")
    )
    assert rows[4] == [f"'{HOSTILE}", "2", "3", "2", "1", "0", "0", "3", "2"]
    assert rows[7][:4] == [QUESTIONS[3].question, QUESTIONS[3].answer, "2", "2"]
    pupils, missed = map(words_on, pages_of(room, "/report.pdf"))
    assert f"{HOSTILE} 3 2 67 %" in pupils
    assert "2 sur 2" in missed
    assert QUESTIONS[3].answer in missed


def test_7_familles_is_reported_by_families_laid_on_a_device_or_on_paper(make):
    room = make(numbered(6), game="familles", tables=2, options={"log": "scores"})
    room.equip(1)
    room.do("start")
    table, device = room.table(1), room.devices[1]
    families = table.view(device)["families"]
    for family, seat in zip(families, (0, 0, 1, 0, 2, 0, 1), strict=True):
        table.do(device, "lay", family=family["number"], seat=seat)
    room.do("tally", table=2, day=days_ago(1), families={"4": "7"})
    lines = room.report["pupils"]
    assert [line["families"] for line in lines] == [4, 2, 1, 0, 7, 0]
    assert [line["wins"] for line in lines] == [1, 0, 0, 0, 1, 0]
    assert [one["score"] for one in room.each("standings")[0]] == [4, 2, 1]
    assert [room.get(path)[0] for path in ("", "/setup", "/report")] == [200] * 3
    (sheet,) = map(words_on, pages_of(room, "/tally.pdf"))
    assert all(text in sheet for text in ("table 2", "Élève 6", families[0]["name"]))


def test_one_printed_page_holds_every_code_and_a_full_table_s_tally_fits_one_sheet(make):
    room = make(numbered(48), tables=6, options={"books": [1, 2, 3]})
    (page,) = pages_of(room, "/codes.pdf")
    scanned = zxingcpp.read_barcodes(page.render(2).to_pil())
    assert {code.text for code in scanned} == set(room.each("join_url"))
    assert all(code in words_on(page).replace(" ", "") for code in room.each("code"))
    room.equip(1, 2, 3, 5)
    sheets = list(map(words_on, pages_of(room, "/tally.pdf")))
    assert [("table 4" in sheet, "Élève 48" in sheet) for sheet in sheets] == [
        (True, False),
        (False, True),
    ]
