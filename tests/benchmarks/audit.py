"""Auditing and keeping a long game: `python -m tests.benchmarks.audit`, on Linux or macOS."""

import json
import resource
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tablee_events.record import write_record
from tablee_server.simulation.runner import play
from tablee_server.store.sqlite import FILE_NAME
from tests.support.api import Api
from tests.support.long_game import long_game
from tests.support.server import Server
from tests.support.site import Site

RUNS = 5
#: How many other games the database holds.
BALLAST = 100
MOST_MOVES = 5000


def command(name, *arguments, runs=RUNS):
    """A fresh `tablee`, timed from its start to its exit."""
    walls, processors = [], []
    for _ in range(runs):
        before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
        line = [sys.executable, "-m", "tablee_server", *map(str, arguments)]
        output = subprocess.run(line, capture_output=True, check=True).stdout
        walls.append(time.perf_counter() - start)
        processors.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2]))
    print(f"{name:<22} {median(walls):5.2f} s; processor {median(processors):5.2f} s")
    return output


def beside_a_game(name, table, request):
    """Time a request, and the moves that another table makes meanwhile."""
    waits, start = [], time.perf_counter()
    with ThreadPoolExecutor(1) as browser:
        asked = browser.submit(request)
        while not asked.done() and len(waits) < MOST_MOVES:
            sent = time.perf_counter()
            table.do(table.host, "salary", seat=0)
            waits.append(1000 * (time.perf_counter() - sent))
            time.sleep(0.01)
    status, content = asked.result()
    assert status in (200, 201), content
    print(
        f"{name:<22} {time.perf_counter() - start:5.2f} s;"
        f" another table's moves: median {median(waits):.0f} ms, worst {max(waits):.0f} ms"
    )
    return content


def main():
    game = long_game()
    record = write_record(game.entries)
    print(f"{game.table.game}, {game.table.version} events, {len(record) / 1e6:.1f} MB")
    with TemporaryDirectory() as scratch:
        path, data = Path(scratch) / "long.jsonl", Path(scratch) / "data"
        path.write_bytes(record)
        findings = json.loads(command("tablee audit --json", "audit", path, "--json"))["findings"]
        assert {finding["kind"] for finding in findings} == {"undo", "correction"}
        command("tablee audit --pdf", "audit", path, "--pdf", path.with_suffix(".pdf"), runs=1)

        data.mkdir()
        site = Site(data)
        ballast = play("monovide", 4, "ballast").entries
        for number in range(BALLAST):
            site.space.log.append(f"ballast-{number}", ballast)
        site.space.catalogue.listings()
        site.database.close()
        print(f"beside {BALLAST} other games, {(data / FILE_NAME).stat().st_size / 1e6:.0f} MB")
        with Server(data) as server:
            table, owner = Api(server.call).open(), {"Authorization": f"Bearer {server.key}"}

            def ask(name, method, url, **more):
                return beside_a_game(name, table, lambda: server.call(method, url, owner, **more))

            imported = json.loads(ask("import", "POST", "/api/v1/records", data=record))["table"]
            ask("audit page", "GET", f"/t/{imported}/audit")
            command("tablee backup", "backup", scratch, "--data", data, runs=1)
            ask("deletion", "DELETE", f"/api/v1/tables/{imported}")


if __name__ == "__main__":
    main()
