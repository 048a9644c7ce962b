"""Who is behind a request, and in which space."""

from collections.abc import Iterator
from typing import Any

from flask import g, request

from tablee_events.chain import Actor
from tablee_projections.table import Table
from tablee_server.app.access import Access
from tablee_server.app.space import Space
from tablee_server.errors import Unidentified
from tablee_server.store.credentials import Caller
from tablee_server.store.ids import FIRST_SPACE
from tablee_server.store.tokens import new_token
from tablee_server.web.context import server, table_asked_for
from tablee_server.web.cookies import cookie_token


def bearer() -> str | None:
    header = request.headers.get("Authorization")
    if header is None:
        return None
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Unidentified("bad_token")
    return token.strip()


def token() -> str | None:
    return bearer() or cookie_token()


def space() -> Space:
    """That of the table in the path, or else the one that the caller owns, or else the first."""
    if "space" not in g:
        if table_id := table_asked_for():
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


def spaces() -> Iterator[tuple[Space, Access]]:
    """The caller's own, and those at whose tables this device has sat."""
    for one in dict.fromkeys([space(), *server().visited_by(caller().device)]):
        yield one, one.access(one.credentials.identify(token()))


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
