import pytest
from markupsafe import escape

from tablee_server.app import tables
from tablee_server.app.classes import service
from tablee_server.registry import RULEBOOKS
from tests.support.classes import asking, numbered, play_on, shifted
from tests.support.pages import parts, text_of


def test_one_table_or_all_are_paused_and_resumed_and_one_with_no_device_is_left_alone(make):
    room = make(numbered(6), tables=3)
    room.equip(1, 2)
    room.do("start")
    assert room.each("status") == ["playing", "playing", "lobby"]
    room.do("pause", table=2)
    assert room.each("status") == ["playing", "paused", "lobby"]
    room.do("pause")
    room.do("resume", table=1)
    assert room.each("status") == ["playing", "paused", "lobby"]
    room.do("end")
    assert room.each("status") == ["finished", "finished", "lobby"]


def test_a_table_that_ends_as_all_are_paused_does_not_keep_the_others_playing(site, make):
    room = make(numbered(6), tables=3)
    room.do("start")
    first, second = room.table(1), room.table(2)
    site.space.tables.listeners.append(
        lambda table_id: table_id == first.id and second.do(room.key, "end")
    )
    room.do("pause")
    assert room.each("status") == ["paused", "finished", "paused"]


def test_the_same_code_and_device_go_on_to_the_next_game(site, make):
    room = make(numbered(2))
    room.equip(1)
    room.do("start")
    (code,), old = room.each("code"), room.table(1)
    room.do("end")
    room.do("again")
    room.do("start")
    assert room.table(1).id != old.id
    assert site.browser().get(f"/join?code={code}").location == f"/t/{room.table(1).id}"
    assert room.table(1).view(room.devices[1])["you"]["role"] == "shared"
    assert old.post("/rematch", room.key).refusal == (409, "class_rematch")


def test_the_register_reaches_the_table_before_and_during_a_game(make):
    room = make(numbered(4))
    room.do("mark", pupil=0, absent=True)
    room.do("start")
    room.do("mark", pupil=1, absent=True)
    room.do("mark", pupil=0, absent=False)
    room.do("rename_pupil", pupil=2, given="Zoé")
    room.do("remove", pupil=3)
    seats = room.table(1).view(room.key)["seats"]
    assert [(s["name"], s["absent"], s["playing"]) for s in seats] == [
        ("Élève 1", False, True),
        ("Élève 2", True, True),
        ("Zoé", False, True),
        ("#4", False, False),
    ]


def test_nobody_changes_tables_in_the_middle_of_a_game(make):
    room = make(numbered(4), tables=2)
    room.do("start", table=1)
    for command, fields in [
        ("move", {"pupil": 0, "table": 2}),
        ("move", {"pupil": 3, "table": 1}),
        ("regroup", {}),
    ]:
        assert room.send(command, **fields).refusal == (409, "class_table_busy")
    room.do("enrol", names="Zoé")
    assert room.view["pupils"][-1]["table"] == 2


def test_the_projector_shows_turn_standings_and_calls_but_no_question_or_answer(make):
    room = make(numbered(3), options={"answers": "spoken", "cards": "real"})
    room.equip(1)
    room.do("start")
    table, device = room.table(1), room.devices[1]
    table.do(room.key, "correct_owner", square=35, owner=2, reason="-")
    table.do(device, "roll", dice=[3, 5])
    table.do(device, "draw_question", card=2)
    table.do(device, "call", calling=True)
    view = table.view(device)
    question = RULEBOOKS["monovide"].edition().question[2]
    (summary,) = room.view["tables"]
    assert [one["score"] for one in summary["standings"]] == [
        48 + view["titles"]["35"]["price"],
        48,
        48,
    ]
    assert [one["pupil"] for one in summary["standings"] if one["to_move"]] == [view["turn"]]
    pages = [room.get(path)[1].decode() for path in ("", "/codes")]
    table.do(device, "judge", correct=False)
    pages.append(room.get("")[1].decode())
    assert "Besoin d’aide" in text_of(pages[0])
    for page in pages:
        assert escape(question.question) not in page
        assert escape(question.answer) not in page
    room.do("answer_call")
    assert room.each("calling") == [False]


@pytest.mark.parametrize("bell", ["pause", "end"])
def test_a_call_for_help_ends_with_the_lesson(make, bell):
    room = make(numbered(4), tables=2)
    room.equip(1, 2)
    room.do("start")
    for number, device in room.devices.items():
        room.table(number).do(device, "call", calling=True)
    room.do("pause", table=1)
    assert room.each("calling") == [True, True]
    room.do(bell)
    assert room.each("calling") == [False, False]


def test_a_call_for_help_lapses_even_if_the_laptop_was_just_shut(make, monkeypatch):
    room = make(numbered(2))
    room.equip(1)
    table, device = room.table(1), room.devices[1]
    with monkeypatch.context() as last_week:
        last_week.setattr(tables, "datetime", shifted(days=-7))
        room.do("start")
        table.do(device, "call", calling=True)
    assert room.each("calling") == [False]
    table.do(device, "roll", dice=[3, 5])
    assert not table.view(device)["calling"]
    table.do(device, "call", calling=True)
    assert room.each("calling") == [True]


def test_a_table_has_stalled_after_two_minutes_of_play_without_a_move(make, monkeypatch):
    room = make(numbered(2))
    room.do("start")

    def stalled(minutes):
        monkeypatch.setattr(service, "datetime", shifted(minutes=minutes))
        return parts(room.get("")[1].decode(), r"Rien depuis (\d+) min")

    assert [stalled(1), stalled(3)] == [[], ["3"]]
    room.do("pause")
    assert stalled(3) == []


def test_a_deleted_table_leaves_the_class_working_and_can_be_replaced(site, make):
    room = make(numbered(4), tables=2)
    room.do("start")
    play_on(room.table(2), room.key, until=asking)
    site.space.archive.delete(room.table(1).id)
    room.do("pause")
    assert room.each("status") == ["lost", "paused"]
    assert room.send("start", table=1).refusal == (409, "class_table_lost")
    assert [room.get(path)[0] for path in ("", "/setup", "/report")] == [200] * 3
    assert room.report["lost"] == 1
    room.do("again")
    room.do("start")
    assert room.each("status") == ["playing", "paused"]


def test_pupils_who_made_a_mistake_call_their_teacher_and_not_a_host(site, make):
    room = make(numbered(2))
    room.equip(1)
    room.do("start")
    play_on(room.table(1), room.devices[1], until=asking)
    tablet = site.browser()
    tablet.set_cookie("tablee_device", room.devices[1])
    page = text_of(tablet.get(f"/t/{room.table(1).id}").text)
    assert "Appeler le professeur" in page
    assert "hôte" not in page
