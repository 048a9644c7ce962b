"""What a move costs in each game, with four phones that get HTML."""

import asyncio
import json
from contextlib import ExitStack
from itertools import count
from random import Random
from statistics import mean, median

from tests.load.banks import NAMES
from tests.load.gauges import processor_seconds
from tests.load.link import Link
from tests.support.api import Api

GAMES = (
    ("bank", {"preset": "monovide"}),
    ("al-masjid", {}),
    ("monovide", {}),
    ("familles", {"log": "full"}),
    ("familles", {"log": "scores"}),
    ("rummy", {"log": "full"}),
    ("rummy", {"log": "scores"}),
    ("wama", {"log": "full"}),
    ("wama", {"log": "scores"}),
)
UNUSUAL = {"undo", "redo", "pause", "end", "retire", "skip", "call"}
MOST_TRIES = 20
#: Linux adds to a process's clock when it stops running, so the server is given time to stop.
SETTLING_SECONDS = 0.003


def ordinary_offers(table):
    return [offer for offer in table.view(table.host)["actions"] if offer["type"] not in UNUSUAL]


async def post(connection, table, token, command):
    """As a phone sends a command: over HTTP, on a connection that it keeps."""
    reader, writer = connection
    body = json.dumps(command).encode()
    writer.write(
        f"POST /api/v1/tables/{table.id}/commands HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        f"Authorization: Bearer {token}\r\nContent-Length: {len(body)}\r\n\r\n".encode()
        + body
    )
    head = (await reader.readuntil(b"\r\n\r\n")).lower()
    length = int(head.partition(b"content-length:")[2].split()[0])
    return json.loads(await reader.readexactly(length))


class Phones:
    """They play one of the host's offers at random, and open a new table when there is none."""

    def __init__(self, server, game, options):
        self._server, self._game, self._options = server, game, options
        self._rng, self._ids = Random(1), count()
        self._table, self._links = None, []

    async def play(self, moves):
        """Gives each move's processor seconds, and the bytes that each phone received for it."""
        connection = await asyncio.open_connection("127.0.0.1", self._server.port)
        costs = [await self._move(connection) for _ in range(moves)]
        connection[1].close()
        return costs

    def close(self):
        for link in self._links:
            link.close()

    async def _open(self):
        self.close()
        table = self._table = Api(self._server.call).open(self._game, NAMES, **self._options)
        auths = [{"table": table.id, "token": token, "page": "play"} for token in table.tokens]
        self._links = [await Link.open(self._server.port, one, compressed=True) for one in auths]
        for link in self._links:
            await link.showing(0)

    async def _move(self, connection):
        for _ in range(MOST_TRIES):
            if self._table and (offers := ordinary_offers(self._table)):
                offer = self._rng.choice(offers)
                own = [self._table.tokens[offer["seat"]]] if "seat" in offer else []
                for token in (*own, self._table.host):
                    if cost := await self._cost(connection, token, offer):
                        return cost
            await self._open()
        raise AssertionError(f"{self._game} offers no move that it accepts")

    async def _cost(self, connection, token, offer):
        """Gives nothing if the move is refused."""
        spent, before = await self._clock(), [link.received for link in self._links]
        answer = await post(connection, self._table, token, offer | {"id": str(next(self._ids))})
        if "version" not in answer:
            return None
        for link in self._links:
            await link.showing(answer["version"])
        spent = await self._clock() - spent
        return spent, [link.received - had for link, had in zip(self._links, before, strict=True)]

    async def _clock(self):
        await asyncio.sleep(SETTLING_SECONDS)
        return processor_seconds(self._server)


async def move_cost(bench, turns=4, moves=50):
    """The sides take turns, and the first turn of each only warms it up."""
    with ExitStack() as stack:
        servers = {side: stack.enter_context(start()) for side, start in bench.versions.items()}
        for game, options in GAMES:
            sides = {side: Phones(server, game, options) for side, server in servers.items()}
            costs = {side: [] for side in sides}
            for turn in range(1 + turns):
                for side, phones in sides.items():
                    played = await phones.play(bench.scaled(moves))
                    costs[side] += played if turn else []
            for phones in sides.values():
                phones.close()
            _report(" ".join([game, *options.values()]), costs)


def _report(name, costs):
    times = {side: 1000 * mean(spent for spent, _ in moves) for side, moves in costs.items()}
    figures = [
        f"{side} {times[side]:.2f} ms, {median(n for _, sizes in moves for n in sizes):.0f} B"
        for side, moves in costs.items()
    ]
    today, *earlier = times.values()
    ratios = [f"{today / one:.2f} of its time" for one in earlier]
    print(f"{name}: {'; '.join(figures + ratios)}", flush=True)
