"""What a request is served with."""

from flask import current_app

from tablee_server.app.services import Services


def services() -> Services:
    found: Services = current_app.extensions["tablee"]
    return found
