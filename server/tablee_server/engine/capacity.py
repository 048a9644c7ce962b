"""Whether a table can take one more player, and in which colour."""

from typing import Any, get_args

from tablee_events.table import (
    Colour,
)
from tablee_projections.table import Table
from tablee_server.engine.command import (
    Rulebook,
)
from tablee_server.errors import Refusal


def free_colours(rulebook: Rulebook[Any], table: Table[Any]) -> list[Colour]:
    """A game has a colour for each place. Who leaves keeps theirs, so a stand-in gets one more."""
    taken, count = {seat.colour for seat in table.roster.seats}, rulebook.players[-1]
    if rulebook.welcome and not _is_full(rulebook, table):
        count = max(count, len(taken) + 1)
    return [colour for colour in get_args(Colour)[:count] if colour not in taken]


def _is_full(rulebook: Rulebook[Any], table: Table[Any]) -> bool:
    playing = table.state.playing if table.state else table.roster.numbers
    return len(playing) >= rulebook.players[-1]


def require_place(rulebook: Rulebook[Any], table: Table[Any]) -> None:
    """One more may play. Those who have left the game do not count."""
    if _is_full(rulebook, table):
        raise Refusal("table_full", most=rulebook.players[-1])


def require_room(rulebook: Rulebook[Any], table: Table[Any]) -> None:
    """Someone new may take a seat, and play."""
    if table.status == "finished":
        raise Refusal("status_finished")
    if table.play and rulebook.welcome is None:
        raise Refusal("no_late_joining")
    require_place(rulebook, table)
    if not free_colours(rulebook, table):
        raise Refusal("no_seat_left", most=len(table.roster.seats))


def has_room(rulebook: Rulebook[Any], table: Table[Any]) -> bool:
    try:
        require_room(rulebook, table)
    except Refusal:
        return False
    return True
