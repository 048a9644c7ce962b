"""The cookie that holds a browser's token."""

import re
from typing import Final

from flask import Response, g, request

from tablee_server.errors import Forbidden
from tablee_server.store.tokens import new_token
from tablee_server.web.context import server
from tablee_server.web.origins import comes_from_elsewhere, comes_from_our_page, origin

DEVICE_COOKIE: Final = "tablee_device"
_A_YEAR: Final = 365 * 24 * 3600
_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)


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
    return None if comes_from_elsewhere() else token


def browser_token() -> str:
    """The token of the browser that asked for a page, given now if it had none.

    It has it before it submits any form, so submitting twice cannot make two people of it.
    """
    token: str = g.get("token") or cookie_token() or new_token()
    g.token = token
    return token


def set_cookie(response: Response, name: str, value: str) -> None:
    if comes_from_elsewhere():  # It would replace the one that was ignored.
        return
    public_url = server().addresses.public_url or ""
    secure = public_url.startswith("https:") and not server().addresses.only_here(origin())
    response.set_cookie(name, value, _A_YEAR, httponly=True, samesite="Lax", secure=secure)
