"""The owner's archive: finding, counting and deleting."""

import gc
import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from types import FunctionType, ModuleType

import gevent
import pytest

from tablee_projections.table import Table
from tablee_server.store.log import Conflict
from tablee_server.store.snapshots import EVERY, Snapshots
from tablee_server.store.sqlite import FILE_NAME
from tablee_server.web.routes import archive
from tests.support.api import ApiTable
from tests.support.records import honest, owner_of, without_workers
from tests.support.rules import HOST, Bench

NAME = "Zéphyrine"


def add_record(site, day, names, winner=None, game="bank", origin="imported"):
    bench = Bench(game, 0)
    bench.table, bench.entries = Table(), []
    bench.now = datetime(2026, 3, day, 12, tzinfo=UTC)
    bench.do(HOST, "open")
    for name in names:
        bench.do(HOST, "add_seat", name=name)
    bench.do(HOST, "start")
    if winner is not None:
        bench.set_cash(winner, 10_000)
        bench.do(HOST, "end")
    return site.space.archive.add_record(bench.entries, origin)


def search(site, query=""):
    return site.api.request("GET", f"/tables?{query}", site.space.credentials.owner_key)


def found(site, query):
    return [row["table"] for row in search(site, query).body["tables"]]


def delete(site, table_id):
    return site.api.request("DELETE", f"/tables/{table_id}", site.space.credentials.owner_key)


def on_disk(site):
    return b"".join(path.read_bytes() for path in site.data.iterdir())


def in_memory(space):
    """Every text that can be reached from the house."""
    seen, waiting = set(), [space]
    while waiting:
        one = waiting.pop()
        if id(one) in seen or isinstance(one, type | ModuleType | FunctionType | gevent.hub.Hub):
            continue
        seen.add(id(one))
        if isinstance(one, str | bytes):
            yield one if isinstance(one, str) else one.decode(errors="ignore")
        waiting += gc.get_referents(one)


def test_games_are_found_by_game_date_and_player(site):
    first = add_record(site, 1, ["Léa", "Sam"], winner=0)
    third = add_record(site, 20, ["Sam", "100%"])
    second = add_record(site, 10, ["Cléa", "Inès"], game="monovide")
    add_record(site, 10, ["Léa"], winner=0, origin="demo")
    assert found(site, "game=&player=&from=") == [third, second, first]
    assert found(site, "game=bank") == [third, first]
    assert found(site, "player=+LEA") == [second, first]
    assert found(site, "player=%25") == [third]
    assert found(site, "from=2026-03-05&to=2026-03-15") == [second]
    assert found(site, "from=2026-03-05&game=bank&player=sam") == [third]
    assert search(site, "from=demain").refusal == (400, "field_invalid")
    assert search(site, "game=chess").refusal == (400, "unknown_game")


def test_wins_and_games_are_counted_over_all_pages_of_the_finished_games(site, monkeypatch):
    monkeypatch.setattr(archive, "GAMES_PER_PAGE", 2)
    oldest = add_record(site, 1, ["lea", "Sam"], winner=0)
    add_record(site, 2, ["Sam", "Inès"], winner=0)
    add_record(site, 3, ["Sam", "Léa"], winner=1)
    add_record(site, 4, ["Inès", "Léa"])
    add_record(site, 5, ["Inès"], winner=0, origin="demo")
    last = search(site, "page=9").body
    assert (last["total"], last["page"], last["tables"][-1]["table"]) == (4, 2, oldest)
    assert [(row["name"], row["games"], row["wins"]) for row in last["players"]] == [
        ("Léa", 2, 2),
        ("Sam", 3, 1),
        ("Inès", 1, 0),
    ]
    html = owner_of(site).get("/archive?player=a").text
    assert 'href="?player=a&amp;page=2"' in html


def test_the_archive_is_the_owners_alone_and_names_stay_text(site):
    table = site.api.open(names=('"><script>', "Sam"))
    table.do(table.host, "end")
    assert site.browser().get("/archive").status_code == 403
    assert site.api.request("GET", "/tables", table.host).status == 403
    assert site.api.request("DELETE", f"/tables/{table.id}", table.host).status == 403
    html = owner_of(site).get("/archive", query_string={"player": '"><script>'}).text
    assert (table.id in html, "<script>" in html) == (True, False)


def test_the_owners_home_page_leaves_older_finished_games_to_the_archive(site):
    running, *finished = (site.api.open() for _ in range(8))
    for table in finished:
        table.do(table.host, "end")
    listed = re.findall(r'id="table-(\w+)"', owner_of(site).get("/").text)
    assert listed == [table.id for table in (running, *finished[:1:-1])]


