"""Ties this server to the others that share its database."""

from contextlib import suppress

import gevent
import msgspec

from tablee_server.app.server import Server
from tablee_server.cluster.changes import Changed, Changes
from tablee_server.cluster.channel import Channel
from tablee_server.cluster.presence import Present, Requested, SharedPresence
from tablee_server.errors import Refusal

_News = Changed | Present | Requested


def join_peers(server: Server, redis: str | None) -> None:
    """With no Redis, moves still reach every server, through the log."""
    if redis is None:
        gevent.spawn(Changes(server, lambda news: None).keep_polling)
        return
    # One Redis may serve several databases, each of which has a name of its own.
    channel = Channel(redis, f"tablee:{server.name}")

    def send(news: _News) -> None:
        channel.send(msgspec.json.encode(news))

    def hear(message: bytes) -> None:
        with suppress(ValueError, Refusal):  # It comes from another release.
            match msgspec.json.decode(message, type=_News):
                case Changed() as changed:
                    changes.hear(changed)
                case news:
                    presence.hear(news)

    changes, presence = Changes(server, send), SharedPresence(server, send)
    for task in (changes.keep_polling, presence.keep_reporting, channel.keep_sending):
        gevent.spawn(task)
    gevent.spawn(channel.keep_listening, hear)
