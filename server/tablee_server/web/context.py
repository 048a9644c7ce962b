"""What a request is served with, whichever space it is in."""

from flask import current_app

from tablee_server.app.machine import Machine
from tablee_server.app.server import Server


def server() -> Server:
    """What belongs to no space."""
    found: Server = current_app.extensions["tablee"]
    return found


def machine() -> Machine:
    found: Machine = current_app.extensions["tablee.machine"]
    return found
