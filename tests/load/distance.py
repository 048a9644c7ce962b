"""A link on loopback that delays all that it carries, WebSockets included."""

import threading
import time
from contextlib import suppress
from queue import SimpleQueue
from socket import IPPROTO_TCP, SHUT_WR, TCP_NODELAY

from tests.support.relay import Relay


class Distance(Relay):
    def __init__(self, port, round_trip):
        super().__init__(port)
        self._one_way = round_trip / 2

    def _carry(self, source, target, open_way):
        under_way = SimpleQueue()
        threading.Thread(target=self._deliver, args=(under_way, target), daemon=True).start()
        with suppress(OSError):
            while chunk := source.recv(65536):
                under_way.put((time.perf_counter() + self._one_way, chunk))
        under_way.put(None)

    def _deliver(self, under_way, target):
        with suppress(OSError):
            target.setsockopt(IPPROTO_TCP, TCP_NODELAY, 1)
            for due, chunk in iter(under_way.get, None):
                time.sleep(max(due - time.perf_counter(), 0))
                target.sendall(chunk)
            target.shutdown(SHUT_WR)
