"""What a request is served with and asks for, before its space is known."""

from flask import current_app, request

from tablee_server.app.machine import Machine
from tablee_server.app.server import Server


def server() -> Server:
    """What belongs to no space."""
    found: Server = current_app.extensions["tablee"]
    return found


def machine() -> Machine:
    found: Machine = current_app.extensions["tablee.machine"]
    return found


def table_asked_for() -> str:
    """The id in the request's path. Empty for a route that is under no table."""
    return str((request.view_args or {}).get("table_id", ""))
