"""A table's live pages: the one to play on, and the table screen."""

from flask import Blueprint, Response

from tablee_server.errors import Missing
from tablee_server.store.origins import origin_of
from tablee_server.web import identity
from tablee_server.web.bodies import reply
from tablee_server.web.context import services
from tablee_server.web.errors import explain
from tablee_server.web.live_pages import live_fragment, live_values
from tablee_server.web.rendering import page

routes = Blueprint("live", __name__)


@routes.get("/t/<table_id>", defaults={"kind": "play"})
@routes.get("/t/<table_id>/screen", defaults={"kind": "screen"})
def table(table_id: str, kind: str) -> Response:
    if services().tables.now(table_id).imported:
        context = live_values(services(), table_id, identity.watcher("screen"))
        return page("table/imported.html", origin=origin_of(table_id), **context)
    if kind == "play":
        services().presence.drop_other_requests(table_id, identity.caller().device)
    return page("table/page.html", **live_values(services(), table_id, identity.watcher(kind)))


@routes.get("/t/<table_id>/live/<any(play, screen):kind>")
def fragment(table_id: str, kind: str) -> Response:
    """What the socket would push, for a browser whose socket does not get through."""
    try:
        services().tables.now(table_id)
    except Missing as deleted:
        return reply(*explain(deleted))
    if token := identity.cookie_token():
        services().presence.note_fetch(table_id, token)
    return reply(live_fragment(services(), table_id, identity.watcher(kind)))
