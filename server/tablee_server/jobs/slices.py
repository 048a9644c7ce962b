"""Long work in the serving process is done in slices, and moves go first between them."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Final, TypeVar

import gevent
from gevent.event import Event
from gevent.lock import Semaphore

SLICE_SECONDS: Final = 0.0005
#: A server that is never idle still gets through its long work.
LONGEST_PAUSE: Final = 0.01

T = TypeVar("T")


class _RightOfWay:
    def __init__(self) -> None:
        self._holders = 0
        self._clear = Event()
        self._clear.set()
        # However many are at long work, only one slice passes between two looks at the sockets.
        self._turn = Semaphore()

    @contextmanager
    def taken(self) -> Iterator[None]:
        self._holders += 1
        self._clear.clear()
        try:
            yield
        finally:
            self._holders -= 1
            if not self._holders:
                self._clear.set()

    def give(self) -> None:
        with self._turn:
            gevent.with_timeout(LONGEST_PAUSE, self._until_idle, timeout_value=None)

    def _until_idle(self) -> None:
        gevent.idle()
        while self._holders:
            self._clear.wait()
            gevent.idle()


#: Whoever waits for the disk takes it: the thread that writes needs the interpreter too.
right_of_way: Final = _RightOfWay()


def in_slices(items: Iterable[T]) -> Iterator[T]:
    """The time spent on each item counts, whether in making it or in using it."""
    until = time.perf_counter() + SLICE_SECONDS
    for item in items:
        yield item
        if time.perf_counter() > until:
            right_of_way.give()
            until = time.perf_counter() + SLICE_SECONDS
