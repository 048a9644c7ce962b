"""A worker's jobs: the audit of a table's stored lines, for anyone who has the table's link."""

from datetime import tzinfo
from typing import Any, NamedTuple

from tablee_events.record import read_chain
from tablee_printables.report import AuditReport
from tablee_projections.answers import without_answers
from tablee_projections.table import Table
from tablee_server.records.audit.checks import Audit, examine
from tablee_server.records.audit.report import findings_json, report


class Stored(NamedTuple):
    """A table's lines, and what its reader is to see of them."""

    lines: tuple[bytes, ...]
    #: Each reference to a pupil, with their name.
    names: tuple[tuple[str, str], ...] = ()
    masked: bool = False

    def audit(self) -> Audit:
        return examine(read_chain(self.lines), public=True, show=self._show)

    def _show(self, table: Table[Any]) -> Table[Any]:
        return (without_answers(table) if self.masked else table).with_names(dict(self.names))


def stored_report(stored: Stored, language: str, zone: tzinfo | None) -> AuditReport:
    return report(stored.audit(), language, zone)


def stored_findings(stored: Stored, language: str) -> bytes:
    return findings_json(stored.audit(), language)
