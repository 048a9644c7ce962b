"""Worker processes. One that has done a job waits a while for the next.

Starting one and importing WeasyPrint takes several times as long as drawing a card, which the
editor asks for at each pause in typing.

Pebble 5.2 and loky 3.7 start Python with the current folder on its import path, leave 12 and 30 MB
of helper processes running for good, and let a busy worker outlive a killed server. Pebble never
ends an idle worker. loky cannot kill one job alone, and hangs if a worker dies while it answers.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from tempfile import TemporaryDirectory, TemporaryFile
from threading import Event, Lock, Thread, Timer
from typing import IO, Final, cast

#: `-P` keeps the current folder out of the import path.
WORKER: Final = (sys.executable, "-P", "-m", "tablee_server.jobs.main")
MOST_IDLE: Final = 2
#: After either, a process goes, and gives its memory back.
IDLE_SECONDS: Final = 120
MOST_JOBS: Final = 100


class Died(Exception):
    """With what the process wrote on its standard error."""


class _Process:
    def __init__(self) -> None:
        self._errors = TemporaryFile()  # noqa: SIM115 - it lasts as long as the process
        # A process that is killed cannot tidy up after itself.
        self._scratch = TemporaryDirectory(prefix="tablee-", ignore_cleanup_errors=True)
        self._process = subprocess.Popen(
            WORKER,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            env=os.environ | {"TMPDIR": self._scratch.name},
        )
        self._jobs = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)
        self.jobs_done = 0

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def run(self, job: object, seconds: float, stop: Event) -> object:
        answered, cut_short = Event(), Event()

        def watch() -> None:
            stop.wait(seconds)
            if not answered.is_set():
                cut_short.set()
                self._process.kill()
                self._process.wait()

        watchdog = Thread(target=watch, daemon=True)
        watchdog.start()
        try:
            pickle.dump(job, self._jobs)
            self._jobs.flush()
            outcome = pickle.load(self._answers)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise (TimeoutError() if cut_short.is_set() else self._death()) from error
        finally:
            answered.set()
            stop.set()
            watchdog.join()
        self.jobs_done += 1
        return outcome

    def _death(self) -> Died:
        status = self._process.wait()
        self._errors.seek(0)
        return Died(f"status {status}: {self._errors.read().decode(errors='replace')}")

    def end(self) -> None:
        """It ends once its input is closed."""
        for file in (self._jobs, self._answers, self._errors):
            with suppress(OSError):
                file.close()
        self._process.wait()
        self._scratch.cleanup()


#: Each with the timer that will end it, the last one used at the end.
_idle: Final[dict[_Process, Timer]] = {}
_lock: Final = Lock()


def run_apart(job: object, seconds: float, stop: Event) -> object:
    """Blocks its thread. Raises `TimeoutError` if time runs out or `stop` is set, or `Died`."""
    if stop.is_set():
        raise TimeoutError
    process = _take()
    try:
        outcome = process.run(job, seconds, stop)
    except BaseException:
        process.end()
        raise
    with _lock:
        if process.jobs_done < MOST_JOBS and len(_idle) < MOST_IDLE:
            _idle[process] = _after(IDLE_SECONDS, partial(_retire, process))
            return outcome
    process.end()
    return outcome


def _take() -> _Process:
    """The last one used is the likeliest to have imported what the job needs."""
    with _lock:
        while _idle:
            process, timer = _idle.popitem()
            timer.cancel()
            if process.alive:
                return process
            process.end()
    return _Process()


def _retire(process: _Process) -> None:
    with _lock:
        unwanted = _idle.pop(process, None)
    if unwanted:
        process.end()


def _after(seconds: float, function: Callable[[], object]) -> Timer:
    timer = Timer(seconds, function)
    timer.daemon = True
    timer.start()
    return timer
