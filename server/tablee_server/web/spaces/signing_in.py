"""Trading a space's key for a cookie."""

from flask import redirect
from werkzeug.wrappers import Response

from tablee_server.errors import Unidentified
from tablee_server.web.context import server
from tablee_server.web.cookies import browser_token, cookie_token, renew_token
from tablee_server.web.identity import space
from tablee_server.web.rendering import page
from tablee_server.web.spaces.own import own_space


def sign_in(key: str, *, confirmed: bool = False) -> Response:
    """The answer gets the key out of the address bar.

    Any page can link to a key, so a browser leaves the space that it owns only once it is asked.
    """
    tokens = server().tokens
    wanted, browser = tokens.holder(key), tokens.holder(cookie_token())
    if not wanted.is_key:
        raise Unidentified("bad_space_key" if server().admission else "bad_key")
    leaves = browser.space not in (None, wanted.space)
    if leaves and not confirmed:
        return page("spaces/switching.html", key=key, own=own_space())
    if leaves:
        sign_out()
    admit(key)
    return redirect("/", 303)


def admit(key: str) -> None:
    """A browser keeps its token if that has a device, and so keeps its seats."""
    if server().tokens.holder(cookie_token()).device is None:
        renew_token()
    server().tokens.sign_in(browser_token(), key)


def sign_out() -> None:
    if token := cookie_token():
        left = space()
        server().tokens.sign_out(token)
        left.presence.refresh()
