"""Who is behind a request, in which space, and their language and time zone."""

import re
from functools import cache
from typing import Any, Final
from zoneinfo import ZoneInfo, available_timezones

from flask import Response, g, request

from tablee_events.chain import Actor
from tablee_projections.table import Table
from tablee_server.app.access import Access
from tablee_server.app.room import Watcher
from tablee_server.app.space import Space
from tablee_server.errors import Forbidden, Unidentified
from tablee_server.store.credentials import Caller
from tablee_server.store.ids import FIRST_SPACE
from tablee_server.store.tokens import new_token
from tablee_server.views.translators import translator_for
from tablee_server.web.context import server
from tablee_templates.messages import LANGUAGES
from tablee_templates.translator import Translator

DEVICE_COOKIE: Final = "tablee_device"
LANGUAGE_COOKIE: Final = "tablee_language"
#: The pages' script sets it.
ZONE_COOKIE: Final = "tablee_zone"
_A_YEAR: Final = 365 * 24 * 3600
_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)
_zones = cache(available_timezones)


def language() -> str:
    chosen = "" if _comes_from_elsewhere() else request.cookies.get(LANGUAGE_COOKIE, "")
    wanted = (tag.partition("-")[0].lower() for tag in (chosen, *request.accept_languages.values()))
    return next((tag for tag in wanted if tag in LANGUAGES), LANGUAGES[0])


def zone() -> ZoneInfo | None:
    """None stands for the server's own."""
    name = request.cookies.get(ZONE_COOKIE)
    return ZoneInfo(name) if name and name in _zones() else None


def translator(table: Table[Any] | None = None) -> Translator:
    return translator_for(language(), table, zone())


def watcher(page: str) -> Watcher:
    return Watcher(cookie_token(), language(), origin(), page, zone())


def origin() -> str:
    return request.host_url.rstrip("/")


def address_for(table_id: str) -> str:
    return space().presence.address_for(table_id, origin())


def owner_link(key: str) -> str:
    return f"{server().addresses.best(origin())}/?key={key}"


def join_url(table_id: str) -> str:
    return f"{address_for(table_id)}/t/{table_id}"


def bearer() -> str | None:
    header = request.headers.get("Authorization")
    if header is None:
        return None
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Unidentified("bad_token")
    return token.strip()


def comes_from_our_page() -> bool:
    return server().addresses.is_ours(request.headers.get("Origin"), request.host)


def _comes_from_elsewhere() -> bool:
    """To follow a link, or to read from our own pages, a browser names no origin."""
    return "Origin" in request.headers and not comes_from_our_page()


def cookie_name() -> str:
    """Cookies ignore ports, so the servers of one machine share the usual one.

    A server that has to give a browser a new token puts it under a name of its own.
    """
    own = f"{DEVICE_COOKIE}_{server().name}"
    in_the_way = g.get("renewed") and DEVICE_COOKIE in request.cookies
    return own if in_the_way or own in request.cookies else DEVICE_COOKIE


def renew_token() -> None:
    g.token, g.renewed = new_token(), True


def cookie_token() -> str | None:
    """The browser's token. A browser attaches it to any site's request, so we check whose."""
    token = request.cookies.get(cookie_name(), "")
    if not _TOKEN.fullmatch(token):
        return None
    if request.method not in ("GET", "HEAD") and not comes_from_our_page():
        raise Forbidden("other_site")
    return None if _comes_from_elsewhere() else token


def token() -> str | None:
    return bearer() or cookie_token()


def space() -> Space:
    """That of the table in the path, or else the one that the caller owns, or else the first."""
    if "space" not in g:
        if table_id := (request.view_args or {}).get("table_id"):
            g.space = server().at(table_id)
        else:
            owned = server().tokens.holder(token()).space
            g.space = server().space(owned or FIRST_SPACE)
    found: Space = g.space
    return found


def caller() -> Caller:
    found = space().credentials.identify(token())
    if bearer() and found.device is None:
        raise Unidentified("bad_token")
    return found


def access() -> Access:
    return space().access(caller())


def require_owner() -> None:
    """For a blueprint's `before_request`."""
    access().require_owner()


def require_operator() -> None:
    access().require_operator()


def visit(table_id: str) -> tuple[Table[Any], Actor]:
    """A table and who is looking. A browser that is nobody there sees what the public sees."""
    table = space().tables.now(table_id)
    return table, access().require_known(table_id) if bearer() else caller().at(table)


def device_to_admit() -> tuple[Caller, dict[str, str]]:
    """The device that is asking for a place, and what to tell it: a program gets a new token."""
    if not bearer() and (token := cookie_token()):
        return space().credentials.enrol(token), {}
    token = new_token()
    return space().credentials.enrol(token), {"token": token}


def browser_token() -> str:
    """The token of the browser that asked for a page, given now if it had none.

    It has it before it submits any form, so submitting twice cannot make two people of it.
    """
    token: str = g.get("token") or cookie_token() or new_token()
    g.token = token
    return token


def set_cookie(response: Response, name: str, value: str) -> None:
    if _comes_from_elsewhere():  # It would replace the one that was ignored.
        return
    public_url = server().addresses.public_url or ""
    secure = public_url.startswith("https:") and not server().addresses.only_here(origin())
    response.set_cookie(name, value, _A_YEAR, httponly=True, samesite="Lax", secure=secure)
