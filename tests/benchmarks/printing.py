"""How fast and how small printing is: `python -m tests.benchmarks.printing`, on Linux or macOS.

Each job runs in a fresh process, as the server's do, and is timed from its start to its exit.
"""

import json
import os
import pickle
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.request import urlopen

from msgspec.structs import replace

from tablee_printables.orders import Order, preview_game, print_game
from tablee_printables.press.options import Options
from tablee_server.jobs.pool import WORKER
from tablee_server.registry import BOXES, LAYOUTS
from tests.support.server import Server


def deck_of(count):
    """Deeds are the richest cards. Each has its own number, so no two fronts are drawn as one."""
    ours = LAYOUTS["al-masjid"].ours()
    deeds = (replace(d, number=n) for n, d in enumerate(islice(cycle(ours.deeds), count), 1))
    return Order(BOXES["al-masjid"], replace(ours, deeds=tuple(deeds)), Options(parts=("deeds",)))


class Cost(NamedTuple):
    seconds: float
    #: Seconds of processor time, which a busy machine does not inflate as much.
    processor: float
    memory_mb: float
    made_mb: float


def run(job, order):
    start = time.perf_counter()
    with subprocess.Popen(WORKER, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as worker:
        with worker.stdin:
            pickle.dump((job, (order,)), worker.stdin)
        made = pickle.load(worker.stdout)
        usage = os.wait4(worker.pid, 0)[2]
    size = len(made) if isinstance(made, bytes) else sum(map(len, made.values()))
    memory = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    processor = usage.ru_utime + usage.ru_stime
    return Cost(time.perf_counter() - start, processor, memory / 1e6, size / 1e6)


def measure(name, order, job=print_game, runs=1):
    cost = Cost(*map(median, zip(*(run(job, order) for _ in range(runs)), strict=True)))
    print(f"{name:<26}", *(f"{figure:10.1f}" for figure in cost), flush=True)
    return cost


def watch_the_server():
    """How long a table's view takes to arrive while both games are being printed."""
    with TemporaryDirectory() as folder, Server(Path(folder) / "data") as server:
        table = json.loads(server.call("POST", "/api/v1/tables", json={"game": "bank"})[1])["table"]
        waits = []
        with ThreadPoolExecutor() as askers:
            jobs = [
                askers.submit(urlopen, f"{server.url}/api/v1/print/{g}.pdf", timeout=200)
                for g in BOXES
            ]
            while wait(jobs, timeout=0.05).not_done:
                start = time.perf_counter()
                server.call("GET", f"/api/v1/tables/{table}")
                waits.append(1000 * (time.perf_counter() - start))
        for job in jobs:
            job.result().close()
    print(
        f"a table's view while printing: median {median(waits):.0f} ms, worst {max(waits):.0f} ms"
    )


def main():
    print(" " * 26, *(f"{field:>10}" for field in Cost._fields))
    hundred = measure("100 cards with backs", deck_of(100), runs=5)
    ratio = measure("1,000 cards with backs", deck_of(1000)).seconds / hundred.seconds
    targets = {
        "100 cards in under 5 s": hundred.seconds < 5,
        "100 cards in under 300 MB": hundred.memory_mb < 300,
        f"ten times the cards in at most twelve times the time ({ratio:.1f})": ratio <= 12,
    }
    for game in BOXES:
        order = Order(BOXES[game], LAYOUTS[game].ours(), Options())
        targets[f"{game} under 10 MB"] = measure(game, order).made_mb < 10
        measure(f"{game}, 10 sets", replace(order, options=Options(sets=10)))
        measure(f"{game}, previews", order, preview_game)
    watch_the_server()
    for target, met in targets.items():
        print("met:" if met else "MISSED:", target)
    return 0 if all(targets.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
