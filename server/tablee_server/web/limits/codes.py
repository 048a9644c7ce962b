"""From five letters to a table, under a limit on guesses."""

from datetime import UTC, datetime, timedelta
from typing import Final

from tablee_projections.classes.places import place_of
from tablee_server.web import identity
from tablee_server.web.context import server
from tablee_server.web.limits import clients

#: After a game's last move. Among thousands of old codes, a guess would soon find one.
CODE_OUTLIVES_GAME: Final = timedelta(days=1)
CODE_WAITS_FOR_GAME: Final = timedelta(days=7)


def table_coded(typed: str) -> str | None:
    guest = identity.access().is_limited
    if guest:
        server().guesses.require(clients.client())
    table_id = server().table_coded(typed)
    if table_id and not _code_has_lapsed(table_id):
        return table_id
    if guest:
        server().guesses.spend(clients.client())
    return None


def _code_has_lapsed(table_id: str) -> bool:
    """A class's codes last, and show a stranger no name. To open a table revives its code."""
    if place_of(table_id):
        return False
    within = server().at(table_id)
    table = within.tables.now(table_id)
    idle = datetime.now(UTC) - table.moves[-1].time
    if table.status == "finished":
        return idle > CODE_OUTLIVES_GAME
    return idle > CODE_WAITS_FOR_GAME and not within.presence.devices_online(table_id)
