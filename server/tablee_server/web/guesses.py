"""A limit on wrong guesses, which is what keeps a short code safe."""

import time
from collections import Counter
from collections.abc import Callable
from typing import Final

from tablee_server.rules.refusal import TooFast

WRONG_PER_MINUTE: Final = 30


class Guesses:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._since = clock()
        self._wrong: Counter[str | None] = Counter()

    def allow(self, address: str | None) -> None:
        if self._clock() - self._since >= 60:
            self._since = self._clock()
            self._wrong.clear()
        if self._wrong[address] >= WRONG_PER_MINUTE:
            raise TooFast("too_many_guesses")

    def note_wrong(self, address: str | None) -> None:
        self._wrong[address] += 1
