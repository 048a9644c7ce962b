"""A page's socket, which puts the pieces that it is sent together as a browser does."""

from queue import Queue

import socketio


def assemble(pieces, held):
    return [held[piece] if isinstance(piece, int) else piece for piece in pieces]


class PageSocket:
    def __init__(self, server, table_id, token, page="play"):
        self.pages, self.updates, self._held, self._queue = [], [], [], Queue()
        # Its own handlers run on threads, which would not keep the order of the messages.
        self._io = socketio.Client(reconnection=False)
        self._io.eio._trigger_event = _in_order(self._io.eio._trigger_event)
        self._io.on("page", self._queue.put)
        auth = {"table": table_id, "token": token, "page": page}
        self._io.connect(server.url, auth=auth, transports="websocket")
        self.wait_for(0)

    def wait_for(self, version):
        for _ in range(100):
            self.updates.append(update := self._queue.get(timeout=20))
            self._held = assemble(update["pieces"], self._held)
            self.pages.append("".join(self._held))
            if update["version"] >= version:
                return self.pages[-1]
        raise AssertionError(f"no page of version {version}")

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self._io.disconnect()


def _in_order(trigger):
    return lambda *event, **options: trigger(*event, **options | {"run_async": False})
