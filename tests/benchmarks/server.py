"""The server's speed, beside boardgame.io's: `python -m tests.benchmarks.server [SCENARIO...]`.

It needs Linux, git, npm, PostgreSQL and Redis, and a machine that is doing nothing else.
"""

import argparse
import asyncio
import resource
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.load import cluster, neighbours, peer, phones, scenarios, stocked
from tests.support import release
from tests.support.server import Server

SCENARIOS = {
    scenario.__name__: scenario
    for scenario in (
        scenarios.throughput,
        scenarios.lean_throughput,
        scenarios.latency,
        scenarios.long_game,
        phones.move_cost,
        scenarios.festival,
        scenarios.festival_of_phones,
        cluster.two_servers,
        stocked.start_up,
        neighbours.neighbours,
        neighbours.one_edition,
    )
}
LONGEST_SECONDS = 900
LAST_RELEASE = "b24c971"


class Bench:
    def __init__(self, scratch, wanted):
        self._scratch, self._numbers, self.rounds = scratch, count(), wanted.rounds
        self._installed, self._scale = wanted.peer or scratch / "peer", wanted.scale
        self.versions = {"Tablée": self.ours}
        if not wanted.alone:
            self.versions[wanted.against] = lambda: self._release(wanted.against)
        self.sides = self.versions | {
            "boardgame.io, FlatFile": lambda: self._peer(self.folder()),
            "boardgame.io, memory": self._peer,
        }

    def folder(self):
        return self._scratch / f"data-{next(self._numbers)}"

    def ours(self):
        return Server(self.folder())

    def scaled(self, size):
        return max(2, round(size * self._scale))

    def packages(self):
        peer.install(self._installed)
        return self._installed

    def _release(self, commit):
        release.unpack(commit, self._scratch / "release")
        return release.server(self._scratch / "release", self.folder())

    def _peer(self, data=None):
        return peer.Peer(self.packages(), data)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", help=", ".join(SCENARIOS))
    parser.add_argument("--rounds", type=int, default=3, help="of each side-by-side measure")
    parser.add_argument("--against", default=LAST_RELEASE, help="the commit to compare with")
    parser.add_argument("--alone", action="store_true", help="leave that commit out")
    parser.add_argument("--scale", type=float, default=1, help="of most scenarios' sizes")
    parser.add_argument("--peer", type=Path, help="a folder in which to keep boardgame.io")
    parser.add_argument("--scratch", type=Path, help="a folder on the disk to be measured")
    wanted = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    for name in wanted.scenarios or SCENARIOS:
        print(f"\n{name}", flush=True)
        with TemporaryDirectory(dir=wanted.scratch) as scratch:
            bench = Bench(Path(scratch), wanted)
            asyncio.run(asyncio.wait_for(SCENARIOS[name](bench), LONGEST_SECONDS))


if __name__ == "__main__":
    main()
