"""The voice that words a given table for a given reader."""

from typing import Any

from tablee_projections.table import Table
from tablee_templates.voice import Voice


def voice_for(language: str, table: Table[Any] | None = None) -> Voice:
    if table is None:
        return Voice(language)
    ledger = table.ledger
    if ledger is None:
        return Voice(language, table.roster.labels())
    return Voice(language, table.roster.labels(), ledger.currency.kind, ledger.currency.name)
