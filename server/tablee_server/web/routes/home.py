"""The home page, the way in by a short code, and the choice of language."""

from contextlib import suppress
from datetime import datetime
from typing import Any, Final

from flask import Blueprint, Response, redirect, request
from werkzeug.wrappers import Response as BareResponse

from tablee_projections.catalogue import Listing
from tablee_projections.classes.places import place_of
from tablee_projections.regulars.lobby import RECENT_GAMES
from tablee_server.app.access import Access
from tablee_server.app.space import Space
from tablee_server.errors import Missing
from tablee_server.registry import GAMES, LESSONS
from tablee_server.store.credentials import Caller
from tablee_server.store.ids import origin_of
from tablee_server.web import identity, locale
from tablee_server.web.context import server
from tablee_server.web.cookies import set_cookie
from tablee_server.web.identity import space
from tablee_server.web.limits.codes import table_coded
from tablee_server.web.live.context import network_status
from tablee_server.web.rendering import page
from tablee_server.web.spaces.own import has_spaces, own_space
from tablee_server.web.spaces.signing_in import sign_in
from tablee_templates.messages import LANGUAGES

#: The owner finds the older ones in the archive.
FINISHED_AT_HOME: Final = 5
AGAIN_AT_HOME: Final = 2

routes = Blueprint("home", __name__)


@routes.get("/")
def home() -> BareResponse:
    if (key := request.args.get("key")) is not None:
        return sign_in(key)
    own = _class_table()
    if own and server().at(own).tables.now(own).status == "playing":
        return redirect(f"/t/{own}", 303)
    return _home()


def _class_table() -> str | None:
    """The table of a class whose device this is."""
    for one, access in identity.spaces():
        who = access.caller
        for table_id, listing in one.catalogue.listings().items() if not who.owner else ():
            if who.device in listing.roster.shared and (place := place_of(table_id)):
                with suppress(Missing):
                    if one.classes.table_at(place.key) == table_id:
                        return table_id
    return None


def _home(status: int = 200, **context: Any) -> Response:
    who = identity.caller()
    listings = space().catalogue.listings()
    return page(
        "home.html",
        status,
        owner=who.owner,
        operator=identity.access().is_operator,
        hosted=server().hosted,
        network=network_status(space(), identity.access()),
        guests_may_open=space().directory.guests_may_open,
        own=own_space() if who.owner else None,
        has_spaces=has_spaces(),
        admission=server().admission,
        classes=space().class_store.listed() if who.owner else [],
        class_games=list(LESSONS),
        listings=_tables(),
        again=_to_play_again(listings, identity.access()),
        own_name=_last_name(listings, who),
        class_table=_class_table(),
        empty=all(origin_of(table_id) == "demo" for table_id in listings),
        demos=[name for name, game in GAMES.items() if game.simulator and game.has_demo],
        origin_of=origin_of,
        **context,
    )


def _last_name(listings: dict[str, Listing], who: Caller) -> str | None:
    """The name under which this device last had a seat of its own."""
    if who.device is None:
        return None
    ours = (one for table_id, one in listings.items() if origin_of(table_id) == "played")
    seats = (seat for listing in ours for seat in listing.roster.seats)
    return next((seat.name for seat in seats if seat.device == who.device), None)


def _tables() -> dict[str, Listing]:
    found = [table for one in identity.spaces() for table in _listed(*one).items()]
    return dict(sorted(found, key=lambda one: _likely_wanted(one[1]), reverse=True))


def _likely_wanted(listing: Listing) -> tuple[bool, bool, datetime]:
    """Each look inside a box leaves an empty lobby, which must not bury a game under way."""
    return listing.status != "finished", bool(listing.roster.seats), listing.updated


def _listed(within: Space, access: Access) -> dict[str, Listing]:
    listings = within.catalogue.listings()
    own = {one: listing for one, listing in listings.items() if access.is_listed(one, listing)}
    finished = [table_id for table_id, listing in own.items() if listing.status == "finished"]
    archived = set(finished[FINISHED_AT_HOME:] if access.caller.owner else ())
    return {table_id: listing for table_id, listing in own.items() if table_id not in archived}


def _to_play_again(listings: dict[str, Listing], access: Access) -> dict[str, Listing]:
    """The caller's latest games that a rematch can follow, one for each group and title."""
    found: dict[object, str] = {}
    for result, contest, players in access.circle().games[:RECENT_GAMES]:
        listing = listings.get(result.id)
        if listing and access.has_hosted(result.id, listing) and len(found) < AGAIN_AT_HOME:
            found.setdefault((contest, frozenset(players)), result.id)
    latest = filter(listings.__contains__, map(space().directory.last_of_series, found.values()))
    return {one: listings[one] for one in latest if listings[one].status == "finished"}


@routes.get("/join")
def join_by_code() -> BareResponse:
    typed = request.args.get("code", "")
    if (table_id := table_coded(typed)) is None:
        return _home(404, wrong_code=typed[:20])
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
