"""The page about the server's computer: who gets what, and a restore that never loses a game."""

import re
import sqlite3
from contextlib import closing

import pytest

from tablee_server.app.machine import Machine
from tablee_server.store.kept_backups import KeptBackups
from tablee_server.store.sqlite import FILE_NAME
from tablee_server.web.routes import machine as routes
from tests.run import ROOT
from tests.support.api import Answer
from tests.support.routes import requests_for
from tests.support.site import sql


class Operator:
    def __init__(self, site):
        self.site, self.stops = site, []
        self.sit_down()

    def sit_down(self):
        log = self.site.data / "tablee.log"
        log.write_text("started")
        machine = Machine(self.site.server, log)
        machine.stop = lambda: self.stops.append(machine.ending)
        self.site.app.extensions["tablee.machine"] = machine

    def ask(self, method, path, **arguments):
        headers = {"Authorization": f"Bearer {self.site.space.credentials.owner_key}"}
        client = self.site.app.test_client()
        with client.open(f"/machine{path}", method=method, headers=headers, **arguments) as answer:
            return Answer(answer.status_code, answer.data)

    def restore(self, path="/restore", **arguments):
        answer = self.ask("POST", path, **arguments)
        assert (answer.status, self.stops.pop()) == (200, "restart"), answer.body
        self.site.restart()
        self.sit_down()

    def kept(self):
        return [backup.file for backup in KeptBackups(self.site.data).listed()]


@pytest.fixture
def operator(site):
    return Operator(site)


def test_every_route_is_closed_to_a_guest_and_to_another_site(site, operator):
    host = {"Authorization": f"Bearer {site.api.open().host}"}
    owner = site.browser()
    owner.get(f"/?key={site.space.credentials.owner_key}")
    ours = [one for one in requests_for(site.app, {}) if one[0].startswith("machine.")]
    assert len(ours) == 7
    for _, method, path in ours:
        assert site.browser().open(path, method=method, headers=host).status_code == 403
        if method != "GET":
            elsewhere = {"HTTP_ORIGIN": "http://other.test"}
            assert owner.open(path, method=method, environ_overrides=elsewhere).status_code == 403
    assert ("/machine" in site.browser().get("/").text, operator.stops) == (False, [])


def test_a_restore_sets_the_games_aside_and_they_can_be_restored_in_turn(site, operator):
    old = site.api.open()
    backup = operator.ask("GET", "/backup").content
    new = site.api.open()
    operator.restore(data=backup)
    assert (old.get().status, new.get().status) == (200, 404)

    site.space.archive.delete(old.id)  # It takes the automatic backups, and not this one.
    (aside,) = operator.kept()
    operator.restore(f"/backups/{aside.name}/restore")
    assert new.pay(new.host, "bank", "pot", 1).status == 200
    assert len(operator.kept()) == 2
    assert operator.ask("DELETE", f"/backups/{aside.name}").status == 200
    assert aside not in operator.kept()


def test_each_kept_backup_says_how_many_games_it_holds(site, operator):
    site.api.open()
    site.space.archive.delete(site.api.open().id)
    assert site.browser().get("/demo/rummy").status_code == 303
    (kept := KeptBackups(site.data)).make_daily()
    site.api.open()
    kept.make_before_restore()
    (kept.folder / "upgrade-from-1.sqlite").write_text("This is no database.")
    page = operator.ask("GET", "", environ_overrides={"HTTP_ACCEPT_LANGUAGE": "en"}).content
    held = re.findall(r'data-name="[^"]* · ([^"]*)"', page.decode())
    assert sorted(held) == ["1 game", "2 games", "damaged"]


def test_no_move_is_accepted_between_a_restore_and_the_restart(site, operator):
    table = site.api.open()
    backup = operator.ask("GET", "/backup").content
    ticket = operator.ask("POST", "/restore", data=backup).body["ticket"]
    assert table.pay(table.host, "bank", "pot", 1).refusal == (503, "not_saved")
    assert operator.ask("POST", "/restore", data=backup).refusal == (409, "stopping")
    assert site.browser().post("/ticket", json={"ticket": ticket}).status_code == 404
    site.restart()
    operator.sit_down()
    link = site.browser().post("/ticket", json={"ticket": ticket}).json["link"]
    assert link == site.server.owner_link


