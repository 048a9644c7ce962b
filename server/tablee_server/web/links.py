"""Links for another device to follow, at an address that it can reach."""

from tablee_server.web.context import server
from tablee_server.web.identity import space
from tablee_server.web.origins import origin


def address_for(table_id: str) -> str:
    return space().presence.address_for(table_id, origin())


def owner_link(key: str) -> str:
    return f"{server().addresses.best(origin())}/?key={key}"


def join_url(table_id: str) -> str:
    return f"{address_for(table_id)}/t/{table_id}"
