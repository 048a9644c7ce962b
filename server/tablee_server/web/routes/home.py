"""The home page, the way in by a short code, and the choice of language."""

from typing import Any

from flask import Blueprint, Response, redirect, request
from werkzeug.wrappers import Response as BareResponse

from tablee_server.app.home import Visited, class_table, last_name, own_tables, to_play_again
from tablee_server.app.network_status import network_status
from tablee_server.errors import Missing
from tablee_server.registry import GAMES, LESSONS
from tablee_server.store.ids import origin_of
from tablee_server.web import identity, locale
from tablee_server.web.context import server
from tablee_server.web.cookies import set_cookie
from tablee_server.web.identity import space
from tablee_server.web.limits.codes import table_coded
from tablee_server.web.rendering import page
from tablee_server.web.spaces.own import has_spaces, own_space
from tablee_server.web.spaces.signing_in import sign_in
from tablee_templates.messages import LANGUAGES

routes = Blueprint("home", __name__)


@routes.get("/")
def home() -> BareResponse:
    if (key := request.args.get("key")) is not None:
        return sign_in(key)
    spaces = list(identity.spaces())
    own = class_table(spaces)
    if own and server().at(own).tables.now(own).status == "playing":
        return redirect(f"/t/{own}", 303)
    return _home(spaces, own)


def _home(spaces: Visited, at_class: str | None, status: int = 200, **context: Any) -> Response:
    access = identity.access()
    who = access.caller
    listings = space().catalogue.listings()
    return page(
        "home.html",
        status,
        owner=who.owner,
        operator=access.is_operator,
        hosted=server().hosted,
        network=network_status(space(), access),
        guests_may_open=space().directory.guests_may_open,
        own=own_space() if who.owner else None,
        has_spaces=has_spaces(),
        admission=server().admission,
        classes=space().class_store.listed() if who.owner else [],
        class_games=list(LESSONS),
        listings=own_tables(spaces),
        again=to_play_again(space(), listings, access),
        own_name=last_name(listings, who),
        class_table=at_class,
        empty=all(origin_of(table_id) == "demo" for table_id in listings),
        demos=[name for name, game in GAMES.items() if game.simulator and game.has_demo],
        origin_of=origin_of,
        **context,
    )


@routes.get("/join")
def join_by_code() -> BareResponse:
    typed = request.args.get("code", "")
    if (table_id := table_coded(typed)) is None:
        spaces = list(identity.spaces())
        return _home(spaces, class_table(spaces), 404, wrong_code=typed[:20])
    return redirect(f"/t/{table_id}", 303)


@routes.get("/language/<language>")
def choose_language(language: str) -> BareResponse:
    if language not in LANGUAGES:
        raise Missing("not_found")
    back = request.args.get("back", "/")
    stays_here = back.startswith("/") and back.isprintable() and back[1:2] not in ("/", "\\")
    response = Response(status=303, headers={"Location": back if stays_here else "/"})
    set_cookie(response, locale.LANGUAGE_COOKIE, language)
    return response
