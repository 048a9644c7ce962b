"""Writing to a connection without ever waiting for whoever reads it."""

import socket
from contextlib import suppress
from typing import Any, Final

import gevent

#: A reader that leaves more than this unread is dropped. It catches up when it reconnects.
MOST_UNREAD: Final = 256 * 1024


class SendBuffer:
    def __init__(self, connection: Any) -> None:
        self._connection = connection
        #: What the system would not take yet. While there is some, a greenlet is sending it.
        self._unsent = bytearray()

    def write(self, content: bytes) -> None:
        if len(self._unsent) > MOST_UNREAD:
            self.cut()
        elif self._unsent:
            self._unsent += content
        elif rest := content[self._send_now(content) :]:
            self._unsent += rest
            gevent.spawn(self._drain)

    def cut(self) -> None:
        """Whoever is reading the connection then sees it end."""
        with suppress(OSError):
            self._connection.shutdown(socket.SHUT_RDWR)

    def _send_now(self, content: bytes) -> int:
        try:
            return int(self._connection.send(content, 0, timeout=0.0))
        except OSError:  # It is full, or else `_drain` will meet the same error.
            return 0

    def _drain(self) -> None:
        try:
            while self._unsent:
                sent = self._connection.send(bytes(self._unsent))
                del self._unsent[:sent]
        except OSError:
            self.cut()
