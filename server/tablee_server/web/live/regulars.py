"""What a lobby and a result show of the regulars."""

from typing import Any

from msgspec import Struct

from tablee_projections.regulars.circle import Form
from tablee_projections.regulars.lobby import Suggestions, suggestions
from tablee_projections.regulars.results import people_at
from tablee_projections.roster import Seat
from tablee_projections.table import Table
from tablee_server.app.access import Access
from tablee_server.app.regulars import Regulars
from tablee_server.registry import RULEBOOKS


class TallyLine(Struct, frozen=True):
    seat: int
    form: Form


def tally(
    regulars: Regulars, access: Access, table_id: str, table: Table[Any]
) -> tuple[TallyLine, ...]:
    """How those at a table have done at its game or title, the most wins first."""
    circle = access.circle_at(table_id, table)
    contest = regulars.contest(table.game, table.title)
    lines = [
        TallyLine(seat.number, circle.form(player, contest))
        for player, seat in _seated(regulars, table_id, table).items()
        if access.may_see_tally_of(table_id, table, seat)
        or circle.has_played_on(player, seat.device)
    ]
    ranked = sorted(lines, key=lambda line: (-line.form.wins, not line.form.games, line.form.games))
    return tuple(ranked) if any(line.form.games for line in lines) else ()


def suggested(regulars: Regulars, access: Access, table_id: str, table: Table[Any]) -> Suggestions:
    circle, device, roster = access.circle(), access.caller.device, table.roster
    places = RULEBOOKS[table.game].players[-1] - len(roster.seats)
    unseated = device if roster.seat_on(device) is None else None
    return suggestions(circle, table.game, _seated(regulars, table_id, table), places, unseated)


def _seated(regulars: Regulars, table_id: str, table: Table[Any]) -> dict[str, Seat]:
    decisions = regulars.decisions
    return {
        decisions.player(decisions.name_at(table_id, seat.number, name)): seat
        for name, seat in people_at(table.roster).items()
    }
