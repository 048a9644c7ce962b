"""What a request is served with."""

from flask import current_app

from tablee_server.app.machine import Machine
from tablee_server.app.services import Services


def services() -> Services:
    found: Services = current_app.extensions["tablee"]
    return found


def machine() -> Machine:
    found: Machine = current_app.extensions["tablee.machine"]
    return found
