"""What a game's rules quote: a table's options and figures, and nothing that is secret."""

from typing import Any

from tablee_projections.classes.places import place_of
from tablee_projections.table import Table
from tablee_server.app.space import Space
from tablee_server.engine.command import Rulebook
from tablee_server.engine.fields import decode
from tablee_server.engine.opening import settled
from tablee_templates.rules import Facts


def facts_of(rulebook: Rulebook[Any], options: dict[str, Any], players: int) -> Facts:
    """With too few players, they are those of the smallest table."""
    players = rulebook.nearest_count(players)
    figures = rulebook.facts(decode(rulebook.options, options), rulebook.edition(), players)
    return settled(rulebook, options) | {"players": players} | figures


def facts_at(space: Space, table_id: str, table: Table[Any]) -> Facts:
    place, players = place_of(table_id), len(table.roster.seats)
    # A class's pupils take their seats only at the start.
    if place and not table.play and (classroom := space.class_store.find(place.class_id)):
        players = sum(not absent for absent in classroom.register(place.number).values())
    return facts_of(space.table_editions.rulebook(table_id, table), table.options, players)
