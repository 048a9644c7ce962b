import gevent
import pytest

from tablee_projections.table import Table
from tablee_server.registry import RULEBOOKS
from tablee_server.simulation.runner import play
from tablee_server.store.database import Database
from tablee_server.store.schema import UnusableDatabase
from tablee_server.store.snapshots import EVERY, Snapshots
from tests.support.api import ApiTable
from tests.support.site import Site, sql


def test_a_command_sent_again_gets_its_first_answer_even_after_an_undo_and_a_restart(site):
    table = site.api.open()

    def tap(token, source="seat:0", amount=10):
        return table.pay(token, source, "pot", amount, id="tap")

    first = tap(table.tokens[0])
    assert tap(table.tokens[0]) == first
    assert table.balances["pot"] == 10
    table.do(table.host, "undo")
    site.restart()
    assert tap(table.tokens[0]) == first
    assert tap(table.tokens[0], amount=11).refusal == (409, "id_reused")
    assert tap(table.tokens[1], "seat:1").status == 200
    assert table.balances["pot"] == 10


def test_commands_sent_in_the_same_instant_each_get_an_acceptance_or_a_reason(api):
    table = api.open()
    taps = [gevent.spawn(table.pay, table.tokens[0], "seat:0", "pot", 400) for _ in range(5)]
    taps += [
        gevent.spawn(table.pay, table.tokens[1], "seat:1", "pot", 1, id="one") for _ in range(3)
    ]
    assert [tap.get(timeout=20).status for tap in taps] == [200, 200, 200, 409, 409, 200, 200, 200]
    assert table.balances["pot"] == 1201


def test_when_a_write_fails_the_phone_is_told_nothing_changes_and_the_next_move_works(site):
    table = site.api.open()
    told = []
    site.space.tables.listeners.append(told.append)
    before = table.view()
    # The second of the command's two events meets an error that is not a conflict.
    sql(
        site,
        "CREATE TRIGGER failing BEFORE INSERT ON stored_events"
        f" WHEN NEW.originator_version = {before['version'] + 2} BEGIN SELECT json('{{'); END",
    )
    assert table.pay(table.host, "bank", "everyone", 5, id="x").refusal == (503, "not_saved")
    assert (table.view(), told) == (before, [])
    sql(site, "DROP TRIGGER failing")
    assert table.pay(table.host, "bank", "everyone", 5, id="x").status == 200
    assert (table.balances["seat:0"], told) == (1505, [table.id])


def test_a_move_that_cannot_be_folded_is_not_stored(site, monkeypatch):
    table = site.api.open()
    before = table.get("/record").content
    with monkeypatch.context() as patched:
        patched.setattr(Table, "after_move", lambda *_: 1 / 0)
        assert table.pay(table.host, "bank", "pot", 5).refusal == (500, "server_fault")
    site.restart()
    assert table.get("/record").content == before


def test_after_a_version_conflict_the_command_is_judged_again(site):
    table, rival = site.api.open(), Site(site.data)
    ApiTable(rival.api, table.id, table.host).pay(table.tokens[0], "seat:0", "pot", 1000)
    assert table.pay(table.tokens[0], "seat:0", "pot", 1000).refusal == (409, "overdraft")
    assert table.pay(table.tokens[0], "seat:0", "pot", 500).status == 200
    rival.database.close()


@pytest.mark.parametrize(
    "harm", ["SELECT 1", "DELETE FROM snapshots", "UPDATE snapshots SET state = x'00'"]
)
def test_snapshots_are_a_cache_and_an_undo_reaches_behind_one(site, harm):
    table = site.api.open()
    versions = [table.do(table.host, "salary", seat=n % 3) for n in range(2 * EVERY - 5)]
    table.do(table.host, "undo", to=versions[-20])
    live = site.space.tables.now(table.id)
    assert len(sql(site, "SELECT * FROM snapshots")) == 2
    sql(site, harm)
    site.restart()
    assert site.space.tables.now(table.id) == live


@pytest.mark.parametrize("game", RULEBOOKS)
def test_any_games_snapshot_gives_back_the_state_that_it_was_taken_of(site, game, monkeypatch):
    snapshots, states = Snapshots(site.database, site.space.log), []
    sim = play(game, 4, "snapshots", lambda sim: states.append(sim.table))
    site.space.log.append("t", sim.entries)
    monkeypatch.setattr("tablee_server.store.snapshots.EVERY", 1)
    for state in states[:: len(states) // 12]:
        snapshots.consider("t", Table(), state)
        assert snapshots.latest("t") == state


def test_the_owners_list_is_rebuilt_from_the_log(site):
    tables = [site.api.open(start=False), *(site.api.open() for _ in range(3))]
    site.space.catalogue.listings()
    for table, commands in zip(tables, ([], ["pause"], ["end"], ["end", "undo"]), strict=True):
        for command in commands:
            table.do(table.host, command)
    listings = site.space.catalogue.listings()
    assert [listings[t.id].status for t in tables] == ["lobby", "paused", "finished", "playing"]
    for harm in ("SELECT 1", "DELETE FROM catalogue", "UPDATE catalogue SET listing = x'00'"):
        sql(site, harm)
        site.restart()
        assert list(site.space.catalogue.listings().items()) == list(listings.items())


def test_the_disk_holds_no_token_and_writes_are_synchronous(site):
    table = site.api.open()
    on_disk = b"".join(path.read_bytes() for path in site.data.iterdir())
    assert not any(token.encode() in on_disk for token in (table.host, *table.tokens))
    with site.database.engine.writer.transaction(commit=False) as cursor:
        cursor.execute("PRAGMA synchronous")
        assert cursor.fetchone()[0] == 2


def test_a_database_from_a_newer_release_is_left_alone(site):
    sql(site, "PRAGMA user_version=99")
    with pytest.raises(UnusableDatabase, match="newer"):
        Database(site.data)
