"""The home page, the way in by a short code, and the choice of language."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any, Final

from flask import Blueprint, Response, redirect, request
from werkzeug.wrappers import Response as BareResponse

from tablee_projections.catalogue import Listing
from tablee_projections.classes.places import place_of
from tablee_projections.regulars.lobby import RECENT_GAMES
from tablee_server.app.access import Access
from tablee_server.errors import Missing, Unidentified
from tablee_server.registry import GAMES, LESSONS
from tablee_server.store.credentials import Caller
from tablee_server.store.origins import origin_of
from tablee_server.web import clients, identity
from tablee_server.web.context import machine, services
from tablee_server.web.rendering import page
from tablee_templates.messages import LANGUAGES

#: The owner finds the older ones in the archive.
FINISHED_AT_HOME: Final = 5
AGAIN_AT_HOME: Final = 2
#: After a game's last move. Among thousands of old codes, a guess would soon find one.
CODE_OUTLIVES_GAME: Final = timedelta(days=1)
CODE_WAITS_FOR_GAME: Final = timedelta(days=7)

routes = Blueprint("home", __name__)


@routes.get("/")
def home() -> BareResponse:
    if (key := request.args.get("key")) is not None:
        return _exchange(key)
    listings = services().catalogue.listings()
    own = _class_table(listings, identity.caller())
    if own and listings[own].status == "playing":
        return redirect(f"/t/{own}", 303)
    return _home()


def _class_table(listings: dict[str, Listing], who: Caller) -> str | None:
    """The table of a class whose device this is."""
    for table_id, listing in listings.items():
        if not who.owner and who.device in listing.roster.shared and (place := place_of(table_id)):
            with suppress(Missing):
                if services().classes.table_at(place.key) == table_id:
                    return table_id
    return None


def _home(status: int = 200, **context: Any) -> Response:
    who = identity.caller()
    listings = services().catalogue.listings()
    return page(
        "home.html",
        status,
        owner=who.owner,
        personal=machine().personal,
        guests_may_open=services().directory.guests_may_open,
        classes=services().class_store.listed() if who.owner else [],
        class_games=list(LESSONS),
        listings=_own(listings, identity.access()),
        again=_to_play_again(listings, identity.access()),
        own_name=_last_name(listings, who),
        class_table=_class_table(listings, who),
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


def _own(listings: dict[str, Listing], access: Access) -> dict[str, Listing]:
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
    latest = filter(listings.__contains__, map(services().directory.last_of_series, found.values()))
    return {one: listings[one] for one in latest if listings[one].status == "finished"}


def _exchange(key: str) -> BareResponse:
    """Trade the owner's key for a cookie, and get the key out of the address bar."""
    credentials = services().credentials
    if not credentials.is_owner_key(key):
        raise Unidentified("bad_key")
    if identity.caller().device is None:
        identity.renew_token()
    credentials.make_owner(identity.browser_token())
    return redirect("/", 303)


@routes.get("/join")
def join_by_code() -> BareResponse:
    typed = request.args.get("code", "")
    guest = identity.access().is_limited
    if guest:
        services().guesses.require(clients.client())
    found = services().directory.table_of(typed)
    table_id = found and services().classes.table_at(found)
    if table_id is None or _code_has_lapsed(table_id):
        if guest:
            services().guesses.spend(clients.client())
        return _home(404, wrong_code=typed[:20])
    return redirect(f"/t/{table_id}", 303)


def _code_has_lapsed(table_id: str) -> bool:
    """A class's codes last, and show a stranger no name. To open a table revives its code."""
    if place_of(table_id):
        return False
    table = services().tables.now(table_id)
    idle = datetime.now(UTC) - table.moves[-1].time
    if table.status == "finished":
        return idle > CODE_OUTLIVES_GAME
    return idle > CODE_WAITS_FOR_GAME and not services().presence.devices_online(table_id)


@routes.get("/language/<language>")
def choose_language(language: str) -> BareResponse:
    if language not in LANGUAGES:
        raise Missing("not_found")
    back = request.args.get("back", "/")
    stays_here = back.startswith("/") and back.isprintable() and back[1:2] not in ("/", "\\")
    response = Response(status=303, headers={"Location": back if stays_here else "/"})
    identity.set_cookie(response, identity.LANGUAGE_COOKIE, language)
    return response
