"""`tablee backup` beside a running server, and `tablee restore`."""

import sqlite3
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tablee_server.store.sqlite import FILE_NAME
from tests.support.api import Api, ApiTable
from tests.support.cli import tablee
from tests.support.records import findings
from tests.support.site import Site


def test_a_backup_taken_while_a_game_runs_restores_to_a_game_that_goes_on(server, tmp_path):
    table = Api(server.call).open()
    with ThreadPoolExecutor(1) as phones:
        moves = [phones.submit(table.pay, table.host, "bank", "everyone", 1) for _ in range(60)]
        acknowledged = moves[9].result().body["version"]
        assert tablee("backup", tmp_path / "copy.sqlite", "--data", server.data).exit_code == 0
    assert {move.result().status for move in moves} == {200}

    assert tablee("restore", tmp_path / "copy.sqlite", "--data", tmp_path / "new").exit_code == 0
    site = Site(tmp_path / "new")
    restored = ApiTable(site.api, table.id, table.host)
    version, record = restored.view()["version"], restored.get("/record").content
    assert version >= acknowledged
    assert restored.view() == table.get(f"?at={version}").body
    assert findings(record) == []
    assert restored.pay(table.tokens[0], "seat:0", "pot", 5).status == 200
    assert site.space.credentials.identify(server.key).owner
    site.database.close()


def test_a_backup_is_one_private_file_named_after_the_date(site, tmp_path):
    site.api.open()
    (folder := tmp_path / "clé #1?").mkdir()
    assert "tables: 1" in tablee("backup", folder, "--data", site.data).output
    (copy,) = folder.iterdir()
    assert copy.match("tablee-2*.sqlite")
    assert sys.platform == "win32" or stat.S_IMODE(copy.stat().st_mode) == 0o600
    assert tablee("restore", copy, "--data", tmp_path / "new").exit_code == 0
    assert list(folder.iterdir()) == [copy]


def test_a_name_that_ends_with_a_slash_is_a_folder_even_if_it_is_not_there_yet(site, tmp_path):
    assert tablee("backup", f"{tmp_path}/usb/", "--data", site.data).exit_code == 0
    (copy,) = (tmp_path / "usb").iterdir()
    assert copy.match("tablee-2*.sqlite")


def test_nothing_is_ever_overwritten(site, tmp_path):
    table, copy = site.api.open(), tmp_path / "copy"
    tablee("backup", copy, "--data", site.data)
    table.do(table.host, "end")
    assert "exists already" in tablee("backup", site.data / FILE_NAME, "--data", site.data).output
    assert "holds games already" in tablee("restore", copy, "--data", site.data).output
    assert "no games are kept" in tablee("backup", tmp_path, "--data", tmp_path / "none").output
    site.restart()
    assert table.view()["status"] == "finished"


def from_the_future(copy):
    with closing(sqlite3.connect(copy)) as database:
        database.execute("PRAGMA user_version=99")


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda copy: copy.write_bytes(b'{"format":1}' * 20), "not a database"),
        (lambda copy: copy.write_bytes(b""), "not a Tablée database"),
        (lambda copy: copy.write_bytes(copy.read_bytes()[:-5000]), "malformed"),
        (lambda copy: copy.write_bytes(copy.read_bytes()[:-4096] + bytes(4096)), "cannot restore"),
        (from_the_future, "newer Tablée"),
    ],
)
def test_a_bad_backup_is_refused_and_leaves_nothing_behind(site, tmp_path, harm, cause):
    site.api.open()
    tablee("backup", tmp_path / "copy", "--data", site.data)
    harm(tmp_path / "copy")
    result = tablee("restore", tmp_path / "copy", "--data", tmp_path / "new")
    assert (result.exit_code, cause in result.output) == (1, True), result.output
    assert list(tmp_path.glob("new/*")) == []
