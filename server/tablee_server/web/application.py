"""The Flask application."""

import pkgutil
from typing import Final, get_args

from flask import Blueprint, Flask, Response, g, request

from tablee_server.app.machine import Machine
from tablee_server.app.server import Server
from tablee_server.registry import Parts
from tablee_server.web import routes
from tablee_server.web.api.cors import allow_origins
from tablee_server.web.bodies import reply
from tablee_server.web.context import table_asked_for
from tablee_server.web.cookies import cookie_name, set_cookie
from tablee_server.web.errors import Failure, explain
from tablee_server.web.guard import guard_tables
from tablee_server.web.limits import clients
from tablee_server.web.realtime.sockets import Sockets
from tablee_server.web.rendering import page

LARGEST_BODY: Final = 64 * 1024

_OF_GAMES: Final[Parts[Blueprint]] = Parts(lambda game: game.routes)


def create_app(
    server: Server, machine: Machine | None = None, metrics_token: str | None = None
) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    app.config["METRICS_TOKEN"] = metrics_token
    app.extensions["tablee"] = server
    app.extensions["tablee.machine"] = machine or Machine(server)
    for resource in pkgutil.iter_modules(routes.__path__):
        app.register_blueprint(pkgutil.resolve_name(f"{routes.__name__}.{resource.name}:routes"))
    for blueprint in _OF_GAMES.values():
        app.register_blueprint(blueprint)
    for queue in server.jobs.values():
        queue.identify = clients.requester
    allow_origins(app, server.addresses.allowed_origins)
    app.before_request(clients.note_arrival)
    app.before_request(guard_tables)
    for kind in get_args(Failure):
        app.register_error_handler(kind, _fail)
    app.after_request(_finish)
    Sockets(app, server)
    return app


def _fail(error: Failure) -> Response:
    failure, status = explain(error, table_asked_for())
    if request.path.startswith("/api/") or request.method not in ("GET", "HEAD"):
        return reply(failure, status)
    return page("error.html", status, message=failure["message"])


def _finish(response: Response) -> Response:
    if token := g.get("token"):
        set_cookie(response, cookie_name(), token)
    # Safari shows a PDF through a plug-in, which a page's policy would block.
    if response.mimetype != "application/pdf":
        # Older Safari does not count a page's own WebSocket as 'self'.
        sockets = f"ws://{request.host} wss://{request.host}"
        response.headers["Content-Security-Policy"] = (
            f"default-src 'self'; connect-src 'self' {sockets}; object-src 'none'; "
            "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
        )
    response.headers["X-Content-Type-Options"] = "nosniff"
    has_secret = "key" in request.args or "token" in request.args
    response.headers["Referrer-Policy"] = "strict-origin" if has_secret else "same-origin"
    response.headers.setdefault("Cache-Control", "no-store")
    return response
