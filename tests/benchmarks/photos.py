"""How often and how fast a tree is read from a photo: `python -m tests.benchmarks.photos [FIRST]`.

The photos are those of 100 seeds, from 0 or from FIRST. Each is read as the server reads it, in a
fresh process, which is timed from its start to its answer. On Linux or macOS.
"""

import resource
import sys
import time
from statistics import median
from typing import NamedTuple

from tablee_printables.wama.layout import LAYOUT
from tablee_server.errors import Refusal
from tablee_server.games.wama.photo.job import read_photo
from tablee_server.games.wama.photo.reading import MOST_SECONDS
from tablee_server.jobs import pool
from tablee_server.jobs.queue import JobQueue
from tests.support.camera import cut_out
from tests.support.scenes import scene

PHOTOS = 100


class Trial(NamedTuple):
    right: bool
    #: The reader refused the photo, marked a place, or named a card that it left out.
    warned: bool
    seconds: float
    #: Seconds of processor time, which a busy machine does not inflate as much.
    processor: float


def processor_time():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def attempt(seed, readers):
    one = scene(seed)
    photo = one.jpeg(cut_out())
    start, used = time.perf_counter(), processor_time()
    try:
        outcome = readers.run(read_photo, photo, LAYOUT.ours())
        right, warned = one.is_read_in(outcome), bool(outcome.doubtful or outcome.left_out)
    except Refusal as refusal:
        outcome, right, warned = refusal.code, False, True
    if not right:
        print(f"seed {seed}, {one.way}: {one.tree} and {one.secret} gave {outcome}", flush=True)
    return Trial(right, warned, time.perf_counter() - start, processor_time() - used)


def main(first=0):
    # The slowest case, and a process's time is only counted once it has ended.
    pool.MOST_IDLE = 0
    readers = JobQueue("photo", seconds=MOST_SECONDS)
    trials = [attempt(seed, readers) for seed in range(first, first + PHOTOS)]
    right = [trial for trial in trials if trial.right]
    wrong = [trial for trial in trials if not trial.right]
    for name, some in (("exactly right", right), ("not", wrong)):
        print(f"{name}: {len(some)}, with a warning: {sum(trial.warned for trial in some)}")
    for field in ("seconds", "processor"):
        times = [getattr(trial, field) for trial in trials]
        print(f"{field}: median {median(times):.2f}, worst {max(times):.2f}")
    targets = {
        "at least 95 exactly right": len(right) >= 95,
        "each in under 2 s": all(trial.seconds < 2 for trial in trials),
    }
    for target, met in targets.items():
        print("met:" if met else "MISSED:", target)
    return 0 if all(targets.values()) else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
