"""Whether a record's events add up. This never asks the rules."""

from collections.abc import Iterable
from typing import Any

from tablee_events.chain import Entry
from tablee_events.event import Event
from tablee_events.money import Paid
from tablee_events.record import BadRecord
from tablee_events.table import Opened
from tablee_projections.table import Table


def balanced(entries: Iterable[Entry]) -> Table[Any]:
    """Fold a record, raising `BadRecord` at the first event that the books cannot hold."""
    settled: Table[Any] = Table()
    current = settled
    run: list[Entry] = []
    for entry in entries:
        if isinstance(entry.event, Opened) != (entry.version == 1) or not (run or entry.cause):
            raise BadRecord(entry.version, "a table is opened once, by its first command")
        if entry.cause:
            current = settled = settled.replaying(run)
            run = []
        run.append(entry)
        try:
            current = current.after(entry.event)
        except (LookupError, TypeError, ValueError) as error:
            raise BadRecord(entry.version, f"cannot be applied ({error!r})") from error
        if fault := _fault(current, entry.event):
            raise BadRecord(entry.version, fault)
    return settled.replaying(run)


def _fault(table: Table[Any], event: Event) -> str | None:
    if isinstance(event, Paid) and event.amount <= 0:
        return f"a payment of {event.amount}"
    ledger = table.ledger
    if ledger and ledger.overdrawn:
        return f"it leaves {ledger.overdrawn[0]} below zero"
    return None
