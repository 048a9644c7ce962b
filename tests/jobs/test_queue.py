"""Jobs that run outside the serving process."""

import os
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import gevent
import pytest

from tablee_server.errors import Refusal, TooFast, Unavailable
from tablee_server.jobs import pool, queue
from tablee_server.jobs.queue import JobQueue, Requester
from tablee_server.simulation.runner import play
from tests.support.loop import eventually


def test_a_job_runs_once_while_the_server_goes_on():
    shop = JobQueue("print", kept=2)
    askers = [gevent.spawn(shop.run, os.urandom, 16) for _ in range(3)]
    gevent.idle()
    assert not any(asker.ready() for asker in askers)
    assert {asker.get() for asker in askers} == {shop.run(os.urandom, 16)}


class Shop:
    """A queue whose jobs only note that they began, and end when they are told to."""

    def __init__(self, monkeypatch):
        self.queue, self.begun, self.waiting = JobQueue("print", kept=2), {}, []
        monkeypatch.setattr(queue, "_work", self._work)

    def _work(self, _trade, _seconds, job):
        (name,) = job.call[1]
        self.begun[name] = job
        job.stop.wait(20)
        return name

    def order(self, name, address=None, device=None, has_left=lambda: False, space=None):
        """With no address, it is the owner's."""

        def run():
            self.queue.identify = lambda: Requester(
                address is None, address, device, has_left, space
            )
            try:
                return self.queue.run(str, name)
            except TooFast:
                return "refused"

        self.waiting.append(gevent.spawn(run))
        gevent.idle()
        return self.waiting[-1]

    def has_begun(self, *names):
        for _ in range(1000):
            if len(self.begun) < len(names):
                gevent.sleep(0.01)
        return set(self.begun) == set(names)


@pytest.fixture
def shop(monkeypatch):
    shop = Shop(monkeypatch)
    yield shop
    gevent.killall(shop.waiting)
    gevent.idle()


def test_a_guest_has_one_place_the_least_demanding_goes_next_and_the_owner_never_waits(shop):
    for name in ("a1", "a2", "a3", "b1", "b2", "c1"):
        shop.order(name, "school", name[0])
    assert shop.has_begun("a1", "b1")
    shop.order("poster")
    assert shop.has_begun("a1", "b1", "poster")
    shop.begun["poster"].stop.set()
    shop.begun["a1"].stop.set()
    assert shop.has_begun("a1", "b1", "poster", "c1")


@pytest.mark.parametrize(
    ("most", "sender"),
    [
        (queue.MOST_FOR_ONE, lambda n: ("school", "pupil")),
        (queue.MOST_FOR_AN_ADDRESS, lambda n: ("school", str(n))),
        (queue.MOST_FOR_ALL, lambda n: (str(n), None)),
    ],
)
def test_each_has_a_share_of_the_queue(shop, most, sender):
    orders = [shop.order(f"job {n}", *sender(n)) for n in range(most + 1)]
    assert [order.value for order in orders] == [None] * most + ["refused"]
    assert not shop.order("poster").ready()
    assert shop.order("other", "home").ready() == (most == queue.MOST_FOR_ALL)


def test_one_spaces_guests_cannot_fill_the_queue(shop):
    most = queue.MOST_FOR_A_SPACE
    orders = [shop.order(f"job {n}", str(n), space="CM2") for n in range(most + 1)]
    assert [order.value for order in orders] == [None] * most + ["refused"]
    assert not shop.order("poster", "home", space="6e").ready()


def test_however_many_owners_ask_there_is_one_spare_place(shop):
    for name in "abcd":
        shop.order(name, space=name)
    gevent.sleep(0.05)
    assert shop.has_begun("a", "b", "c")


def test_a_result_is_kept_for_its_own_space_alone():
    shop, results = JobQueue("print", kept=2), []
    for space in ("CM2", "6e", "CM2"):
        shop.identify = partial(Requester, space=space)
        results.append(shop.run(os.urandom, 16))
    assert results[0] == results[2] != results[1]


def test_a_job_ends_when_the_last_who_waits_for_it_has_left(shop):
    left = set()
    first, second = (shop.order("deck", "school", n, lambda n=n: n in left) for n in "ab")
    queued = shop.order("board", "school", "a", lambda: "a" in left)
    assert shop.has_begun("deck")
    left.add("a")
    gevent.joinall([first, queued], 10)
    assert not shop.begun["deck"].stop.is_set()
    left.add("b")
    second.join(10)
    assert shop.begun["deck"].stop.is_set()


def test_a_process_that_dies_or_dawdles_is_reported():
    with pytest.raises(Unavailable, match="print_failed"):
        JobQueue("print", kept=2).run(os._exit, 3)
    with pytest.raises(Unavailable, match="print_too_slow"):
        JobQueue("print", seconds=0.3).run(time.sleep, 20)


def test_a_queue_that_keeps_nothing_takes_any_arguments_and_works_each_time():
    queue = JobQueue("work")
    assert queue.run(max, [1], [2]) == [2]
    assert queue.run(os.urandom, 16) != queue.run(os.urandom, 16)


def test_a_process_takes_the_next_job_too_and_goes_when_none_comes(monkeypatch):
    monkeypatch.setattr(pool, "MOST_JOBS", 10**6)
    queue = JobQueue("work")
    first = queue.run(os.getpid)
    assert queue.run(os.write, 1, b"noise from a library") == 20
    monkeypatch.setattr(pool, "IDLE_SECONDS", 0)
    assert queue.run(os.getpid) == first != os.getpid()
    assert eventually(lambda: queue.run(os.getpid) != first)


def test_a_job_that_crashes_spoils_no_other(caplog):
    queue = JobQueue("work")
    with pytest.raises(Unavailable, match="work_failed"):
        queue.run(divmod, 1, 0)
    assert "ZeroDivisionError" in caplog.text
    assert queue.run(divmod, 7, 2) == (3, 1)


def test_a_jobs_refusal_reaches_whoever_asked():
    with pytest.raises(Refusal) as refusal:
        JobQueue("work").run(play, "chess", 2, "1")
    assert (refusal.value.code, refusal.value.values["name"]) == ("game_not_installed", "chess")


def test_a_process_ignores_the_current_folder_and_leaves_no_file(tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(pool, "_idle", {})
    monkeypatch.setattr(pool, "MOST_IDLE", 0)
    left = Path(JobQueue("work").run(tempfile.mkdtemp))
    assert (left.parent.name.startswith("tablee-"), left.parent.exists()) == (True, False)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no `nice`")
def test_a_process_gives_way_to_the_server():
    assert JobQueue("work").run(os.nice, 0) == min(os.nice(0) + 10, 19)
