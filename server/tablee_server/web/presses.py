"""Print jobs run in processes of their own, a few at a time, so that no game waits for a PDF."""

import logging
import pickle
import subprocess
import sys
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, Final, TypeVar, cast

import gevent
from gevent.threadpool import ThreadPool

from tablee_printables.press.unprintable import OutOfOrder, Unprintable
from tablee_server.rules.refusal import TooFast

AT_ONCE: Final = 2
MOST_UNDER_WAY: Final = 8
PATIENCE_SECONDS: Final = 180
#: A game's PDF or its previews weigh about a megabyte.
KEPT: Final = 24
#: `-P` keeps the current folder out of the import path.
WORKER: Final = (sys.executable, "-P", "-m", "tablee_printables.worker")

Argument = TypeVar("Argument", bound=Hashable)
Result = TypeVar("Result")
_Job = tuple[Callable[[Any], object], Hashable]

logger = logging.getLogger("tablee")


class Presses:
    def __init__(self) -> None:
        # Threads only wait for the processes, which gevent cannot do alike on every system.
        self._threads = ThreadPool(AT_ONCE)
        self._under_way: dict[_Job, Any] = {}
        self._kept: OrderedDict[_Job, object] = OrderedDict()

    def run(self, function: Callable[[Argument], Result], argument: Argument) -> Result:
        """Whoever asks for the same thing meanwhile, or later, gets the same result."""
        job = (function, argument)
        if job in self._kept:
            self._kept.move_to_end(job)
            outcome = self._kept[job]
        else:
            outcome = (self._under_way[job] if job in self._under_way else self._start(job)).get()
        if isinstance(outcome, Unprintable):
            raise outcome
        return cast(Result, outcome)

    def _start(self, job: _Job) -> Any:
        if len(self._under_way) >= MOST_UNDER_WAY:
            raise TooFast("print_busy")
        self._under_way[job] = gevent.spawn(self._finish, job)
        return self._under_way[job]

    def _finish(self, job: _Job) -> object:
        try:
            outcome = self._threads.spawn(_work, job).get()
        finally:
            del self._under_way[job]
        if not isinstance(outcome, Unprintable):
            self._kept[job] = outcome
            if len(self._kept) > KEPT:
                self._kept.popitem(last=False)
        return outcome


def _work(job: _Job) -> object:
    try:
        worker = subprocess.run(
            WORKER, input=pickle.dumps(job), capture_output=True, timeout=PATIENCE_SECONDS
        )
    except subprocess.TimeoutExpired:
        return OutOfOrder("print_too_slow", seconds=PATIENCE_SECONDS)
    if worker.returncode:
        logger.error(
            "printing ended with %s: %s", worker.returncode, worker.stderr.decode(errors="replace")
        )
        return OutOfOrder("print_failed")
    return pickle.loads(worker.stdout)
