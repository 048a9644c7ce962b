"""A Redis channel. What is sent while Redis is away is lost, and nobody waits for it."""

import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Final

import gevent
from gevent.event import Event
from gevent.threadpool import ThreadPool
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

_PATIENCE_SECONDS: Final = 1
_LONGEST_QUEUE: Final = 10_000

logger = logging.getLogger("tablee")


class Channel:
    def __init__(self, url: str, channel: str) -> None:
        """Raises `ValueError` if this is no Redis URL. Redis itself may come later."""
        self._redis = Redis.from_url(
            url,
            socket_timeout=_PATIENCE_SECONDS,
            socket_connect_timeout=_PATIENCE_SECONDS,
            health_check_interval=_PATIENCE_SECONDS * 5,
            retry=Retry(NoBackoff(), 1),
        )
        self._channel = channel
        # The client blocks, so sending and listening have a thread each.
        self._threads = ThreadPool(2)
        self._outbox: deque[bytes] = deque(maxlen=_LONGEST_QUEUE)
        self._posted = Event()

    def send(self, message: bytes) -> None:
        self._outbox.append(message)
        self._posted.set()

    def keep_sending(self) -> None:
        while self._posted.wait():
            self._posted.clear()
            messages = [self._outbox.popleft() for _ in range(len(self._outbox))]
            self._threads.apply(self._publish, (messages,))

    def keep_listening(self, hear: Callable[[bytes], None]) -> None:
        subscription = self._redis.pubsub(ignore_subscribe_messages=True)

        def receive() -> bytes | RedisError | None:
            try:
                if not subscription.subscribed:
                    subscription.subscribe(self._channel)
                message = subscription.get_message(timeout=_PATIENCE_SECONDS)
            except RedisError as error:
                subscription.reset()
                return error
            return bytes(message["data"]) if message else None

        was_away = False
        while True:
            received = self._threads.apply(receive)
            if isinstance(received, bytes):
                hear(received)
            elif received is not None:
                if not was_away:
                    logger.warning("Redis is away, so pushes are slower: %s", received)
                gevent.sleep(_PATIENCE_SECONDS)
            was_away = isinstance(received, RedisError)

    def _publish(self, messages: list[bytes]) -> None:
        with suppress(RedisError), self._redis.pipeline(transaction=False) as pipeline:
            for message in messages:
                pipeline.publish(self._channel, message)
            pipeline.execute()
