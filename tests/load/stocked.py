"""Start-up with a great many stored games."""

import sqlite3
import time
from contextlib import closing
from itertools import cycle
from statistics import median

from tablee_server.registry import RULEBOOKS
from tablee_server.simulation.runner import play
from tablee_server.store.ids import FIRST_SPACE, new_table_id
from tablee_server.store.sqlite import FILE_NAME
from tests.load.gauges import megabytes
from tests.support.server import Server
from tests.support.stored import store

COPY = (
    "INSERT INTO stored_events SELECT ?, originator_version, topic, state FROM stored_events"
    " WHERE originator_id = ? ORDER BY originator_version"
)


def stock(data, games):
    """Copies of one simulated game of each kind. Gives their ids."""
    data.mkdir()
    sittings = [play(game, 4, "stock", options=_short(game)) for game in RULEBOOKS]
    originals = [store(data, sim.entries) for sim in sittings]
    with closing(sqlite3.connect(data / FILE_NAME)) as database, database:
        copies = [new_table_id(FIRST_SPACE) for _ in range(games - len(originals))]
        database.executemany(COPY, zip(copies, cycle(originals)))
    return originals + copies


def _short(game):
    return {"log": "scores"} if game == "rummy" else None


def _seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


async def start_up(bench, games=10_000):
    data = bench.folder()
    stock(data, games)
    with closing(sqlite3.connect(data / FILE_NAME)) as database:
        [(events,)] = database.execute("SELECT max(rowid) FROM stored_events")
    print(f"{games} games, {events} events, {(data / FILE_NAME).stat().st_size / 1e9:.1f} GB")
    with Server(data) as server:
        rebuilt = _seconds(lambda: server.call("GET", "/", timeout=600))
    print(f"building the list of games from nothing: {rebuilt:.1f} s")
    starts = []
    for _ in range(5):
        server = Server(data)
        starts.append(_seconds(lambda s=server: s.start().call("GET", "/api/v1/health")))
        first, later = (_seconds(lambda s=server: s.call("GET", "/")) for _ in range(2))
        memory = megabytes(server)
        server.kill()
    print(
        f"from launch to first answer: median {median(starts):.2f} s, worst {max(starts):.2f} s;"
        f" first home page {first:.2f} s, then {later:.2f} s; {memory:.0f} MB"
    )
