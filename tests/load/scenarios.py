"""One function for each row of docs/performance.md. Each prints what it measured."""

import asyncio
import time
from random import Random
from statistics import median

from tests.load import official
from tests.load.banks import OurBank, PeerBank
from tests.load.gauges import megabytes, percentile, processor_seconds, spread
from tests.load.link import Link
from tests.load.peer import Peer

WARM_UP = 20


async def _play(bank, moves):
    return [await bank.move() for _ in range(moves)]


async def _side_by_side(bench, measure):
    """Each side gets a fresh server for each round, and the sides take turns."""
    results = {side: [] for side in bench.sides}
    for _ in range(bench.rounds):
        for side, start in bench.sides.items():
            with start() as server:
                kind = PeerBank if isinstance(server, Peer) else OurBank
                results[side].append(await measure(server, kind))
    return results


async def throughput(bench, tables=50, moves=100):
    """With official clients."""
    tables, moves = bench.scaled(tables), bench.scaled(moves)

    async def measure(server, _):
        return await official.play(bench.packages(), server, tables, WARM_UP, moves)

    _report_rates(await _side_by_side(bench, measure), tables * moves)


async def lean_throughput(bench, tables=50, moves=100):
    """With clients that decode nothing."""
    tables, moves = bench.scaled(tables), bench.scaled(moves)

    async def measure(server, kind):
        banks = [await kind.open(server) for _ in range(tables)]
        await asyncio.gather(*(_play(bank, WARM_UP) for bank in banks))
        start, spent, own = time.perf_counter(), processor_seconds(server), time.process_time()
        await asyncio.gather(*(_play(bank, moves) for bank in banks))
        seconds = time.perf_counter() - start
        spent, own = processor_seconds(server) - spent, time.process_time() - own
        for bank in banks:
            bank.close()
        return seconds, spent, own

    _report_rates(await _side_by_side(bench, measure), tables * moves)


def _report_rates(results, moves):
    ours = median(moves / seconds for seconds, *_ in results["Tablée"])
    for side, rounds in results.items():
        rates = [moves / seconds for seconds, *_ in rounds]
        cost = median(1000 * spent / moves for _, spent, _ in rounds)
        generator = median(own / seconds for seconds, _, own in rounds)
        print(
            f"{side}: {median(rates):.0f} moves/s ({min(rates):.0f} to {max(rates):.0f}), ours is"
            f" {ours / median(rates):.2f} times that; {cost:.2f} ms of processor a move;"
            f" generator {generator:.0%} busy"
        )


async def latency(bench, moves=1000):
    async def measure(server, kind):
        warm, bank = await kind.open(server), await kind.open(server)
        await _play(warm, 10 * WARM_UP)
        times = await _play(bank, moves)
        warm.close()
        bank.close()
        return times

    results = await _side_by_side(bench, measure)
    for side, rounds in results.items():
        early = percentile([one for times in rounds for one in times[:200]], 50)
        every = [one for times in rounds for one in times]
        print(f"{side}: {spread(every)}; over the first 200 moves, p50 {early:.2f} ms")


async def long_game(bench, moves=10_000, young_tables=50):
    """The old table and the young ones take turns, so that both meet the same machine."""
    with bench.ours() as server:
        old = await OurBank.open(server)
        await _play(old, moves)
        times = {name: ([], []) for name in ("move", "undo")}
        for _ in range(young_tables):
            young = await OurBank.open(server)
            await _play(young, 7)
            for age, bank in enumerate((young, old)):
                times["move"][age].extend((await _play(bank, 6))[1:])
                times["undo"][age].append(await bank.undo())
            young.close()
        for name, (early, late) in times.items():
            early, late = 1000 * median(early), 1000 * median(late)
            print(f"{name} 10: {early:.2f} ms; {name} {moves}: {late:.2f} ms, {late / early:.2f} x")
        for name, bank in (("10", young), (moves, old)):
            link = await Link.open(server.port, {"table": bank.table.id, "token": bank.table.host})
            await link.showing(0)
            print(f"bytes to rejoin at move {name}: {link.received}")
            link.close()
        old.close()


async def keep_time(banks, every, moves):
    """Gives each move's seconds. A move that is late counts from when it was due."""
    rng, start, times = Random(1), time.perf_counter(), []

    async def play(bank, first):
        for due in (first + every * number for number in range(moves)):
            await asyncio.sleep(due - time.perf_counter())
            await bank.move()
            times.append(time.perf_counter() - due)

    await asyncio.gather(*(play(bank, start + rng.uniform(0, every)) for bank in banks))
    return times


async def festival(bench, tables=250, every=2, moves=20, page=None):
    for side, start in bench.versions.items():
        with start() as server:
            figures = await _festival(
                server, bench.scaled(tables), every, bench.scaled(moves), page
            )
        print(f"{side}, {figures}", flush=True)


async def festival_of_phones(bench):
    await festival(bench, page="play")


async def _festival(server, tables, every, moves, page):
    printed = []

    def keep_printing(until):
        for offset in range(moves * every):
            if time.perf_counter() < until:  # A new offset makes it a new job.
                path = f"/api/v1/print/monovide.pdf?offset_x={offset / 10}"
                printed.append(server.call("GET", path, timeout=180)[0])

    banks = [await OurBank.open(server, page) for _ in range(tables)]
    start, spent = time.perf_counter(), processor_seconds(server)
    _, times = await asyncio.gather(
        asyncio.to_thread(keep_printing, start + moves * every), keep_time(banks, every, moves)
    )
    busy = (processor_seconds(server) - spent) / (moves * every)
    assert set(printed) == {200}, printed
    for bank in banks:
        bank.close()
    return (
        f"{tables} tables: {spread(times)}; {megabytes(server):.0f} MB; {busy:.0%} of a core;"
        f" {len(printed)} PDFs meanwhile"
    )
