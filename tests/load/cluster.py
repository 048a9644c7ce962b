"""Two servers on PostgreSQL and Redis, with two of each table's four phones on each."""

import subprocess
from contextlib import ExitStack
from pathlib import Path

import psycopg

from tests.load.banks import OurBank
from tests.load.gauges import family_seconds, processor_seconds, spread
from tests.load.scenarios import keep_time
from tests.run import find_program
from tests.support.server import Server
from tests.support.services import QUIET, Postgres, Redis

_STATEMENTS = """SELECT calls, query FROM pg_stat_statements
    WHERE query NOT LIKE '%pg_stat_statements%' ORDER BY calls DESC"""
COMMONEST = 8


class CountingPostgres(Postgres):
    """It counts statements and, unlike the tests' own, waits for the disk."""

    def prepare(self):
        super().prepare()
        with Path(self.folder, "data", "postgresql.conf").open("a", encoding="utf-8") as settings:
            settings.write("shared_preload_libraries = 'pg_stat_statements'\n")

    def launch(self):
        place = ("-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "")
        return subprocess.Popen([find_program("postgres"), *place], **self._as, **QUIET)


async def two_servers(bench, tables=50, every=2, moves=12):
    with ExitStack() as stack:
        postgres, redis = stack.enter_context(CountingPostgres()), stack.enter_context(Redis())
        shared = ("--database", postgres.new_database(), "--redis", redis.url)
        pair = [stack.enter_context(Server(bench.folder(), *shared)) for _ in range(2)]
        counter = stack.enter_context(psycopg.connect(postgres.url("postgres"), autocommit=True))
        counter.execute("CREATE EXTENSION pg_stat_statements")

        def clocks():
            return {
                "the first server": processor_seconds(pair[0]),
                "the second": processor_seconds(pair[1]),
                "PostgreSQL": family_seconds(postgres),
                "Redis": processor_seconds(redis),
            }

        banks = [await OurBank.open(pair[0], "play", pair[1]) for _ in range(bench.scaled(tables))]
        for bank in banks * 4:
            await bank.move()
        counter.execute("SELECT pg_stat_statements_reset()")
        before = clocks()
        times = await keep_time(banks, every, bench.scaled(moves))
        spent = {name: seconds - before[name] for name, seconds in clocks().items()}
        statements = counter.execute(_STATEMENTS).fetchall()
        for bank in banks:
            bank.close()
    print(f"{len(banks)} tables, {len(times)} moves: {spread(times)}")
    for name, seconds in spent.items():
        print(f"{name}: {1000 * seconds / len(times):.2f} ms of processor a move")
    print(f"{sum(calls for calls, _ in statements) / len(times):.1f} statements a move, mostly:")
    for calls, query in statements[:COMMONEST]:
        print(f"{calls / len(times):6.1f}  {' '.join(query.split())[:110]}")
