"""All but the operator have a share of the server's time. Past it, their next request waits."""

import time
from collections.abc import Callable, Hashable
from functools import cache
from typing import Any, Final, TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

import gevent
import greenlet
from flask import Flask, Response, g, request
from gevent.lock import Semaphore
from gevent.threadpool import ThreadPool
from gevent.util import wrap_errors

from tablee_server.app.rate_limits import Client
from tablee_server.errors import Refusal
from tablee_server.web import identity
from tablee_server.web.limits import clients

DEVICE_SHARE: Final = 0.1
ADDRESS_SHARE: Final = 0.5
#: Time that is not used is saved up for this long, so that no ordinary visit ever waits.
SAVED_SECONDS: Final = 20
LONGEST_WAIT: Final = 3
#: Moves never wait, and a check must not take a busy neighbour for a fault.
_UNPACED: Final = ("tables.command", "description.health", "monitoring.ready", "monitoring.metrics")

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


class Shares:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        #: When each device and address will have earned what it has spent.
        self._even_at: dict[Hashable, float] = {}
        self._pruned = clock()

    def wait_for(self, client: Client) -> float:
        now = self._clock()
        return max(0, *(self._even_at.get(one, now) - now for one in (client, client.address)))

    def charge(self, client: Client, seconds: float) -> None:
        now = self._clock()
        earliest = now - SAVED_SECONDS
        if self._pruned < earliest:
            self._even_at = {one: at for one, at in self._even_at.items() if at > earliest}
            self._pruned = now
        for one, share in ((client, DEVICE_SHARE), (client.address, ADDRESS_SHARE)):
            since = max(self._even_at.get(one, earliest), earliest)
            self._even_at[one] = min(since + seconds / share, now + LONGEST_WAIT)


class Stopwatch:
    """The processor time of some greenlets, without that of those that run while they wait."""

    def __init__(self) -> None:
        self._spent: dict[greenlet.greenlet, float] = {}
        self._switched = 0.0

    def start(self) -> None:
        self._switched = time.thread_time()
        self._spent[greenlet.getcurrent()] = 0
        greenlet.settrace(self._on_switch)

    def stop(self) -> float | None:
        """None if it was never started for this greenlet."""
        spent = self._spent.pop(greenlet.getcurrent(), None)
        if not self._spent:
            greenlet.settrace(None)
        return None if spent is None else spent + time.thread_time() - self._switched

    def _on_switch(self, _event: str, greenlets: Any) -> None:
        leaving, entering = greenlets
        if leaving in self._spent or entering in self._spent:  # The clock is dear to read.
            before, self._switched = self._switched, time.thread_time()
            if leaving in self._spent:
                self._spent[leaving] += self._switched - before


def aside(function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """Run pure work that cannot be sliced on a thread, and count its time with the request's."""

    def timed() -> tuple[Result | Exception, float]:
        start = time.thread_time()
        # The pool would print an exception that crossed it, so a failure is returned.
        return wrap_errors((Exception,), function)(*arguments), time.thread_time() - start

    outcome, seconds = _thread().apply(timed)
    g.seconds_aside = g.get("seconds_aside", 0) + seconds
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


@cache
def _thread() -> ThreadPool:
    return ThreadPool(1)


def pace(app: Flask, shares: Shares) -> None:
    """It covers every route, so that a future one cannot forget."""
    stopwatch = Stopwatch()
    lines: WeakValueDictionary[Client, Semaphore] = WeakValueDictionary()

    def wait() -> Response | None:
        if request.endpoint in _UNPACED or request.path.startswith("/static/"):
            return None
        if (client := _paced()) is None:
            return None
        g.paced = client
        if shares.wait_for(client):
            with lines.setdefault(client, Semaphore()):
                # A reload hangs up on the request before it, which is then not worth its work.
                if not clients.has_left():
                    gevent.sleep(shares.wait_for(client))
            if clients.has_left():
                return Response(status=429)
        stopwatch.start()
        return None

    def charge(_error: BaseException | None) -> None:
        if "paced" in g and (seconds := stopwatch.stop()) is not None:
            shares.charge(g.paced, seconds + g.get("seconds_aside", 0))

    app.before_request_funcs.setdefault(None, []).insert(0, wait)
    app.teardown_request(charge)


def _paced() -> Client | None:
    """Those at one address who have no place at any table count as one device.

    The owners at an address have a share apart, which their pupils cannot use up.
    """
    try:
        access = identity.access()
    except Refusal:  # That is for the route to say.
        return Client(clients.address(), None)
    address = f"owners at {clients.address()}" if access.caller.owner else clients.address()
    return Client(address, access.caller.device) if access.is_limited else None
