"""A full disk, a locked database, and one table's misfortune in a write that others share."""

import sqlite3
from contextlib import closing

import gevent
import pytest

from tablee_server.app.live_tables import IDLE_SECONDS, MOST_TABLES, LiveTables
from tablee_server.store.sqlite import FILE_NAME
from tests.support.site import sql


def pragma(site, setting):
    with site.database.engine.writer.get_connection(commit=True) as connection:
        connection.cursor().execute(f"PRAGMA {setting}")


def all_at_once(tables):
    taps = [gevent.spawn(table.pay, table.host, "bank", "pot", 5) for table in tables]
    return [tap.get(timeout=60) for tap in taps]


def test_a_full_disk_is_named_leaves_every_game_readable_and_passes_when_room_is_made(site):
    table, other = site.api.open(), site.api.open()
    pragma(site, "max_page_count=1")  # SQLite then fails as it does when the disk is full.
    answers = [table.pay(table.host, "bank", "pot", 1) for _ in range(40)]
    assert answers[-1].refusal == (503, "disk_full")
    assert "disque de l’ordinateur est plein" in answers[-1].body["message"]
    assert table.balances["pot"] == sum(answer.status == 200 for answer in answers)
    browser = site.browser()
    assert [browser.get(path).status_code for path in ("/", f"/t/{other.id}/screen")] == [200, 200]
    pragma(site, "max_page_count=1000000")
    assert [answer.status for answer in all_at_once([table, other])] == [200, 200]


def test_a_locked_database_is_named_once_to_all_who_wait_and_can_still_be_read(site):
    tables = [site.api.open() for _ in range(3)]
    pragma(site, "busy_timeout=50")
    with closing(sqlite3.connect(site.data / FILE_NAME)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert {answer.refusal for answer in all_at_once(tables)} == {(503, "database_locked")}
        assert [table.balances["pot"] for table in tables] == [0, 0, 0]
    assert [answer.status for answer in all_at_once(tables)] == [200, 200, 200]


def test_moves_made_together_share_a_commit_and_one_that_fails_spares_the_others(site, monkeypatch):
    tables = [site.api.open() for _ in range(5)]
    writer, commits = site.database.engine.events.writer, []
    insert = writer.insert_events
    monkeypatch.setattr(writer, "insert_events", lambda rows: commits.append(insert(rows)))
    assert {answer.status for answer in all_at_once(tables)} == {200}
    assert len(commits) == 1
    sql(
        site,
        "CREATE TRIGGER failing BEFORE INSERT ON stored_events"
        f" WHEN NEW.originator_id = '{tables[2].id}' BEGIN SELECT json('{{'); END",
    )
    assert [answer.status for answer in all_at_once(tables)] == [200, 200, 503, 200, 200]
    assert [table.balances["pot"] for table in tables] == [10, 10, 5, 10, 10]


@pytest.mark.parametrize(
    "harm",
    [
        "DELETE FROM stored_events",
        "UPDATE stored_events SET state = x'00ff'",
        "UPDATE stored_events SET state = NULL",
        "UPDATE stored_events SET state = CAST(replace(state, 'seat:0', 'seat:9') AS BLOB)",
        "UPDATE stored_events SET state = CAST(replace(state, '1500', '9500') AS BLOB)",
    ],
)
def test_one_damaged_table_says_so_and_harms_no_other(site, harm):
    damaged, sound = site.api.open(), site.api.open()
    first_payment = damaged.view()["version"] - 2
    sql(
        site,
        f"{harm} WHERE originator_id = ? AND originator_version = ?",
        damaged.id,
        first_payment,
    )
    site.restart()
    assert damaged.get().refusal == (503, "table_damaged")
    assert damaged.pay(damaged.host, "bank", "pot", 5).refusal == (503, "table_damaged")
    assert "abîmées" in site.browser().get(f"/t/{damaged.id}").text
    assert sound.pay(sound.host, "bank", "pot", 5).status == 200
    assert sound.id in site.space.catalogue.listings()


def test_idle_tables_and_empty_rooms_leave_memory_and_come_back_unchanged(site):
    clock = [0]
    live = site.space.tables.live = site.server.live_tables = LiveTables(lambda: clock[0])
    idle, busy = site.api.open(), site.api.open()
    before = idle.view(idle.host)
    clock[0] = IDLE_SECONDS + 1
    busy.view()
    site.server.tidy()
    assert (live.get(idle.id), len(live), set(site.space.presence.rooms)) == (None, 1, {busy.id})
    assert idle.view(idle.host) == before
    table = live[busy.id]
    for number in range(MOST_TABLES):
        live[str(number)] = table
    assert (live.get(idle.id), len(live)) == (None, MOST_TABLES)
