"""Socket.IO: who may connect, and commands for the clients that prefer it to HTTP."""

import json
import logging
from collections.abc import Callable
from typing import Any, Final, Literal
from urllib.parse import parse_qs

import msgspec
from flask import Flask, request
from flask_socketio import ConnectionRefusedError, SocketIO
from msgspec import Struct
from werkzeug.exceptions import InternalServerError

from tablee_server.app.room import Watcher
from tablee_server.app.server import Server
from tablee_server.app.space import Space
from tablee_server.engine.fields import decode
from tablee_server.errors import Malformed, Refusal, TooFast
from tablee_server.web import locale
from tablee_server.web.bodies import reply, shallow
from tablee_server.web.cookies import cookie_token
from tablee_server.web.errors import explain
from tablee_server.web.origins import comes_from_our_page, origin
from tablee_server.web.realtime.pushes import Pusher
from tablee_server.web.realtime.websocket import PacketQueue, WebSocket

MOST_SOCKETS: Final = 4000
MOST_AT_A_TABLE: Final = 100

logger = logging.getLogger("tablee")


class Auth(Struct):
    table: str
    token: str | None = None
    page: Literal["play", "board", "screen"] | None = None


class _Json:
    """What Socket.IO needs of a `json` module."""

    @staticmethod
    def dumps(value: object, **_: object) -> str:
        return msgspec.json.encode(value).decode()

    # Lenient, since a packet that fails here gets no answer. `_strictly` has the last word.
    loads = staticmethod(json.loads)


def _strictly(sent: object) -> object:
    try:
        msgspec.json.encode(shallow(sent))
    except ValueError as error:
        raise Malformed("not_json") from error
    return sent


class Sockets:
    def __init__(self, app: Flask, server: Server) -> None:
        self._app = app
        self._server = server
        self._tables_by_socket: dict[str, tuple[Space, str]] = {}
        io = SocketIO(
            app,
            async_mode="gevent",
            async_handlers=False,  # One client's commands run in the order it sent them.
            manage_session=False,
            json=_Json,
            cors_allowed_origins=self._allows,
            cors_credentials=False,
            max_http_buffer_size=app.config["MAX_CONTENT_LENGTH"],
            ping_interval=5,
            ping_timeout=10,
        )
        self._io = io.server
        ours = {"websocket": WebSocket, "queue": PacketQueue}
        self._io.eio._async = self._io.eio._async | ours
        self._pusher = Pusher(self._io, server)
        io.on_event("connect", self._connect)
        # These two need no request context, which would cost as much as judging a move.
        self._io.on("disconnect", self._disconnect)
        self._io.on("command", self._command)
        self._inner = app.wsgi_app
        app.wsgi_app = self._gate  # type: ignore[method-assign]

    def _allows(self, origin: str | None, environ: dict[str, Any]) -> bool:
        addresses, host = self._server.addresses, environ.get("HTTP_HOST")
        return addresses.is_ours(origin, host) or origin in addresses.allowed_origins

    def _gate(self, environ: dict[str, Any], start_response: Callable[..., Any]) -> Any:
        full = len(self._io.eio.sockets) >= MOST_SOCKETS
        if full and _is_handshake(environ):
            with self._app.request_context(environ):
                refusal = reply(*explain(TooFast("too_many_sockets")))
            return refusal(environ, start_response)
        return self._inner(environ, start_response)

    def _connect(self, sent: object) -> None:
        try:
            auth = decode(Auth, _strictly(sent or {}))
            space = self._server.at(auth.table)
            table = space.tables.now(auth.table)
            token = auth.token
            if token is None and auth.page and comes_from_our_page():
                token = cookie_token()
            access = space.access(space.credentials.identify(token))
            if auth.token is not None:
                access.require_known(auth.table)
            watchers = space.presence.rooms[auth.table].watchers
            # Onlookers cannot keep the players out.
            onlooker = access.caller.at(table).role == "visitor"
            if auth.page is None:
                access.require_admitted(auth.table, table)
            if len(watchers) >= MOST_AT_A_TABLE * (1 if onlooker else 2):
                raise TooFast("too_many_sockets")
        except Refusal as refusal:
            failure, _ = explain(refusal)
            raise ConnectionRefusedError(failure["message"], failure) from refusal
        socket_id = str(request.sid)  # type: ignore[attr-defined]
        watchers[socket_id] = Watcher(token, locale.language(), origin(), auth.page, locale.zone())
        self._tables_by_socket[socket_id] = space, auth.table
        space.presence.notify(auth.table)

    def _disconnect(self, socket_id: str, _reason: object = None) -> None:
        self._pusher.forget(socket_id)
        if socket_id in self._tables_by_socket:
            space, table_id = self._tables_by_socket.pop(socket_id)
            del space.presence.rooms[table_id].watchers[socket_id]
            space.presence.notify(table_id)

    def _command(self, socket_id: str, body: object = None, *_: object) -> dict[str, Any]:
        space, table_id = self._tables_by_socket[socket_id]
        token = space.presence.rooms[table_id].watchers[socket_id].token
        environ = self._io.get_environ(socket_id)
        failure: Refusal | InternalServerError
        try:
            tables, who = space.tables, space.credentials.identify(token)
            (access := space.access(who)).require_known(table_id)
            access.require_admitted(table_id, tables.now(table_id))
            return {"version": tables.submit(table_id, who, _strictly(body))}
        except Refusal as refusal:
            failure = refusal
        except Exception:
            logger.exception("a command failed")
            failure = InternalServerError()
        with self._app.request_context(environ):
            return explain(failure, table_id)[0]


def _is_handshake(environ: dict[str, Any]) -> bool:
    ours = environ["PATH_INFO"].startswith("/socket.io")
    return ours and "sid" not in parse_qs(environ.get("QUERY_STRING", ""))
