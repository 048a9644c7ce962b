"""Ties this server to the others that share its database."""

import hashlib
from contextlib import suppress

import gevent
import msgspec

from tablee_server.app.services import Services
from tablee_server.cluster.changes import Changed, Changes
from tablee_server.cluster.channel import Channel
from tablee_server.cluster.presence import Present, Requested, SharedPresence
from tablee_server.errors import Refusal

_News = Changed | Present | Requested


def join_peers(services: Services, redis: str | None) -> None:
    """With no Redis, moves still reach every server, through the log."""
    if redis is None:
        gevent.spawn(Changes(services, lambda news: None).keep_polling)
        return
    # One Redis may serve several databases, each of which has a key of its own.
    ours = hashlib.sha256(f"channel {services.credentials.owner_key}".encode()).hexdigest()[:16]
    channel = Channel(redis, f"tablee:{ours}")

    def send(news: _News) -> None:
        channel.send(msgspec.json.encode(news))

    def hear(message: bytes) -> None:
        with suppress(ValueError, Refusal):  # It comes from another release.
            match msgspec.json.decode(message, type=_News):
                case Changed() as changed:
                    changes.hear(changed)
                case news:
                    presence.hear(news)

    changes, presence = Changes(services, send), SharedPresence(services, send)
    for task in (changes.keep_polling, presence.keep_reporting, channel.keep_sending):
        gevent.spawn(task)
    gevent.spawn(channel.keep_listening, hear)
