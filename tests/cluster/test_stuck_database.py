"""A real server, whose PostgreSQL is locked or has gone silent."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial

import psycopg
import pytest

from tablee_server.errors import Unavailable
from tablee_server.store.database import Database
from tablee_server.store.schema import UnusableDatabase
from tests.support.api import Api
from tests.support.classes import ApiClass
from tests.support.loop import eventually
from tests.support.relay import Relay
from tests.support.server import Server
from tests.support.site import Site

#: What the manual promises.
ANSWER_SECONDS = 3


@pytest.fixture
def relay(postgres):
    with Relay(postgres.port) as relay:
        yield relay


@pytest.fixture
def server(tmp_path, postgres, database, relay):
    relayed = database.replace(f":{postgres.port}/", f":{relay.port}/")
    with Server(tmp_path / "data", "--database", relayed) as server:
        yield server


@contextmanager
def stuck(how, database, relay):
    with psycopg.connect(database) as other_program:
        if how == "silent":
            relay.stall()
        elif how == "silent once it has committed":
            relay.stalls_after = b"COMMIT"
        else:
            other_program.execute(f"LOCK TABLE stored_events IN {how} MODE")
        yield
    relay.resume()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("how", "code"),
    [
        ("EXCLUSIVE", "database_locked"),
        ("ACCESS EXCLUSIVE", "database_locked"),
        ("silent", "database_away"),
        ("silent once it has committed", "database_away"),
    ],
)
def test_all_are_soon_told_files_are_served_and_each_move_then_counts_once(
    server, database, relay, how, code
):
    tables = [Api(server.call).open() for _ in range(4)]
    server.call("GET", "/static/js/main.js")
    impatient = partial(server.call, timeout=ANSWER_SECONDS)
    for table in tables:
        table.api = Api(impatient)

    def pay(table):
        return table.pay(table.host, "bank", "pot", 5, id="once")

    with stuck(how, database, relay), ThreadPoolExecutor(len(tables)) as phones:
        for _ in range(2):
            assert {answer.refusal for answer in phones.map(pay, tables)} == {(503, code)}
            assert impatient("GET", "/static/js/main.js")[0] == 200
    for table in tables:
        assert eventually(lambda table=table: pay(table).status == 200)
        assert table.balances["pot"] == 5


@pytest.mark.slow
def test_sigterm_ends_a_server_whose_database_is_silent(server, relay):
    table = Api(server.call).open()
    relay.stall()
    assert table.pay(table.host, "bank", "pot", 5).status == 503
    server.process.terminate()
    assert server.process.wait(15) == 0


def test_a_deletion_waits_its_turn_for_the_log_like_any_other_write(database):
    site = Site(database)
    table = site.api.open()
    with psycopg.connect(database) as other_server:
        # This is all the lock that an insert takes by itself.
        other_server.execute("LOCK TABLE stored_events IN ROW EXCLUSIVE MODE")
        answer = site.api.request("DELETE", f"/tables/{table.id}", site.space.credentials.owner_key)
    assert answer.refusal == (503, "database_locked")
    site.database.close()


@pytest.mark.parametrize(
    ("encoding", "code"), [("SQL_ASCII", None), ("LATIN1", "database_encoding")]
)
def test_a_database_that_is_not_in_utf8_works_or_names_the_cause(postgres, encoding, code):
    site = Site(postgres.new_database(f"ENCODING '{encoding}' TEMPLATE template0"))
    assert site.api.open().view()["seats"][0]["name"] == "Léa"
    room = ApiClass(site.api, site.space.credentials.owner_key, "Léa\nInès")
    assert room.send("rename", name="Ωμέγα").body.get("error") == code
    site.database.close()


def test_a_server_that_starts_on_a_locked_database_gives_up_and_says_why(database, monkeypatch):
    Database(database).close()
    monkeypatch.setattr("tablee_server.store.postgres._START_SECONDS", 0.2)
    with psycopg.connect(database) as other:
        other.execute("LOCK TABLE schema_versions")
        with pytest.raises(UnusableDatabase, match="lock timeout"):
            Database(database)


def test_a_read_only_database_is_named(database):
    with closing(Database(database)) as opened:
        steps = [("SET TRANSACTION READ ONLY", [()]), ("DELETE FROM codes", [()])]
        with pytest.raises(Unavailable, match="database_read_only"):
            opened.write(partial(opened.engine.transact, steps))
