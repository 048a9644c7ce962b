"""Whether a record can be read here: its chain, its books and its game. No rule is asked."""

from collections.abc import Iterable, Iterator
from itertools import tee
from typing import Any

from tablee_events.chain import Entry
from tablee_events.record import BadRecord
from tablee_projections.books import Step, balanced
from tablee_projections.table import Table
from tablee_server.registry import RULEBOOKS
from tablee_templates.translator import Translator


def sound_steps(entries: Iterable[Entry]) -> Iterator[Step]:
    """Chain and books are checked in step, so that the earlier fault is the one raised."""
    for step in balanced(entries):
        table = step.after
        if table.game not in RULEBOOKS:
            raise BadRecord(1, "unknown_game", name=table.game[:40])
        if table.play and not isinstance(table.state, RULEBOOKS[table.game].state):
            raise BadRecord(step.move.version, "inapplicable")
        yield step


def sound_entries(entries: Iterable[Entry]) -> list[Entry]:
    checked, kept = tee(entries)
    sound_table(checked)
    return list(kept)


def sound_table(entries: Iterable[Entry]) -> Table[Any]:
    table: Table[Any] = Table()
    for step in sound_steps(entries):
        table = step.after
    return table


def fault_in_words(fault: BadRecord, say: Translator) -> str:
    """A clause, to follow the place of the fault."""
    return say(f"record.{fault.code}", **fault.values)
