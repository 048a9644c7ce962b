"""A large space is downloaded and added to another, while a table elsewhere is played.

python -m tests.benchmarks.moving [GAMES]
"""

import json
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tablee_server.store.log import Line
from tests.support.api import Api
from tests.support.moving import Mover
from tests.support.records import events_of, honest, resealed
from tests.support.server import Server
from tests.support.site import Site


def fill(data, games):
    """Copies of one game of Monovide, each with a chain of its own."""
    data.mkdir()
    events = events_of(honest("monovide"))
    with closing((site := Site(data)).database):
        for number in range(games):
            events[0]["data"]["nonce"] = f"{number:032x}"
            stored = zip(events, resealed(events).splitlines()[1:], strict=True)
            lines = [Line(event["version"], event["type"], line) for event, line in stored]
            site.space.log.append_lines(site.space.tables.new_id(), lines)
        print(
            f"{games} games, {games * len(events)} events, {site.space.storage.measure():,} bytes"
        )


def peak_mb(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) // 1000


def measure(name, work, server, table):
    start, waits = time.perf_counter(), []
    with ThreadPoolExecutor(1) as thread:
        outcome = thread.submit(work)
        while not outcome.done():
            sent = time.perf_counter()
            assert table.pay(table.host, "bank", "pot", 1).status == 200
            waits.append((time.perf_counter() - sent) * 1000)
            time.sleep(0.02)
    print(
        f"{name}: {time.perf_counter() - start:.1f} s;"
        f" a move takes {statistics.median(waits):.0f} ms, {max(waits):.0f} at worst;"
        f" the server's peak memory is {peak_mb(server)} MB"
    )
    return outcome.result()


def main(games=20):
    with TemporaryDirectory() as scratch:
        fill(data := Path(scratch) / "data", games)
        with Server(data, "--spaces", "open") as server:
            api = Api(partial(server.call, timeout=1800))
            source, table = Mover(api, server.key), api.open()
            target = Mover(api, source.request("POST", "/spaces", name="B").body["key"])
            source.get("/tables")
            measure("Idle", partial(time.sleep, 3), server, table)
            file = measure("Download", source.download, server, table)
            for name in ("Add", "Add again"):
                print(json.dumps(measure(name, partial(target.bring, file), server, table)))
            print(f"The file has {len(file):,} bytes")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
