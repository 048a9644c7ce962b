"""What format 1 stored becomes the first space, on either engine."""

import subprocess
import sys
from hashlib import sha256

import pytest

from tests.format1.test_format1 import as_then
from tests.support.api import ApiTable
from tests.support.databases import SEEN, is_on_disk, put_format_1, rows_of, run_sql
from tests.support.site import Site
from tests.support.tenants import new_space, signed_in

KEY = SEEN["key"]
#: Opens the database again and again, and is killed one statement later each time.
KILLED_AT_EACH_STATEMENT = """
import os, signal, sys
from pathlib import Path
from tablee_server.store import database, postgres, schema, sqlite

place = sys.argv[1] if "://" in sys.argv[1] else Path(sys.argv[1])

def migrate(version, run, *upto):
    done = []
    def dying(statement):
        done.append(rows := run(statement))
        if len(done) == last:
            os.kill(os.getpid(), signal.SIGKILL)
        return rows
    schema.migrate(version, dying, *upto)
    os._exit(0)

sqlite.migrate = postgres.migrate = migrate
for last in range(1, 200):
    if not (child := os.fork()):
        database.Database(place)
        os._exit(1)
    if os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) != -signal.SIGKILL:
        break
print(last - 1)
"""


@pytest.fixture
def upgraded(place):
    put_format_1(place)
    sites = []
    yield lambda: sites.append(Site(place, admission="open")) or sites[-1]
    for site in sites:
        site.database.close()


def require_whole(site):
    for path, then in SEEN["answers"].items():
        assert as_then(site.api.request("GET", path, KEY).body, then) == then, path


def test_it_opens_whole_and_a_new_space_sees_none_of_it(upgraded, place):
    pictures = {row[0]: bytes(row[-1]) for row in rows_of(place)["pictures"]}
    site, then = upgraded(), SEEN["under_way"]
    require_whole(site)
    assert site.space.pictures.gather(pictures) == pictures != {}
    table = ApiTable(site.api, then["table"], None)
    assert site.browser().get(f"/join?code={then['code']}").location == f"/t/{table.id}"
    assert table.post("/commands", then["token"], **then["command"]).body == then["answer"]
    _, other = new_space(site)
    for kind in ("tables", "editions", "classes", "players"):
        assert site.api.request("GET", f"/{kind}", other).body[kind] == []


def test_its_link_and_cookies_keep_working_and_its_key_leaves_the_database(upgraded, place):
    token, name = "t" * 43, sha256(f"server:{KEY}".encode()).hexdigest()[:8]
    run_sql(place, f"INSERT INTO devices VALUES ('{sha256(token.encode()).hexdigest()}', 'd', 1)")
    run_sql(place, "INSERT INTO settings VALUES ('guests', 'no')")
    assert is_on_disk(place, KEY)
    site = upgraded()
    assert not is_on_disk(place, KEY)
    browser = site.browser()
    browser.set_cookie(f"tablee_device_{name}", token)
    for owner in (browser, signed_in(site, KEY)):
        assert owner.get("/api/v1/spaces").status_code == 200
    assert site.api.request("POST", "/tables", json={"game": "bank"}).status == 403


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
def test_a_migration_that_is_killed_at_any_statement_loses_nothing(upgraded, place):
    before = rows_of(place)
    command = [sys.executable, "-c", KILLED_AT_EACH_STATEMENT, place]
    kills = int(subprocess.run(command, check=True, capture_output=True, timeout=300).stdout)
    assert kills > 25
    assert rows_of(place) == before
    require_whole(upgraded())
