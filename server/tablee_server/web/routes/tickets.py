"""How a second launch, or a browser after a restore, gets the owner's link."""

from flask import Blueprint, Response
from msgspec import Struct

from tablee_server.web.bodies import reply, sent_as
from tablee_server.web.context import machine, server

routes = Blueprint("tickets", __name__)


class Ticket(Struct):
    ticket: str


@routes.post("/ticket")
def redeem() -> Response:
    machine().redeem(sent_as(Ticket).ticket)
    return reply({"link": server().owner_link})
