"""The backups that Tablée makes by itself, and how they keep the promise of erasure."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tablee_server.app.machine import Machine
from tablee_server.store import erasing
from tablee_server.store.kept_backups import DAYS_KEPT, KeptBackups
from tablee_server.store.schema import MIGRATIONS
from tablee_server.store.sqlite import FILE_NAME
from tests.run import ROOT
from tests.support.classes import ApiClass
from tests.support.cli import tablee
from tests.support.site import Site, sql

FORMAT_1 = ROOT / "tests/format1" / FILE_NAME


def daily(site):
    Machine(site.server).back_up_daily()
    return [backup.file for backup in KeptBackups(site.data).listed()]


def holders(site, name):
    files = filter(lambda path: path.is_file(), site.data.rglob("*"))
    return [file.name for file in files if name.encode() in file.read_bytes()]


def dump(file):
    with closing(sqlite3.connect(file)) as database:
        return [*database.iterdump(), *database.execute("PRAGMA user_version")]


def test_there_is_one_copy_a_day_and_only_the_last_few_stay(site):
    assert daily(site) == []  # Nothing has been played.
    site.api.open()
    (folder := site.data / "backups").mkdir()
    old = [folder / f"daily-2020-01-{day:02}.sqlite" for day in range(1, 9)]
    for file in (*old, mine := folder / "mine.sqlite"):
        file.touch()
    (today,) = set(daily(site)) - set(old)
    assert set(folder.iterdir()) == {today, mine, *old[1 - DAYS_KEPT :]}
    site.api.open()
    daily(site)
    assert "tables: 1" in tablee("restore", today, "--data", site.data / "new").output


def test_a_daily_backup_that_fails_is_logged_and_play_goes_on(site, caplog):
    table = site.api.open()
    (site.data / "backups").write_text("This file is in the way.")
    assert daily(site) == []
    assert "no daily backup" in caplog.text
    assert table.pay(table.host, "bank", "pot", 1).status == 200


def test_a_format_1_folder_is_copied_before_its_first_opening_but_for_its_clear_key(tmp_path):
    (data := tmp_path / "data").mkdir()
    shutil.copy(FORMAT_1, data)
    before = dump(data / FILE_NAME)
    site = Site(data)
    site.restart()
    site.database.close()
    (backup,) = KeptBackups(data).listed()
    (key_row,) = (line for line in before if "'owner_key'" in line)
    assert (backup.kind, dump(backup.file)) == ("upgrade", [x for x in before if x != key_row])
    assert holders(site, key := key_row.split("'")[3]) == []
    assert sql(site, "PRAGMA user_version") == [(len(MIGRATIONS),)] != before[-1:]

    tablee("restore", backup.file, "--data", tmp_path / "again")
    again = Site(tmp_path / "again")
    assert again.api.request("GET", "/tables", key).body["total"] >= 6
    again.database.close()


def test_nothing_is_upgraded_unless_it_could_be_copied(tmp_path):
    shutil.copy(FORMAT_1, tmp_path)
    before = dump(tmp_path / FILE_NAME)
    (tmp_path / "backups").write_text("This file is in the way.")
    result = tablee("--host", "127.0.0.1", "--port", 0, "--data", tmp_path)
    assert (result.exit_code, dump(tmp_path / FILE_NAME)) == (1, before)


@pytest.mark.parametrize("quick_bytes", [erasing.QUICK_BYTES, 0], ids=["small", "large"])
def test_a_deleted_games_names_leave_every_automatic_backup(tmp_path, monkeypatch, quick_bytes):
    monkeypatch.setattr(erasing, "QUICK_BYTES", quick_bytes)
    shutil.copy(FORMAT_1, tmp_path)
    site = Site(tmp_path)
    table = site.api.open()
    table.do(table.host, "add_seat", name="Zéphyrine")
    today, _upgrade = daily(site)
    assert today.name in holders(site, "Zéphyrine")
    site.space.archive.delete(table.id)
    assert list((tmp_path / "backups").iterdir()) == []
    assert daily(site) == [today]
    site.server.eraser.catch_up()
    assert holders(site, "Zéphyrine") == []
    site.database.close()


def test_a_removed_pupil_and_a_deleted_class_leave_them_too(site):
    room = ApiClass(site.api, site.space.credentials.owner_key, "Zéphyrine\nOmbeline\nAnatole")
    (today,) = daily(site)
    assert today.name in holders(site, "Zéphyrine")
    room.do("remove", pupil=0)
    assert holders(site, "Zéphyrine") == []
    daily(site)
    assert (today.name in holders(site, "Ombeline"), holders(site, "Zéphyrine")) == (True, [])
    site.space.classes.delete(room.id)
    assert holders(site, "Ombeline") == []


def test_a_stop_between_an_erasure_and_its_scrub_leaves_no_backup_with_the_name(site):
    table = site.api.open()
    table.do(table.host, "add_seat", name="Zéphyrine")
    daily(site)
    site.space.archive.erase(table.id)
    site.restart()
    assert holders(site, "Zéphyrine") == []
