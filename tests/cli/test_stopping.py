"""What a real server leaves behind it: no worker, and a log."""

import re
import socket
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

from tablee_server.cli.data_folder import SCRATCH_NAME
from tablee_server.store.sqlite import FILE_NAME
from tests.support.api import Api
from tests.support.loop import eventually
from tests.support.server import Server


def workers_of(server):
    threads = Path(f"/proc/{server.process.pid}/task").iterdir()
    return [pid for thread in threads for pid in (thread / "children").read_text().split()]


def is_running(pid):
    with suppress(FileNotFoundError, ProcessLookupError):
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    return False


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize("ending", ["the guest leaves", "terminate", "kill"])
def test_a_print_job_outlives_neither_its_guest_nor_its_server(server, ending):
    with socket.create_connection(("127.0.0.1", server.port)) as guest:
        guest.sendall(b"GET /api/v1/print/familles.pdf?sets=26 HTTP/1.1\r\nHost: a\r\n\r\n")
        (worker,) = eventually(lambda: workers_of(server))
        if ending == "the guest leaves":
            guest.close()
        else:
            getattr(server.process, ending)()
        # The job itself would take much longer, and its process would then wait for another.
        assert eventually(lambda: not is_running(worker))


@pytest.mark.slow
def test_printing_leaves_no_temporary_file_even_if_the_server_is_killed(tmp_path, monkeypatch):
    (systems := tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(systems))
    with Server(tmp_path / "data") as server:
        assert server.call("GET", "/api/v1/print/al-masjid.pdf?part=calibration")[0] == 200
        assert list((scratch := server.data / SCRATCH_NAME).iterdir())
    assert list(systems.iterdir()) == []
    with server:
        assert list(scratch.iterdir()) == []


def test_the_days_backup_is_made_at_the_latest_on_stopping(server):
    Api(server.call).open()
    server.process.terminate()
    assert server.process.wait(20) == 0
    assert len(list(server.data.glob("backups/daily-*.sqlite"))) == 1


def test_faults_go_to_a_log_file_with_their_time(server):
    table = Api(server.call).open()
    with closing(sqlite3.connect(server.data / FILE_NAME)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert table.pay(table.host, "bank", "pot", 1).status == 503
    fault = r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d[+-]\d{4} ERROR database_locked"
    for log in (server.data / "tablee.log", server.errors):
        assert re.search(fault, log.read_text(), re.MULTILINE)
