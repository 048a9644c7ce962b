"""At which address a request reached us, and whose page sent it."""

from flask import request

from tablee_server.web.context import server


def origin() -> str:
    return request.host_url.rstrip("/")


def comes_from_our_page() -> bool:
    return server().addresses.is_ours(request.headers.get("Origin"), request.host)


def comes_from_elsewhere() -> bool:
    """To follow a link, or to read from our own pages, a browser names no origin."""
    return "Origin" in request.headers and not comes_from_our_page()
