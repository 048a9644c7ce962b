"""At a class's table, a route is closed to all but the owner unless it is named here."""

from typing import Final

from flask import request

from tablee_server.app.access import Audience, is_restricted
from tablee_server.web import identity
from tablee_server.web.context import table_asked_for

_AUDIENCES: Final[dict[str | None, Audience]] = {
    # To a stranger, these show a way to ask for a place, and no name.
    "live.table": "anyone",
    "live.fragment": "anyone",
    "joining.ask": "anyone",
    "joining.turn_away": "anyone",
    "rules.of_table": "anyone",
    "live.sheet": "players",
    "tables.view": "players",
    "tables.command": "players",
}


def guard_tables() -> None:
    if is_restricted(table_id := table_asked_for()):
        identity.access().require_audience(table_id, _AUDIENCES.get(request.endpoint, "owner"))


def require_host() -> None:
    """For an operation under a table."""
    identity.access().require_host(table_asked_for())


def require_known() -> None:
    identity.access().require_known(table_asked_for())
