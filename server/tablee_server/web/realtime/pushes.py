"""What each socket is sent when its table or its room has changed."""

import logging
from typing import Final

import gevent
import msgspec
import socketio
from engineio.packet import MESSAGE, Packet

from tablee_server.app.room import Watcher
from tablee_server.app.server import Server
from tablee_server.app.space import Space
from tablee_server.errors import Missing, Refusal, Unavailable
from tablee_server.store.credentials import Caller
from tablee_server.web.live.pages import LivePages
from tablee_templates.regions import changes

_RETRY_SECONDS: Final = 1
#: A client that polls, and leaves more than this unread, is dropped.
_MOST_PACKETS: Final = 32

logger = logging.getLogger("tablee")


class Pusher:
    def __init__(self, io: socketio.Server, server: Server) -> None:
        self._io = io
        self._server = server
        #: Tables with a push on its way, and whether more than their room has changed.
        self._due: dict[str, bool] = {}
        #: For each socket that has had a push, the version and the pieces of its page.
        self._sent: dict[str, tuple[int, list[str]]] = {}
        server.table_listeners.append(lambda table_id: self._schedule(table_id, changed=True))
        server.room_listeners.append(lambda table_id: self._schedule(table_id, changed=False))

    def _schedule(self, table_id: str, *, changed: bool) -> None:
        """Changes that come faster than we push are merged into one push."""
        if (space := self._server.awake_at(table_id)) is None:
            return
        if table_id not in self._due:
            gevent.spawn(self._push, space, table_id)
        self._due[table_id] = changed or self._due.get(table_id, False)

    def _push(self, space: Space, table_id: str) -> None:
        changed = self._due.pop(table_id)
        watchers = dict(space.presence.rooms[table_id].watchers)
        try:
            if watchers:
                self._send_all(space, table_id, watchers, changed=changed)
        except Missing:  # The owner has deleted the table.
            for socket_id in watchers:
                self._io.disconnect(socket_id)
        except Unavailable:
            gevent.spawn_later(_RETRY_SECONDS, self._schedule, table_id, changed=changed)

    def _send_all(
        self, space: Space, table_id: str, watchers: dict[str, Watcher], *, changed: bool
    ) -> None:
        # Rights are looked up each time, so a socket whose token died sees the public view.
        callers = space.credentials.identify_all(one.token for one in watchers.values())
        pages = LivePages(space, table_id)
        for socket_id, watcher in watchers.items():
            if watcher.page:
                self._send_page(socket_id, pages, watcher, callers[watcher.token])
            elif changed or socket_id not in self._sent:
                access = space.access(callers[watcher.token])
                if not access.is_admitted(table_id, pages.table):
                    self._io.disconnect(socket_id)
                    continue
                self._sent[socket_id] = 0, []
                self._emit(socket_id, "view", pages.json(access, watcher.language))

    def _send_page(
        self, socket_id: str, pages: LivePages, watcher: Watcher, caller: Caller
    ) -> None:
        try:
            now = version, pieces = pages.table.version, pages.page(watcher, caller).pieces()
        except Refusal:
            raise
        except Exception:  # A fault in one role's page must not freeze everyone else's.
            logger.exception("a page could not be rendered")
            return
        if now != (before := self._sent.get(socket_id, (0, []))):
            self._sent[socket_id] = now
            update = {"version": version, "pieces": changes(pieces, before[1])}
            self._emit(socket_id, "page", msgspec.json.encode(update))

    def forget(self, socket_id: str) -> None:
        self._sent.pop(socket_id, None)

    def _emit(self, socket_id: str, event: str, content: bytes) -> None:
        """Socket.IO's own `emit` would search the content for bytes, and encode it again."""
        link = self._io.eio.sockets.get(self._io.manager.eio_sid_from_sid(socket_id, "/"))
        if link and link.queue.qsize() > _MOST_PACKETS:
            link.close(wait=False, abort=True)
        elif link and not link.closed:
            link.send(Packet(MESSAGE, f'2["{event}",{content.decode()}]'))