def test_deletion_leaves_no_name_on_the_disk_or_in_memory_and_spares_the_other_games(site):
    doomed, spared = site.api.open(names=(NAME, "Sam")), site.api.open()
    for turn in range(EVERY):
        doomed.pay(doomed.host, "bank", "seat:0", 1, reason=f"pour {NAME}", id=f"{NAME}{turn}")
        if turn % 4 == 0:
            spared.pay(spared.host, "bank", "seat:0", 1)
    doomed.post("/seats", name=f"{NAME} bis")
    doomed.do(doomed.host, "end")
    for path in ("/archive", *(f"/t/{doomed.id}/{page}" for page in ("audit", "replay"))):
        assert NAME in owner_of(site).get(path).text
    traces = (NAME.encode(), NAME.encode().hex().encode(), doomed.code.encode())
    assert all(trace in on_disk(site) for trace in traces)
    assert any(NAME in text for text in in_memory(site.space))
    before = spared.get("/record").content

    assert delete(site, doomed.id).status == 200
    assert [trace for trace in traces if trace in on_disk(site)] == []
    assert [text for text in in_memory(site.space) if NAME in text] == []
    assert (
        doomed.get().status == doomed.get("/audit").status == delete(site, doomed.id).status == 404
    )
    assert spared.get("/record").content == before
    later = site.api.open()
    spared.do(spared.host, "end")
    assert [(row["table"], row["status"]) for row in search(site).body["tables"]] == [
        (spared.id, "finished"),
        (later.id, "playing"),
    ]


def test_whoever_read_a_table_before_its_deletion_cannot_write_it_back(site):
    entries, space = honest("monovide").entries, site.space
    space.log.append("t", entries[:10])
    listing = gevent.spawn(space.catalogue.listings)
    assert delete(site, "t").status == 200
    listing.join()
    with pytest.raises(Conflict):
        space.log.append("t", entries[5:])
    Snapshots(site.database, space.log).consider("t", Table(), honest("monovide").table)
    assert "Léa".encode() not in on_disk(site)


def test_a_scrub_that_another_reader_holds_up_is_reported_and_done_at_the_next_start(site):
    table = site.api.open(names=(NAME,))
    with site.database.engine.writer.get_connection(commit=True) as connection:
        connection.cursor().execute("PRAGMA busy_timeout=10")
    with closing(sqlite3.connect(site.data / FILE_NAME)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM stored_events").fetchall()
        assert delete(site, table.id).refusal == (503, "not_scrubbed")
        reader.rollback()
        assert (table.get().status, NAME.encode() in on_disk(site)) == (404, True)
        site.restart()
        assert NAME.encode() not in on_disk(site)


def test_a_damaged_game_can_be_deleted_and_a_rematch_outlives_its_first_game(site):
    table = without_workers(site).api.open()
    table.do(table.host, "end")
    rematch = ApiTable(site.api, table.post("/rematch", table.host).body["table"], table.host)
    site.database.execute(
        "UPDATE stored_events SET state = x'00' WHERE originator_id = ?", table.id
    )
    site.restart()
    assert delete(site, table.id).status == 200
    rematch.do(table.host, "start")


def test_a_deletion_names_the_players_and_can_take_the_games_of_the_same_run_with_it(site):
    run = [without_workers(site).api.open(names=(NAME, "Sam"))]
    for _ in range(2):
        run[-1].do(run[0].host, "end")
        rematch = run[-1].post("/rematch", run[0].host).body["table"]
        run.append(ApiTable(site.api, rematch, run[0].host))
        run[-1].do(run[0].host, "start")
    other = site.api.open()
    sheet = owner_of(site).get(f"/archive/{run[1].id}/deleting").text
    assert sheet.count(f"{NAME} et Sam") == 3
    assert delete(site, f"{run[1].id}?also={other.id}").refusal == (409, "not_in_series")
    (everything,) = re.findall(r'data-to="/api/v1/tables/(\w+\?.*?)"', sheet)
    assert delete(site, everything.replace("&amp;", "&")).status == 200
    assert (found(site, ""), NAME.encode() in on_disk(site)) == ([other.id], False)


def test_an_abandoned_game_is_kept_and_counts_for_nobody(site):
    table = site.api.open()
    table.do(table.host, "salary", seat=0)
    table.do(table.host, "end", abandon=True)
    listed = search(site).body
    assert ([row["abandoned"] for row in listed["tables"]], listed["players"]) == ([True], [])
