"""An audit's report as a PDF."""

from tablee_printables.press.markup import Renderer
from tablee_printables.press.options import Options
from tablee_printables.press.pdf import write_document
from tablee_printables.report import AuditReport


def print_report(report: AuditReport, replay: str | None = None) -> bytes:
    """With the address of the game's `replay`, each finding links to its moment."""
    renderer = Renderer("audit", Options(language=report.language))
    return write_document(renderer, "audit/report.html", report=report, replay=replay)
