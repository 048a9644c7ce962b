"""The same four-seat bank game on Tablée and on boardgame.io: each seat in turn pays the next."""

import asyncio
import time
from itertools import count, cycle

from tests.load.link import Link
from tests.support.api import Api

SEATS = 4
NAMES = ("Léa", "Sam", "Inès", "Noé")


class Bank:
    def __init__(self, links):
        self.links, self._moves = links, count()

    async def ready(self):
        await self.shown(0)
        return self

    async def shown(self, version):
        for link in self.links:
            await link.showing(version)

    async def move(self):
        number = next(self._moves)
        return await self._timed(self.pay(number, number % SEATS, (number + 1) % SEATS))

    async def _timed(self, sending):
        """Gives the seconds from sending a move until all four seats hold its result."""
        start, version = time.perf_counter(), self.links[0].version + 1
        await sending
        await self.shown(version)
        return time.perf_counter() - start

    def close(self):
        for link in self.links:
            link.close()


class OurBank(Bank):
    @classmethod
    async def open(cls, server, page=None, other=None):
        """With a `page`, the seats get compressed HTML, as phones do. Two may use `other`."""
        table = await asyncio.to_thread(Api(server.call).open, names=NAMES)
        auths = [{"table": table.id, "token": token, "page": page} for token in table.tokens]
        ports = cycle((server.port, (other or server).port))
        bank = cls([await Link.open(next(ports), auth, compressed=bool(page)) for auth in auths])
        bank.table = table
        return await bank.ready()

    async def pay(self, number, payer, payee):
        ends = {"from": f"seat:{payer}", "to": f"seat:{payee}"}
        await self.send(payer, {"id": str(number), "type": "pay", "amount": 1} | ends)

    async def undo(self):
        """Gives the seconds that it takes a player to take back a payment."""
        number = next(self._moves)
        await self._timed(self.pay(number, number % SEATS, (number + 1) % SEATS))
        return await self._timed(self.send(number % SEATS, {"id": f"{number}!", "type": "undo"}))

    async def send(self, seat, command):
        answer = await self.links[seat].call("command", command)
        assert "version" in answer, answer


class PeerBank(Bank):
    _matches = count()

    @classmethod
    async def open(cls, server):
        bank = cls([await Link.open(server.port, {}, "/bank", "_stateID") for _ in range(SEATS)])
        bank.match = f"match-{next(cls._matches)}"
        for seat, link in enumerate(bank.links):
            link.emit("sync", bank.match, str(seat), None, SEATS)
            await link.showing(0)
        return await bank.ready()

    async def pay(self, number, payer, payee):
        move = {"type": "pay", "args": [payee, 1], "playerID": str(payer)}
        link = self.links[payer]
        action = {"type": "MAKE_MOVE", "payload": move}
        link.emit("update", action, link.version, self.match, str(payer))
