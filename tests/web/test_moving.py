"""A space goes into one file, and that file into another space."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZIP_BZIP2

import pytest

from tablee_server.app.moving import checks
from tablee_server.errors import Unavailable
from tablee_server.store.ids import space_of
from tablee_server.store.log import Log
from tablee_server.store.sqlite import FILE_NAME
from tests.support.classes import ApiClass, numbered
from tests.support.moving import Mover, forged, members_of, repacked
from tests.support.records import resealed, without_workers
from tests.support.site import Site, sql

FORMAT1 = Path(__file__).parents[1] / "format1"
EVERYTHING = {"tables": 9, "editions": 2, "classes": 1, "results": 1}


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    """No test changes it."""
    site = without_workers(Site(tmp_path_factory.mktemp("laptop")))
    with closing(site.database):
        yield Mover.first(site).furnish()


@pytest.fixture(scope="module")
def file(laptop):
    return laptop.download()


@pytest.fixture
def school(tmp_path):
    site = without_workers(Site(tmp_path, admission="open", quota_mb=2))
    with closing(site.database):
        yield site


@pytest.fixture
def teacher(school):
    return Mover.new(school)


def test_a_laptop_moves_to_a_school_and_back_to_another_laptop(laptop, file, school, teacher):
    assert teacher.bring(file) == EVERYTHING
    assert teacher.shown() == laptop.shown()
    assert Mover.first(school).get("/tables")["total"] == 0
    assert Mover.first(school).bring(teacher.download()) == EVERYTHING
    assert Mover.first(school).shown() == laptop.shown()
    assert school.api.request("POST", "/tables", json={"game": "bank"}).status == 403


def test_rematches_editions_and_pictures_are_still_their_tables(file, school, teacher):
    teacher.bring(file)
    lobby, second, first = (one.id for one in teacher.tables(title="Monopoly"))
    space = school.server.at(first)
    assert space.directory.series_of(first) == [second, lobby]
    [illustrated] = teacher.tables(game="familles")
    saved = space.editions.given(illustrated.id)
    [picture] = space.editions.pictures_of(saved)
    teacher.request("DELETE", f"/editions/{saved.id}")
    assert (saved.name, space.pictures.known()) == ("Chats", {picture})


def test_games_under_way_go_on_and_a_player_takes_her_seat_again(file, teacher):
    teacher.bring(file)
    [table], [room] = teacher.tables(title="En cours"), teacher.classes()
    phone = table.post("/requests", seat=1).body
    table.do(teacher.key, "move_seat", seat=1, device=phone["device"])
    assert table.pay(phone["token"], "seat:1", "bank", 10).status == 200
    room.do("end")
    room.do("again")
    room.do("start")
    assert (room.each("status"), room.report["lost"]) == (["playing"] * 2, 0)


@pytest.mark.slow
def test_format_1_moves_whole(tmp_path, teacher):
    (folder := tmp_path / "old").mkdir()
    shutil.copy(FORMAT1 / FILE_NAME, folder)
    with closing((site := Site(folder)).database):
        old = Mover(site.api, json.loads((FORMAT1 / "seen.json").read_bytes())["key"])
        assert teacher.bring(old.download())["classes"] == 1
        assert teacher.shown() == old.shown()
        without_workers(site)
        assert old.bring(teacher.download()) == {}


def test_the_file_holds_no_key_token_code_or_other_space(school, teacher):
    Mover.new(school).play("Voisine", "Sam")
    table = teacher.lobby("Léa")
    token = table.post("/seats", name="Inès").body["token"]
    text = b"".join(members_of(teacher.download()).values()).decode()
    stored = sql(school, "SELECT token_hash FROM devices UNION SELECT code FROM codes")
    assert "Inès" in text
    assert [s for s in (teacher.key, token, "Voisine", *sum(stored, ())) if s in text] == []
    assert Mover.first(school).bring(Mover.first(school).download()) == {}


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_only_an_owner_may_ask(api, method):
    assert api.request(method, "/space/archive").refusal == (403, "owner_only")


def test_the_same_file_doubles_nothing_even_after_work_on_what_it_brought(laptop, file, teacher):
    teacher.bring(file)
    assert (laptop.bring(file), laptop.bring(teacher.download())) == ({}, {})
    teacher.tables(title="En cours")[0].do(teacher.key, "end", winners=[0])
    teacher.classes()[0].do("rename", name="5e A")
    edition = teacher.get("/editions")["editions"][0]["id"]
    assert teacher.request("PUT", f"/editions/{edition}", name="Autre", tables={}).status == 200
    before = teacher.shown()
    assert (teacher.bring(file), teacher.shown()) == ({}, before)


def test_namesakes_that_were_there_stay_as_they_were(file, teacher):
    own = teacher.edition(answer="Dédale")
    room = ApiClass(teacher.api, teacher.key, numbered(4), name="6e B")
    teacher.play("Samuel", "Sam")
    teacher.merge("Sam", "Samuel")
    pad = teacher.lobby(game="scorepad", options={"name": "Uno", "target": 77})
    teacher.request("POST", "/games/scorepad/sheets", table=pad.id)
    before = room.view, teacher.get(f"/editions/{own}")
    assert (teacher.bring(file), teacher.bring(file)) == (EVERYTHING, {})
    assert (room.view, teacher.get(f"/editions/{own}")) == before
    editions = {one["id"]: one["name"] for one in teacher.get("/editions")["editions"]}
    assert (teacher.classes()[1].view["name"], len(editions)) == ("6e B (2)", 3)
    assert editions[teacher.classes()[1].view["edition"]] == "5e B (2)"
    sheets = teacher.get("/games/scorepad/sheets")["sheets"]
    assert [(one["name"], one["target"]) for one in sheets] == [("Uno", 77), ("Uno (2)", None)]
    assert len({"Sam", "Samuel"} & teacher.wins().keys()) == 1


def test_a_later_file_carries_a_game_on_unless_it_has_gone_another_way(school, teacher):
    source = Mover.new(school)
    table = source.lobby("Léa", "Sam")
    teacher.bring(source.download())
    [moved] = teacher.tables()
    assert moved.view(teacher.key)["status"] == "lobby"
    table.do(source.key, "start")
    assert teacher.bring(source.download()) == {"tables": 1}
    assert moved.view(teacher.key)["status"] == "playing"
    table.do(source.key, "end", winners=[0])
    moved.do(teacher.key, "end", winners=[1])
    assert (teacher.bring(source.download()), teacher.bring(source.download())) == (
        {"tables": 1},
        {},
    )
    assert teacher.wins() == {"Léa": (1, 2), "Sam": (1, 2)}


def test_what_was_deleted_comes_back_with_the_file(laptop, file, teacher):
    teacher.bring(file)
    teacher.request("DELETE", f"/classes/{teacher.classes()[0].id}")
    teacher.request("DELETE", f"/tables/{teacher.tables(title='En cours')[0].id}")
    assert teacher.bring(file) == {"tables": 3, "classes": 1}
    assert teacher.shown() == laptop.shown()


@pytest.mark.parametrize("writes", [1, 30, 45])
def test_an_import_that_is_cut_short_is_repeated(laptop, file, teacher, monkeypatch, writes):
    append, left = Log.append_lines, iter(range(writes))

    def failing(log, *arguments):
        if next(left, None) is None:
            raise Unavailable("disk_full")
        append(log, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(checks, "_RUN_BYTES", 0)
        patch.setattr(Log, "append_lines", failing)
        assert teacher.send(file).refusal == (503, "disk_full")
    teacher.bring(file)
    assert teacher.shown() == laptop.shown()


def test_a_file_that_names_a_neighbour_s_things_leaves_them_alone(school, teacher):
    neighbour = Mover.new(school).furnish()
    before, theirs = neighbour.shown(), space_of(neighbour.tables()[0].id)
    teacher.bring(neighbour.download())
    teacher.classes()[0].do("end")
    assert theirs not in json.dumps([teacher.get("/tables"), teacher.classes()[0].view])
    teacher.request("DELETE", "/space")
    assert neighbour.shown() == before
    assert len(school.server.space(theirs).pictures.known()) == 1


def test_a_ring_of_rematches_is_not_closed(file, school, teacher):
    def close(contents):
        first, _, last = contents["tables"][:3]
        last["rematch"] = first["id"]

    teacher.bring(file)
    teacher.bring(forged(file, "contents", close))
    assert sql(school, "SELECT count(*) FROM rematches") == [(2,)]


@pytest.mark.parametrize(
    ("member", "change", "cause"),
    [
        ("classes/", lambda c: c["pupils"][0].update(given="x" * 41), "40"),
        ("classes/", lambda c: c["pupils"][0].update(table=9), "pupils"),
        ("classes/", lambda c: c["lineups"].update({"0" * 24: {}}), "lineups"),
        ("classes/", lambda c: c["options"].update(minutes=-1), "nombre entier"),
        ("classes/", lambda c: c["tallies"][0].update(winners=[99]), "tallies"),
        ("classes/", lambda c: c.update(game="nim"), "nim"),
        ("classes/", lambda c: c.update(pupils=3), "illisible"),
        ("editions/", lambda e: e["questions"][0].update(answer=""), "défaut"),
        ("regulars", lambda r: r["merges"].update({"a" * 16: "a" * 16}), "merges"),
        ("regulars", lambda r: _paper(r).update(time="2024-03-01T10:00:00"), "time"),
        ("contents", lambda c: c["settings"].update({"scorepad.sheets": "[]"}), "illisible"),
    ],
)
def test_what_nobody_could_have_typed_is_left_out_and_named(file, teacher, member, change, cause):
    answer = teacher.send(forged(file, member, change)).body
    [fault] = answer["left_out"]
    assert cause in fault["message"]
    assert (answer["tables"], fault["name"] == "6e B") in ((7, True), (9, False))
    assert len(teacher.classes()) == (member != "classes/")


def _paper(regulars):
    return next(iter(regulars["paper_games"].values()))


def test_a_setting_that_does_not_move_is_ignored(file, school, teacher):
    teacher.bring(forged(file, "contents", lambda c: c["settings"].update(scrub_due="yes")))
    assert sql(school, "SELECT 1 FROM settings WHERE name = 'scrub_due'") == []


def test_a_record_or_a_picture_that_fails_its_checks_is_left_out(file, teacher):
    members = members_of(file)
    [table] = (name for name in members if name.startswith("tables/imported"))
    [picture] = (name for name in members if name.startswith("pictures/"))
    events = [json.loads(line) for line in members[table].splitlines()[1:]]
    next(one for one in events if one["type"] == "bank.paid")["data"]["from"] = "seat:0"
    answer = teacher.send(repacked(members | {table: resealed(events), picture: b"<svg/>"})).body
    names = [one["name"] for one in answer["left_out"]]
    assert names == [picture, "Chats", f"bank, {events[0]['time'][:10]}"]
    assert (answer["tables"], teacher.tables(imported=True)) == (8, [])


def _backup(_file):
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE TABLE devices (token_hash)")
        return database.serialize()


@pytest.mark.parametrize(
    ("spoil", "refusal"),
    [
        (lambda file: b"", (400, "moving_other_file")),
        (lambda file: repacked({"cards.csv": "a"}), (400, "moving_other_file")),
        (_backup, (400, "moving_backup")),
        (lambda file: file[:-30], (400, "moving_damaged")),
        (lambda file: repacked(members_of(file), ZIP_BZIP2), (400, "moving_damaged")),
        (lambda f: forged(f, "tablee", lambda one: one.update(format=2)), (400, "moving_newer")),
        (
            lambda file: forged(file, "contents", lambda c: c["tables"][0].update(id="../x")),
            (400, "moving_damaged"),
        ),
        (
            lambda file: forged(file, "contents", lambda c: c["tables"].append(c["tables"][0])),
            (400, "moving_damaged"),
        ),
        (
            lambda file: repacked(members_of(file) | {"regulars.json": bytes(45_000_000)}),
            (413, "moving_swells"),
        ),
        (lambda file: bytes(2_200_001), (413, "moving_too_large")),
    ],
)
def test_a_file_that_will_not_do_changes_nothing(file, teacher, spoil, refusal):
    assert teacher.send(spoil(file)).refusal == refusal
    assert members_of(teacher.download())["contents.json"].count(b"[]") == 4


def test_a_full_space_is_downloaded_and_refuses_only_what_is_new(file, school, teacher):
    teacher.bring(file)
    storage = school.server.at(teacher.tables()[0].id).storage
    storage.quota = storage.measure() - 1
    source = Mover.new(school)
    assert (source.bring(teacher.download()), teacher.bring(file)) == (EVERYTHING, {})
    source.play("Léa", "Sam")
    assert teacher.send(source.download()).refusal == (409, "moving_no_room")
