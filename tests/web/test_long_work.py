"""Work that grows with its input lets moves through, and a guest has only a share of the time."""

import sqlite3
import threading
from contextlib import closing

import gevent
import pytest

from tablee_server.app import tables, timelines
from tablee_server.app.rate_limits import Client
from tablee_server.jobs import slices
from tablee_server.jobs.slices import in_slices, right_of_way
from tablee_server.store import erasing
from tablee_server.store.backups import back_up
from tablee_server.store.tokens import new_token
from tablee_server.web.limits import clients, pacing
from tablee_server.web.limits.pacing import Shares, Stopwatch, pace
from tablee_server.web.routes import printing
from tablee_server.web.routes.printing.orders import plan_one_set
from tests.support.api import ApiTable
from tests.support.records import honest, without_workers
from tests.support.site import sql
from tests.support.stored import store

LEA, SAM, FAR = Client("school", "léa"), Client("school", "sam"), Client("home", None)
DEVICE_SECONDS = pacing.SAVED_SECONDS * pacing.DEVICE_SHARE


@pytest.fixture
def thin_slices(monkeypatch):
    monkeypatch.setattr(slices, "SLICE_SECONDS", 0)


@pytest.fixture
def long_table(site):
    return store(without_workers(site).data, honest("monovide").entries)


@pytest.mark.parametrize(
    "path",
    ["/t/{}/ledger.csv", "/t/{}/scores.csv", "/t/{}/audit", "/t/{}/payments", "/t/{}/history",
     "/t/{}/statement/bank", "/api/v1/tables/{}/record"],
)  # fmt: skip
def test_a_move_is_saved_while_a_long_game_is_read(site, long_table, thin_slices, path):
    table, url = site.api.open(), path.format(long_table)
    whole = site.browser().get(url).data
    reader = gevent.spawn(site.browser().get, url)
    gevent.sleep(0)
    table.do(table.host, "salary", seat=0)
    assert not reader.ready()
    assert (reader.get().status_code, reader.get().data) == (200, whole)


def test_a_long_game_with_no_snapshot_is_folded_in_slices_and_once(site, long_table, thin_slices):
    table = site.api.open()
    loaders = [gevent.spawn(site.space.tables.stored, long_table) for _ in range(2)]
    table.do(table.host, "salary", seat=0)
    assert not any(loader.ready() for loader in loaders)
    assert [loader.get() for loader in loaders] == [honest("monovide").table] * 2
    assert sql(site, "SELECT count(*) FROM snapshots") == [(1,)]


def test_a_table_rests_after_a_long_move_and_no_other_does(site, monkeypatch):
    monkeypatch.setattr(tables, "REST_PER_EVENT", 60)
    busy, other = site.api.open(), site.api.open()
    start = busy.view()["version"]
    for _ in range(tables.LONG_MOVE):
        busy.do(busy.host, "salary", seat=0)
    busy.do(busy.host, "undo", to=start)
    busy.do(busy.host, "redo")
    other.do(other.host, "salary", seat=0)
    assert [site.space.tables.lock(one.id).locked() for one in (busy, other)] == [True, False]


@pytest.mark.parametrize("loaded", [False, True])
@pytest.mark.parametrize("path", ["/t/{}/history", "/api/v1/tables/{}/record"])
def test_a_game_deleted_while_it_is_read_stays_deleted(site, long_table, thin_slices, loaded, path):
    table = ApiTable(site.api, long_table, None)
    if loaded:
        table.view()
    reader = gevent.spawn(site.browser().get, path.format(long_table))
    gevent.sleep(0)
    site.space.archive.erase(long_table)
    assert (reader.get().status_code, table.get().status) == (404, 404)


def test_slices_wait_for_the_disk_but_not_for_ever(thin_slices, monkeypatch):
    monkeypatch.setattr(slices, "LONGEST_PAUSE", 60)
    done = []
    with right_of_way.taken():
        worker = gevent.spawn(done.extend, in_slices(range(3)))
        for _ in range(10):
            gevent.idle()
        assert done == [0]
    worker.join()
    monkeypatch.setattr(slices, "LONGEST_PAUSE", 0.001)
    with right_of_way.taken():
        assert done == list(in_slices(range(3)))


def test_chronicles_are_kept_up_to_so_many_events(site, long_table, monkeypatch):
    other = store(site.data, honest("monovide").entries)
    for room, kept in ((0, True), (-1, False)):
        monkeypatch.setattr(timelines, "MOST_EVENTS", 2 * honest("monovide").table.version + room)
        of = timelines.Timelines(site.space.log, site.space.tables, timelines.timeline_cache()).of
        first, _ = of(long_table), of(other)
        assert (of(long_table).moves is first.moves) == kept


