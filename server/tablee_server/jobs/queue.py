"""Long jobs run in other processes, a few at a time, so that no game waits for one."""

import logging
import threading
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple, TypeVar, TypeVarTuple, cast

import gevent
from cachetools import LRUCache
from gevent.event import AsyncResult
from gevent.threadpool import ThreadPool

from tablee_server.errors import TooFast, Unavailable
from tablee_server.jobs.pool import Died, run_apart

#: While others hold these places, there is one more for an owner.
AT_ONCE: Final = 2
#: Running or waiting. Owners and guests are counted apart, so that no pupil shuts a teacher out.
MOST_FOR_ONE: Final = 8
MOST_FOR_AN_ADDRESS: Final = 24
MOST_FOR_A_SPACE: Final = 36
MOST_FOR_ALL: Final = 72
_LOOK_SECONDS: Final = 0.25

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")
_Call = tuple[Callable[..., object], tuple[Any, ...]]

logger = logging.getLogger("tablee")


class Requester(NamedTuple):
    """Whoever waits for a job. By default, the program itself."""

    owner: bool = True
    address: str | None = None
    device: str | None = None
    has_left: Callable[[], bool] = lambda: False
    #: None in the operator's, which has no quota of its own.
    space: str | None = None

    @property
    def name(self) -> Hashable:
        return (self.space,) if self.owner else (self.address, self.device)


@dataclass(eq=False)
class _Job:
    call: _Call
    #: Equal jobs are done once. Each counts against the first who still waits for it.
    requesters: list[Requester] = field(default_factory=list)
    outcome: "AsyncResult[object]" = field(default_factory=AsyncResult)
    stop: threading.Event = field(default_factory=threading.Event)
    running: bool = False

    @property
    def requester(self) -> Requester:
        return max(self.requesters, key=lambda requester: requester.owner)


class JobQueue:
    """One queue of jobs. A job is a module's function, with arguments and a result that pickle.

    Owners go first, guests take turns, and a job ends when nobody waits for it.
    A `Refusal` or an `Unprintable` that it raises is raised to whoever asked. The queue's own
    refusals are named after its `trade`: `TRADE_busy`, `TRADE_too_slow` and `TRADE_failed`.
    """

    def __init__(self, trade: str, *, kept: int = 0, seconds: float = 180) -> None:
        self._trade = trade
        self._seconds = seconds
        #: Says who is asking. The web application puts its own here.
        self.identify: Callable[[], Requester] = Requester
        # Threads only wait for the processes, which gevent cannot do alike on every system.
        self._threads = ThreadPool(AT_ONCE + 1)
        self._jobs: dict[Hashable, _Job] = {}
        self._kept: LRUCache[Hashable, object] = LRUCache(kept)

    def run(
        self, function: Callable[[*Arguments], Result], *arguments: *Arguments, key: Hashable = None
    ) -> Result:
        """Where results are kept, arguments must hash, and a space's equal jobs share one result.

        A `key` stands for arguments that are too large to be kept with it.
        """
        call: _Call = (function, arguments)
        requester = self.identify()
        key = (requester.space, function, key or arguments) if self._kept.maxsize else object()
        outcome = self._kept[key] if key in self._kept else self._wait_for(key, call, requester)
        if isinstance(outcome, Exception):
            raise outcome
        return cast(Result, outcome)

    @property
    def length(self) -> int:
        """The jobs that are running or waiting."""
        return len(self._jobs)

    def forget(self) -> None:
        """Drop the results that are kept, and keep none of the jobs now under way."""
        self._kept = LRUCache(self._kept.maxsize)

    def _wait_for(self, key: Hashable, call: _Call, requester: Requester) -> object:
        if key not in self._jobs:
            self._require_room(requester)
        job = self._jobs.setdefault(key, _Job(call))
        job.requesters.append(requester)
        try:
            self._start_what_can()
            while not gevent.wait([job.outcome], _LOOK_SECONDS):
                if requester.has_left():
                    return TooFast(f"{self._trade}_busy")
            return job.outcome.get()
        finally:
            job.requesters.remove(requester)
            if not job.requesters:
                job.stop.set()
                self._drop(key, job)

    def _require_room(self, requester: Requester) -> None:
        others = [
            job.requester for job in self._jobs.values() if job.requester.owner == requester.owner
        ]
        spaces = [other.space for other in others]
        if (
            sum(other.name == requester.name for other in others) >= MOST_FOR_ONE
            or sum(other.address == requester.address for other in others) >= MOST_FOR_AN_ADDRESS
            or (requester.space and spaces.count(requester.space) >= MOST_FOR_A_SPACE)
            or len(others) >= MOST_FOR_ALL
        ):
            raise TooFast(f"{self._trade}_busy")

    def _drop(self, key: Hashable, job: _Job) -> None:
        if self._jobs.get(key) is job:
            del self._jobs[key]
            self._start_what_can()

    def _start_what_can(self) -> None:
        while key := self._next():
            self._jobs[key].running = True
            gevent.spawn(self._finish, key, self._jobs[key], self._kept)

    def _next(self) -> Hashable | None:
        """A guest has one job running at most. Those who ask for least go first."""
        running = [job.requester for job in self._jobs.values() if job.running]
        names, addresses = [one.name for one in running], [one.address for one in running]
        asked = Counter(job.requester.name for job in self._jobs.values())

        def may_start(requester: Requester) -> bool:
            room, idle = len(running) < AT_ONCE, requester.name not in names
            spare = idle and len(running) == AT_ONCE
            return (room or spare) if requester.owner else (room and idle)

        def rank(key: Hashable) -> tuple[bool, int, int]:
            requester = self._jobs[key].requester
            return not requester.owner, addresses.count(requester.address), asked[requester.name]

        ready = (
            key for key, job in self._jobs.items() if not job.running and may_start(job.requester)
        )
        return min(ready, key=rank, default=None)

    def _finish(self, key: Hashable, job: _Job, kept: LRUCache[Hashable, object]) -> None:
        outcome: object = Unavailable(f"{self._trade}_failed")
        try:
            outcome = self._threads.spawn(_work, self._trade, self._seconds, job).get()
        finally:
            if kept.maxsize and not isinstance(outcome, Exception):
                kept[key] = outcome
            self._drop(key, job)
            job.outcome.set(outcome)


def _work(trade: str, seconds: float, job: _Job) -> object:
    try:
        return run_apart(job.call, seconds, job.stop)
    except TimeoutError:
        return Unavailable(f"{trade}_too_slow", seconds=seconds)
    except Died as death:
        logger.error("a job ended with %s", death)
        return Unavailable(f"{trade}_failed")
