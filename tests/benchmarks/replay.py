"""How fast a long game is looked back at: `python -m tests.benchmarks.replay`.

Each figure is a whole page, asked of the application in this process, with no socket between.
"""

import time
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from tablee_server.web.history import KINDS
from tests.support.long_game import PLAYERS, long_game
from tests.support.site import Site
from tests.support.stored import store

SEEKS = 300
OTHERS = 20
CLOCKS = {"processor": time.process_time, "wall": time.perf_counter}


def measure(browser, name, paths):
    times = {clock: [] for clock in CLOCKS}
    for path in paths:
        starts = {clock: now() for clock, now in CLOCKS.items()}
        assert browser.get(path).status_code == 200, path
        for clock, now in CLOCKS.items():
            times[clock].append(1000 * (now() - starts[clock]))
    print(f"{name:<16}", "; ".join(f"{clock} {summary(ms)}" for clock, ms in times.items()))


def summary(times):
    if len(times) < 100:
        return f"median {median(times):.0f} ms"
    return f"median {median(times):.0f} ms, p99 {quantiles(times, n=100)[-1]:.0f} ms"


def main():
    game, random = long_game(), Random(1)
    last = game.table.version
    print(f"{game.table.game}, {last} events")

    def versions(count):
        return [random.randint(1, last) for _ in range(count)]

    def filters():
        return f"seat={random.randrange(PLAYERS)}&kind={random.choice(KINDS)}"

    with TemporaryDirectory() as folder:
        table_id, site = store(Path(folder), game.entries), Site(Path(folder))
        root, browser = f"/t/{table_id}", site.browser()
        runs = {
            "first page": [f"{root}/replay"],
            "seek": [f"{root}/replay?at={at}" for at in versions(SEEKS)],
            "seek, filtered": [f"{root}/replay?at={at}&{filters()}" for at in versions(SEEKS)],
            "seek, as JSON": [f"/api/v1/tables/{table_id}?at={at}" for at in versions(OTHERS)],
            "history": [f"{root}/history?before={at}" for at in versions(OTHERS)],
            "payment search": [f"{root}/payments?from=seat:0&to=seat:1"] * OTHERS,
        }
        for name, paths in runs.items():
            measure(browser, name, paths)
        site.database.close()


if __name__ == "__main__":
    main()
