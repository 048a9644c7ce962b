"""The translator that words a given table for a given reader."""

from datetime import tzinfo
from typing import Any

from tablee_events.money import Currency
from tablee_projections.table import Table
from tablee_templates.translator import Translator


def translator_for(
    language: str, table: Table[Any] | None = None, zone: tzinfo | None = None
) -> Translator:
    if table is None:
        return Translator(language, zone=zone)
    currency = table.ledger.currency if table.ledger else Currency("plain")
    return Translator(
        language, table.roster.labels_with_former(), currency.kind, currency.name, zone
    )
