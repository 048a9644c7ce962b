"""The HTTP API for getting a place at a table: taking a seat, or asking the host for one."""

from typing import Annotated, Any

from flask import Blueprint
from msgspec import UNSET, Meta, Struct, UnsetType

from tablee_events.table import Colour
from tablee_server.app.join_requests import JoinRequest
from tablee_server.app.joining import check_request, make_request
from tablee_server.app.tables import with_new_id
from tablee_server.engine.capacity import require_room
from tablee_server.engine.fields import Name, Number
from tablee_server.errors import Malformed, Missing, Refusal
from tablee_server.registry import RULEBOOKS
from tablee_server.web import identity
from tablee_server.web.api.operations import Accepted, Created, operation
from tablee_server.web.guard import require_host
from tablee_server.web.identity import space
from tablee_server.web.limits import clients
from tablee_server.web.limits.codes import table_coded

routes = Blueprint("joining", __name__, url_prefix="/api/v1")


class NewSeat(Struct, forbid_unknown_fields=True):
    """A new seat under this name, or else one that the host has made and that has no phone."""

    name: Name | None = None
    colour: Colour | None = None
    seat: Number | None = None

    def __post_init__(self) -> None:
        if self.name is None and self.seat is None:
            raise Malformed("field_missing", field="name")
        if self.name is not None and self.seat is not None:
            raise Malformed("knock_unclear")

    @property
    def command(self) -> dict[str, Any]:
        if self.name is None:
            return {"type": "claim_seat", "seat": self.seat}
        return {"type": "join", "name": self.name, "colour": self.colour}


class JoinAnswer(Struct):
    """A browser is sent no token, and whoever is still waiting has no seat."""

    device: str | UnsetType = UNSET
    seat: int | UnsetType | None = UNSET
    token: str | UnsetType = UNSET


class WaitingRequest(Struct):
    device: str
    approve: Annotated[dict[str, Any], Meta(description="The command that says yes.")]


class WaitingRequests(Struct):
    requests: list[WaitingRequest]


class CodedTable(Struct):
    table: str


Admitted = Created[JoinAnswer] | Accepted[JoinAnswer]


@routes.get("/codes/<code>")
@operation()
def find(code: str) -> CodedTable:
    """Find the table that has these five letters. Wrong guesses are limited."""
    if (table_id := table_coded(code)) is None:
        raise Missing("unknown_code", code=code[:20])
    return CodedTable(table_id)


@routes.post("/tables/<table_id>/seats")
@operation()
def take_seat(table_id: str, wanted: NewSeat) -> Admitted:
    """Take a seat. With 202, the host must approve first."""
    table, actor = identity.visit(table_id)
    token = identity.bearer()
    if actor.role == "player" or (actor.seat is not None and not token):
        return Created(JoinAnswer(seat=actor.seat, token=token or UNSET))
    room, address = space().presence.rooms[table_id], clients.address()
    if not identity.access().may_sit_unasked(table_id, table, address):
        return _request_place(table_id, JoinRequest(wanted.seat, wanted.name, wanted.colour))
    if wanted.seat is None:
        require_room(RULEBOOKS[table.game], table)
    elif not any(seat.number == wanted.seat and not seat.device for seat in table.roster.seats):
        return _request_place(table_id, JoinRequest(wanted.seat))
    room.seats_taken[address] += 1
    who, given = identity.device_to_admit()
    try:
        space().tables.submit(table_id, who, with_new_id(wanted.command))
    except Refusal as refusal:
        # The same form, sent twice at once, has its seat from the first time.
        if refusal.code != "already_seated":
            raise
    return Created(JoinAnswer(seat=who.at(space().tables.now(table_id)).seat, **given))


@routes.post("/tables/<table_id>/requests")
@operation()
def ask(table_id: str, wanted: JoinRequest) -> Admitted:
    """Ask the host for a place. The host's own request is granted at once, with 201."""
    return _request_place(table_id, wanted)


@routes.get("/tables/<table_id>/requests")
@operation(require_host)
def waiting(table_id: str) -> WaitingRequests:
    """List the requests that are waiting. For the host."""
    requests = space().presence.rooms[table_id].requests.items()
    return WaitingRequests([WaitingRequest(d, r.approval(d)) for d, r in requests])


@routes.delete("/tables/<table_id>/requests/<device>")
@operation()
def turn_away(table_id: str, device: str) -> None:
    """Drop a request. For the host, or the device that made it."""
    if identity.caller().device != device:
        identity.access().require_host(table_id)
    identity.visit(table_id)
    space().presence.rooms[table_id].requests.pop(device, None)
    space().presence.notify(table_id)


def _request_place(table_id: str, request: JoinRequest) -> Admitted:
    identity.visit(table_id)
    asker, client = identity.caller(), clients.client()
    check_request(space(), asker, client, table_id, request)  # Before a device is stored for them.
    who, given = identity.device_to_admit()
    device = str(who.device)
    if not make_request(space(), asker, client, table_id, request, device):
        return Accepted(JoinAnswer(device, token=given.get("token", UNSET)))
    return Created(JoinAnswer(device, who.at(space().tables.now(table_id)).seat, **given))
