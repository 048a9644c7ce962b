"""A space's home page, alone and among 1,000: `python -m tests.benchmarks.spaces`."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from tablee_server.store.ids import new_table_id
from tablee_server.store.sqlite import FILE_NAME
from tests.load.stocked import COPY
from tests.support.classes import ApiClass
from tests.support.regulars import Household
from tests.support.site import Site
from tests.support.tenants import new_space, signed_in

GAMES = 20
RUNS = 300


def stocked(folder, count):
    """Every space has a class and as many finished games. Gives the keys."""
    site = Site(folder, admission="open")
    operator = site.space.credentials.owner_key
    spaces = [new_space(site, f"Classe {number}", operator) for number in range(count)]
    original = Household(site.api, operator).play("Léa", "Sam", "Inès").id
    for _, key in spaces:
        ApiClass(site.api, key, "Ana\nBob\nCid")
    with closing(sqlite3.connect(folder / FILE_NAME)) as database, database:
        copies = [new_table_id(space) for space, _ in spaces for _ in range(GAMES)]
        database.executemany(COPY, [(copy, original) for copy in copies])
    site.space.catalogue.catch_up()
    site.restart()
    return site, [key for _, key in spaces]


def timed(browser, path="/"):
    start = time.process_time()
    assert browser.get(path).status_code == 200
    return 1000 * (time.process_time() - start)


def main():
    with TemporaryDirectory() as one, TemporaryDirectory() as many:
        sites = {count: stocked(Path(folder), count) for count, folder in ((1, one), (1000, many))}
        browsers = {count: signed_in(site, keys[0]) for count, (site, keys) in sites.items()}
        timed(browsers[1])  # It compiles the templates for both.
        print(f"the first page after a start, with 1,000 spaces: {timed(browsers[1000]):.0f} ms")
        site, keys = sites[1000]
        waking = [timed(signed_in(site, key)) for key in keys[1:]]
        print(f"the first page of a space that was not in memory: {median(waking):.1f} ms")
        times = {count: [] for count in browsers}
        for _ in range(RUNS):  # In turn, so that both meet the same noise.
            for count, browser in browsers.items():
                times[count].append(timed(browser))
        for count, spent in times.items():
            low, middle, high = quantiles(spent)
            print(f"among {count:>4}, all in memory: {middle:.2f} ms ({low:.2f} to {high:.2f})")
        operator = signed_in(site, site.space.credentials.owner_key)
        print(f"the operator's list of 1,000: {timed(operator, '/api/v1/spaces'):.0f} ms")
        for site, _ in sites.values():
            site.database.close()


if __name__ == "__main__":
    main()