def test_a_device_waits_alone_once_it_has_spent_its_share():
    now = 100
    shares = Shares(lambda: now)
    shares.charge(LEA, DEVICE_SECONDS)
    assert shares.wait_for(LEA) == 0
    shares.charge(LEA, 0.1)
    assert [shares.wait_for(one) for one in (LEA, SAM, FAR)] == [pytest.approx(1), 0, 0]
    shares.charge(LEA, 5)
    assert shares.wait_for(LEA) == pacing.LONGEST_WAIT
    now += pacing.LONGEST_WAIT
    assert shares.wait_for(LEA) == 0


def test_made_up_devices_spend_the_share_of_their_address():
    shares = Shares(lambda: 100)
    for number in range(int(pacing.SAVED_SECONDS * pacing.ADDRESS_SHARE)):
        shares.charge(Client("school", str(number)), 1)
    assert shares.wait_for(SAM) == 0
    shares.charge(LEA, 1)
    assert (shares.wait_for(SAM), shares.wait_for(FAR)) == (2, 0)


def test_a_request_is_not_charged_for_what_runs_while_it_waits(monkeypatch):
    now, stopwatch = 0, Stopwatch()
    monkeypatch.setattr(pacing.time, "thread_time", lambda: now)

    def work(seconds):
        nonlocal now
        now += seconds

    stopwatch.start()
    work(1)
    gevent.spawn(work, 10).join()
    work(2)
    assert (stopwatch.stop(), stopwatch.stop()) == (3, None)


@pytest.fixture
def waits(site, monkeypatch):
    """The waits of a paced site, on which each request costs a device all its share."""
    slept = []
    monkeypatch.setattr(Stopwatch, "start", lambda _: None)
    monkeypatch.setattr(Stopwatch, "stop", lambda _: DEVICE_SECONDS + 1)
    monkeypatch.setattr(pacing.gevent, "sleep", slept.append)
    pace(site.app, Shares(lambda: 0))
    return slept


def test_pages_wait_for_a_share_but_never_a_move_a_static_file_or_the_owner(site, waits):
    table = site.api.open(names=("Léa",))
    table.view(table.host)
    waits.clear()
    table.do(table.host, "salary", seat=0)
    assert site.browser().get("/static/css/base.css").status_code == 200
    for _ in range(2):
        table.view(site.space.credentials.owner_key)
    assert waits == []
    assert (table.get("", table.host).status, waits) == (200, [pacing.LONGEST_WAIT])


@pytest.mark.parametrize("path", ["/health", "/ready", "/metrics"])
def test_a_check_never_waits(site, waits, path):
    for _ in range(2):
        site.api.request("GET", path)
    assert waits == []


def test_a_waiting_request_whose_sender_hung_up_is_dropped(site, waits, monkeypatch):
    monkeypatch.setattr(clients, "has_left", lambda: True)
    assert [site.browser().get("/print/rummy").status_code for _ in range(2)] == [200, 429]


def test_a_new_cookie_earns_no_new_share(site, waits):
    for _ in range(2):
        browser = site.browser()
        browser.set_cookie("tablee_device", new_token())
        browser.get("/")
    assert waits == [pacing.LONGEST_WAIT]


def test_the_print_shop_is_worked_out_aside_and_charged_to_its_guest(site, monkeypatch):
    charged, threads, shares = [], [], Shares()
    monkeypatch.setattr(shares, "charge", lambda _, seconds: charged.append(seconds))
    monkeypatch.setattr(Stopwatch, "stop", lambda _: 0)
    monkeypatch.setattr(Stopwatch, "start", lambda _: None)

    def planning(order):
        threads.append(threading.get_ident())
        return plan_one_set(order)

    monkeypatch.setattr(printing, "plan_one_set", planning)
    pace(site.app, shares)
    assert site.browser().get("/print/rummy").status_code == 200
    assert threads[0] != threading.get_ident()
    assert charged[0] > 0


def scrub_is_due(site):
    return bool(sql(site, "SELECT 1 FROM settings WHERE name = 'scrub_due'"))


@pytest.mark.parametrize(("spare", "put_off"), [(10**6, False), (-(10**4), True)])
def test_a_large_file_is_rewritten_in_a_lull_and_its_names_go_at_once(
    site, monkeypatch, tmp_path_factory, spare, put_off
):
    table, space = site.api.open(names=("Zéphyrin",)), site.space
    monkeypatch.setattr(erasing, "QUICK_BYTES", site.database.engine.size() + spare)
    space.archive.delete(table.id)
    site.server.eraser.use_a_lull()
    assert scrub_is_due(site) == put_off
    assert not any("Zéphyrin".encode() in file.read_bytes() for file in site.data.iterdir())
    back_up(site.data, copy := tmp_path_factory.mktemp("backup") / "copy.sqlite")
    with closing(sqlite3.connect(copy)) as backup:
        assert backup.execute("PRAGMA freelist_count").fetchone() == (0,)
    site.server.log.last_move -= erasing.LULL_SECONDS + 1
    site.server.eraser.use_a_lull()
    assert not scrub_is_due(site)
