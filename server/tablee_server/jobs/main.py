"""Does the server's jobs, one by one: a pickled call comes in, and its result or refusal goes out.

It ends when its input does, even in the middle of a job, and so never outlives its server. A job
that fails in any other way ends it too, with a traceback.
"""

import gc
import os
import pickle
import sys
import traceback
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Any

from tablee_printables.press.unprintable import Unprintable
from tablee_server import registry  # noqa: F401 - a job may need any game's events or words
from tablee_server.errors import Refusal


class _Answer(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        if isinstance(value, Refusal):
            return partial(type(value), value.code, **value.values), ()
        return NotImplemented


def _outcome(job: Any, arguments: tuple[Any, ...]) -> object:
    try:
        return job(*arguments)
    except (Refusal, Unprintable) as refusal:
        return refusal


def _take_input() -> int:
    """On Windows, a library that loads, such as NumPy's, waits for any read of standard input."""
    ours, nothing = os.dup(0), os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    return ours


def _listen(descriptor: int, jobs: "SimpleQueue[Any]") -> None:
    try:
        with os.fdopen(descriptor, "rb") as incoming:
            while incoming.peek(1):
                jobs.put(pickle.load(incoming))
    except Exception:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)  # Games in progress come first.
    # Whatever a library prints must not mix with the answers.
    with os.fdopen(os.dup(1), "wb") as answers:
        os.dup2(2, 1)
        jobs: "SimpleQueue[Any]" = SimpleQueue()
        Thread(target=_listen, args=[_take_input(), jobs], daemon=True).start()
        while True:
            _Answer(answers).dump(_outcome(*jobs.get()))
            answers.flush()
            gc.collect()
