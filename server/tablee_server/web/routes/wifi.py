"""The code that joins the Wi-Fi. It has a page of its own, so no table's page ever holds it."""

import re
from typing import Final

from flask import Blueprint, Response, request

from tablee_printables.qr import wifi_link
from tablee_server.errors import Malformed, Missing
from tablee_server.store.wifi import Wifi, save_wifi, saved_wifi
from tablee_server.web import identity
from tablee_server.web.bodies import reply, sent_as
from tablee_server.web.context import server
from tablee_server.web.downloads import qr_picture
from tablee_server.web.rendering import page

LONGEST_NAME_BYTES: Final = 32
#: WPA's passphrase, or its raw key, or nothing.
_PASSWORD = re.compile(r".{8,63}|[0-9a-fA-F]{64}|")
_TABLE_OR_CLASS = re.compile(r"/(t|classes)/[\w/-]+")

routes = Blueprint("wifi", __name__, url_prefix="/wifi")


@routes.before_request
def require_operator_at_a_laptop() -> None:
    identity.require_operator()
    if server().hosted:
        raise Missing("not_found")


@routes.get("")
def overview() -> Response:
    back = request.args.get("back", "")
    back = back if _TABLE_OR_CLASS.fullmatch(back) else "/"
    return page("wifi.html", wifi=saved_wifi(server().settings), back=back)


@routes.get("/qr.svg")
def qr() -> Response:
    if not (wifi := saved_wifi(server().settings)):
        raise Missing("not_found")
    return qr_picture(wifi_link(wifi.name, wifi.password))


@routes.put("")
def save() -> Response:
    typed = sent_as(Wifi)
    # A paste or a phone's keyboard adds a space that nobody sees, and the code would join nothing.
    wifi = Wifi(typed.name.strip(), typed.password.strip())
    if not 0 < len(wifi.name.encode()) <= LONGEST_NAME_BYTES:
        raise Malformed("wifi_name", most=LONGEST_NAME_BYTES)
    if not _PASSWORD.fullmatch(wifi.password):
        raise Malformed("wifi_password")
    save_wifi(server().settings, wifi)
    return reply({})


@routes.delete("")
def forget() -> Response:
    save_wifi(server().settings, None)
    return reply({})
