"""The regulars among 10,000 games: `python -m tests.benchmarks.regulars`."""

import sqlite3
import time
from contextlib import closing
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tablee_server.store.ids import FIRST_SPACE, new_table_id
from tablee_server.store.sqlite import FILE_NAME
from tests.load.stocked import COPY
from tests.support.regulars import Household
from tests.support.site import Site

GAMES = 10_000
RUNS = 15
#: Each plays a third of the games.
NAMES = [f"Player {letter}" for letter in "ABCDEFGHIJKL"]


def stock(site, home):
    """Short games at the bank, all under one title."""
    groups = ((NAMES * 2)[first : first + 4] for first in range(len(NAMES)))
    originals = [home.play(*group).id for group in groups]
    with closing(sqlite3.connect(site.data / FILE_NAME)) as database, database:
        copies = [new_table_id(FIRST_SPACE) for _ in range(GAMES - len(originals))]
        database.executemany(COPY, zip(copies, cycle(originals)))


def main():
    with TemporaryDirectory() as scratch:
        site = Site(Path(scratch))
        home = Household(site.api, site.space.credentials.owner_key)
        stock(site, home)

        def measure(name, path, runs=RUNS, before=lambda: None):
            browser, times = site.browser(), []
            browser.get(f"/?key={home.key}")
            for _ in range(runs):
                before()
                start = time.process_time()
                assert browser.get(path).status_code == 200
                times.append(1000 * (time.process_time() - start))
            print(f"{name:<36} {median(times):6.0f} ms of processor time")

        measure("home page, folding the whole log", "/", runs=1)
        site.restart()
        measure("home page, first after a start", "/", runs=1)
        measure("home page", "/")
        lobby = f"/t/{home.lobby(*NAMES[:4]).id}/live/board"
        measure("lobby", lobby)
        measure("lobby, just after another game ends", lobby, before=lambda: home.play("X", "Y"))
        measure("list of people", "/players")
        measure("a person's page, the first time", f"/players/{home.id(NAMES[0])}", runs=1)
        measure("a person's page", f"/players/{home.id(NAMES[0])}")
        site.database.close()


if __name__ == "__main__":
    main()
