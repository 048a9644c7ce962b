"""From a command to sealed entries and the state after them, with nothing stored yet."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from tablee_events.chain import Actor, Entry, seal
from tablee_projections.table import G, Table
from tablee_server.rules.chance import Chance
from tablee_server.rules.command import Rulebook
from tablee_server.rules.referee import decide


def judge(
    rulebook: Rulebook[G],
    table: Table[G],
    actor: Actor,
    body: dict[str, Any],
    below: Callable[[int], int],
    now: datetime,
) -> tuple[list[Entry], Table[G]]:
    events, cause = decide(rulebook, table, actor, body, Chance(below), now)
    entries = list(seal(events, cause, now, after=table.version, previous=table.hash))
    return entries, table.replaying(entries)