def test_a_format_1_backup_is_restored(site, operator):
    operator.restore(data=(ROOT / "tests/format1" / FILE_NAME).read_bytes())
    assert len(site.space.catalogue.listings()) >= 6


def changed(statement):
    def harm(file):
        with closing(sqlite3.connect(file)) as database:
            database.execute(statement)

    return harm


@pytest.mark.parametrize(
    ("harm", "refusal"),
    [
        (lambda file: file.write_bytes(b""), (400, "not_a_backup")),
        (lambda file: file.write_bytes(b"\xff\xd8 a photo" * 99), (400, "not_a_backup")),
        (lambda file: file.write_bytes(file.read_bytes()[:-5000]), (400, "not_a_backup")),
        (changed("PRAGMA user_version=1"), (400, "not_a_backup")),  # Its upgrade would fail.
        (changed("DROP TABLE codes"), (400, "not_a_backup")),
        (changed("PRAGMA user_version=99"), (400, "backup_too_new")),
        (lambda file: file.write_bytes(bytes(1_000_001)), (413, "backup_too_large")),
    ],
)
def test_a_bad_file_is_refused_and_play_goes_on(site, operator, monkeypatch, harm, refusal):
    monkeypatch.setattr(routes, "LARGEST_BACKUP_MB", 1)
    table = site.api.open()
    (file := site.data / "mine").write_bytes(operator.ask("GET", "/backup").content)
    harm(file)
    assert operator.ask("POST", "/restore", data=file.read_bytes()).refusal == refusal
    assert table.pay(table.host, "bank", "pot", 1).status == 200
    assert (operator.kept(), operator.stops) == ([], [])


def test_nothing_is_replaced_unless_it_could_be_set_aside(site, operator):
    backup = operator.ask("GET", "/backup").content
    table = site.api.open()
    (site.data / "backups").write_text("This file is in the way.")
    assert operator.ask("POST", "/restore", data=backup).refusal == (503, "not_restored")
    assert table.pay(table.host, "bank", "pot", 1).status == 200
    assert list(site.data.glob("ticket-*")) == []


@pytest.mark.slow
def test_a_restore_gives_up_while_another_program_holds_the_database(site, operator):
    backup = operator.ask("GET", "/backup").content
    table = site.api.open()
    with closing(sqlite3.connect(site.data / FILE_NAME)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert operator.ask("POST", "/restore", data=backup).refusal == (503, "not_restored")
    assert table.pay(table.host, "bank", "pot", 1).status == 200


def test_damaged_games_can_be_replaced_and_are_still_set_aside(site, operator):
    table = site.api.open()
    backup = operator.ask("GET", "/backup").content
    with closing(sqlite3.connect(site.data / FILE_NAME)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    ((page,),) = sql(site, "SELECT rootpage FROM sqlite_master WHERE name = 'rematches'")
    with (site.data / FILE_NAME).open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    assert operator.ask("GET", "/backup").status == 503
    operator.restore(data=backup)
    assert (table.get().status, len(operator.kept())) == (200, 1)


@pytest.mark.parametrize("name", ["tablee.sqlite", "..%2Ftablee.sqlite", ".."])
def test_only_a_listed_backup_can_be_named(site, operator, name):
    assert operator.ask("DELETE", f"/backups/{name}").status == 404
    assert (site.data / FILE_NAME).exists()


@pytest.mark.parametrize(
    ("hosted", "offered"),
    [
        (False, {"/backup", "/log", "/restore", "/quit"}),
        (True, {"/backup", "/log"}),
    ],
    ids=["laptop", "proxy"],
)
def test_a_server_offers_only_what_makes_sense_where_it_runs(operator, hosted, offered):
    operator.site.server.hosted = hosted
    page = operator.ask("GET", "").content.decode()
    marks = {"/backup": '/backup"', "/log": '/log"', "/restore": "data-most", "/quit": '"quit"'}
    assert {path for path, mark in marks.items() if mark in page} == offered
    methods = {"/backup": "GET", "/log": "GET", "/restore": "POST", "/quit": "POST"}
    assert {path for path in marks if operator.ask(methods[path], path).status != 404} == offered
