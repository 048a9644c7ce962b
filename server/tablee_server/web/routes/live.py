"""A table's live pages: the one to play on, and the table screen."""

from flask import Blueprint, Response
from markupsafe import Markup

from tablee_server.app.room import Watcher
from tablee_server.errors import Missing
from tablee_server.store.ids import origin_of
from tablee_server.web import identity, locale
from tablee_server.web.bodies import reply
from tablee_server.web.cookies import cookie_token
from tablee_server.web.errors import explain
from tablee_server.web.identity import space
from tablee_server.web.live.pages import LivePages
from tablee_server.web.origins import origin
from tablee_server.web.rendering import page

routes = Blueprint("live", __name__)


@routes.get("/t/<table_id>", defaults={"kind": "board"})
@routes.get("/t/<table_id>/screen", defaults={"kind": "screen"})
def table(table_id: str, kind: str) -> Response:
    caller = space().credentials.identify(cookie_token())
    if kind != "screen":
        space().presence.drop_other_requests(table_id, identity.caller().device)
    pages = LivePages(space(), table_id)
    if pages.table.imported:
        values = pages.page(_watcher("screen"), caller).values
        return page("table/imported.html", origin=origin_of(table_id), **values)
    shown = pages.page(_watcher(kind), caller)
    return page("table/page.html", live=Markup("".join(shown.pieces())), **shown.values)


@routes.get("/t/<table_id>/live/<any(play, board, screen):kind>")
def fragment(table_id: str, kind: str) -> Response:
    """What the socket would push, for a browser whose socket does not get through."""
    try:
        pages = LivePages(space(), table_id)
    except Missing as deleted:
        return reply(*explain(deleted, None))
    space().computers.note_poll(table_id)
    if token := cookie_token():
        space().presence.note_fetch(table_id, token)
    pieces = pages.page(_watcher(kind), space().credentials.identify(token)).pieces()
    return reply({"version": pages.table.version, "html": "".join(pieces)})


@routes.get("/t/<table_id>/sheets/<name>")
def sheet(table_id: str, name: str) -> Response:
    identity.visit(table_id)
    shown = LivePages(space(), table_id).page(_watcher("play"), identity.caller())
    content = shown.sheet(name)
    return Response(content, 200 if content else 404)


def _watcher(kind: str) -> Watcher:
    return Watcher(cookie_token(), locale.language(), origin(), kind, locale.zone())
