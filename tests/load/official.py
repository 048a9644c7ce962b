"""Load from Node's `socket.io-client`, which decodes every message as a real program would."""

import asyncio
import json
from asyncio.subprocess import PIPE
from pathlib import Path

from tests.load import peer
from tests.load.banks import NAMES
from tests.load.gauges import processor_seconds
from tests.support.api import Api


async def play(installed, server, tables, warm_up, moves):
    """Gives the seconds that the moves took: on the clock, in the server and in the generator."""
    theirs = isinstance(server, peer.Peer)
    seating = [{"table": f"match-{n}"} if theirs else _open(server) for n in range(tables)]
    plan = {"port": server.port, "peer": theirs, "tables": seating}
    script, settings = Path(__file__).with_suffix(".cjs"), peer.environment(installed)
    node = await asyncio.create_subprocess_exec(
        "node", script, stdin=PIPE, stdout=PIPE, env=settings
    )
    try:
        node.stdin.write(json.dumps(plan | {"warmUp": warm_up, "moves": moves}).encode())
        node.stdin.close()
        assert await node.stdout.readline(), "the generator stopped while it warmed up"
        before = processor_seconds(server)
        figures = await node.stdout.readline()
        assert figures, "the generator stopped"
        spent = processor_seconds(server) - before
        await node.wait()
    finally:
        if node.returncode is None:
            node.kill()
    seconds, own = json.loads(figures)
    return seconds, spent, own


def _open(server):
    table = Api(server.call).open(names=NAMES)
    return {"table": table.id, "tokens": table.tokens}
