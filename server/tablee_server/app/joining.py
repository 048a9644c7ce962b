"""A request for a place. The host's own is granted at once, and anyone else's waits for a host."""

from tablee_server.app.join_requests import JoinRequest
from tablee_server.app.rate_limits import Client
from tablee_server.app.space import Space
from tablee_server.app.tables import with_new_id
from tablee_server.engine.capacity import require_room
from tablee_server.errors import Refusal
from tablee_server.registry import RULEBOOKS
from tablee_server.store.credentials import Caller


def check_request(
    space: Space, asker: Caller, client: Client, table_id: str, request: JoinRequest
) -> None:
    """Refuse it, or else count it against its sender's limit."""
    table = space.tables.now(table_id)
    if table.imported:
        raise Refusal("read_only")
    space.access(asker).require_may_ask(table_id, table, request)
    if request.seat is not None and request.seat not in table.roster.numbers:
        raise Refusal("unknown_seat", number=request.seat)
    if request.name is not None:
        require_room(RULEBOOKS[table.game], table)
    if not asker.at(table).hosts:
        space.join_requests.take(client)


def make_request(
    space: Space, asker: Caller, client: Client, table_id: str, request: JoinRequest, device: str
) -> bool:
    """Says whether `device` now has its place. A host's program may ask for a new device."""
    table, presence = space.tables.now(table_id), space.presence
    presence.drop_other_requests(table_id, device)
    if request.is_answered(device, table.roster):
        return True
    if asker.at(table).hosts:
        space.tables.submit(table_id, asker, with_new_id(request.approval(device)))
        return True
    online = presence.devices_online(table_id)
    presence.rooms[table_id].add_request(device, request, client.address, online)
    presence.notify(table_id)
    return False
