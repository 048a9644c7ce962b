"""A space, and a whole server, go from one database to the other."""

import json
import shutil
import sqlite3
from contextlib import ExitStack, closing

import psycopg
import pytest

from tablee_server.store import postgres_backups, schema
from tablee_server.store.backups import version_of
from tablee_server.store.sqlite import FILE_NAME
from tests.run import ROOT
from tests.support.api import ApiTable
from tests.support.cli import tablee
from tests.support.moving import Mover
from tests.support.records import without_workers
from tests.support.site import Site

FORMAT1 = ROOT / "tests/format1"
SEEN = json.loads((FORMAT1 / "seen.json").read_bytes())


@pytest.fixture
def start():
    with ExitStack() as running:

        def start(place):
            site = without_workers(Site(place, admission="open"))
            running.callback(site.database.close)
            return site

        yield start


def rows_in(file):
    with closing(sqlite3.connect(file)) as database:
        tables = {table: f"SELECT * FROM {table}" for table in ("snapshots", *schema.TABLES)}
        tables["stored_events"] = "SELECT rowid, * FROM stored_events"
        return {table: set(database.execute(query)) for table, query in tables.items()}


def succeeds(*arguments):
    result = tablee(*arguments)
    assert result.exit_code == 0, result.output
    return result.output


@pytest.mark.slow
@pytest.mark.parametrize("old", [False, True], ids=["today", "format1"])
def test_a_space_moves_to_postgres_and_back(start, database, tmp_path, old):
    if old:
        shutil.copy(FORMAT1 / FILE_NAME, tmp_path)
    laptop = start(tmp_path)
    source = Mover.first(laptop) if old else Mover.first(laptop).furnish()
    hosted, back = Mover.new(start(database)), Mover.new(laptop)
    added = hosted.bring(file := source.download())
    assert (hosted.bring(file), back.bring(hosted.download())) == ({}, added)
    assert source.shown() == hosted.shown() == back.shown()


@pytest.mark.slow
def test_a_server_moves_to_postgres_and_back_row_for_row(start, database, tmp_path, monkeypatch):
    monkeypatch.setenv("TABLEE_DATABASE", database)
    before = start(tmp_path)
    teacher, table = Mover.new(before).furnish(), before.api.open()
    paid = table.pay(table.tokens[0], "seat:0", "pot", 5, id="once")
    before.space.archive.delete(deleted := before.api.open().id)
    succeeds("backup", tmp_path / "first", "--data", tmp_path)
    assert "(tables: 10)" in succeeds("restore", tmp_path / "first")
    succeeds("backup", tmp_path / "second")
    assert rows_in(tmp_path / "second") == rows_in(tmp_path / "first")

    after = start(database)
    assert Mover(after.api, teacher.key).shown() == teacher.shown()
    assert after.space.log.was_deleted(deleted)
    same, end = ApiTable(after.api, table.id, table.host), after.server.log.end()
    assert same.pay(table.tokens[0], "seat:0", "pot", 5, id="once") == paid
    same.pay(table.tokens[0], "seat:0", "pot", 2)
    assert [row.originator_id for row in after.server.log.since(end)] == [table.id]
    succeeds("backup", tmp_path / "third")
    succeeds("restore", tmp_path / "third", "--data", tmp_path / "back")
    assert ApiTable(start(tmp_path / "back").api, table.id, None).balances["pot"] == 7


def test_format_1_is_restored_with_its_key(start, database):
    succeeds("restore", FORMAT1 / FILE_NAME, "--database", database)
    owner = Mover(start(database).api, SEEN["key"])
    assert set(SEEN["records"].values()) <= {table.id for table in owner.tables()}
    assert len(owner.classes()) == 1


def test_an_older_database_is_backed_up_as_it_is(database, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        for module in ("schema", "postgres"):
            patch.setattr(f"tablee_server.store.{module}.MIGRATIONS", schema.MIGRATIONS[:2])
        postgres_backups.Postgres(database).close()
    succeeds("backup", tmp_path / "copy", "--database", database)
    with psycopg.connect(database) as source, closing(sqlite3.connect(tmp_path / "copy")) as copy:
        versions = source.execute("SELECT version FROM schema_versions").fetchall()
        assert (versions, version_of(copy)) == ([(2,)], 2)


def test_a_backup_is_of_one_instant_while_games_go_on(start, database, tmp_path, monkeypatch):
    site, copy_out = start(database), postgres_backups._copy_out
    table = site.api.open()

    def with_play(*arguments):
        copy_out(*arguments)
        assert table.pay(table.host, "bank", "pot", 1).status == 200
        site.server.make_space("Trop tard")

    monkeypatch.setattr(postgres_backups, "_copy_out", with_play)
    postgres_backups.back_up(database, tmp_path / FILE_NAME)
    copy = start(tmp_path)
    assert (ApiTable(copy.api, table.id, None).balances["pot"], copy.server.sizes()) == (0, [])


def test_a_restore_that_fails_leaves_no_row_and_can_be_tried_again(database, tmp_path):
    shutil.copy(FORMAT1 / FILE_NAME, spoilt := tmp_path / "spoilt")
    with closing(sqlite3.connect(spoilt)) as file, file:
        file.execute("INSERT INTO rematches VALUES (?, 'b')", ["PostgreSQL takes no \0"])
    failed = tablee("restore", spoilt, "--database", database)
    assert (failed.exit_code, "NUL" in failed.output) == (1, True)
    succeeds("restore", FORMAT1 / FILE_NAME, "--database", database)


def test_a_database_in_use_is_not_restored_into_nor_an_empty_one_backed_up(start, database):
    assert "no games are kept" in tablee("backup", "--database", database).output
    table = start(database).api.open()
    refused = tablee("restore", FORMAT1 / FILE_NAME, "--database", database)
    assert (refused.exit_code, "used already" in refused.output) == (1, True)
    assert table.get().status == 200


def test_the_operator_s_button_gives_a_backup(start, database, tmp_path):
    site = start(database)
    table = site.api.open()
    headers = {"Authorization": f"Bearer {site.space.credentials.owner_key}"}
    page = site.api.call("GET", "/machine", headers=headers)[1]
    assert (b'href="/machine/backup"' in page, b'id="restore"' in page) == (True, False)
    (tmp_path / FILE_NAME).write_bytes(site.api.call("GET", "/machine/backup", headers=headers)[1])
    assert ApiTable(start(tmp_path).api, table.id, None).view() == table.view()
