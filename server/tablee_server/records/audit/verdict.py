"""The verdict in plain words, and the checks that it rests on."""

from collections import Counter
from collections.abc import Iterator
from typing import Final

from tablee_events.money import Paid
from tablee_printables.report import Statement, Tone
from tablee_projections.findings import Finding
from tablee_projections.interventions import KINDS
from tablee_server.records.audit.checks import Audit
from tablee_server.registry import RULEBOOKS
from tablee_templates.translator import Translator

#: The kinds of finding that Tablée itself cannot have written, gravest first.
FAULTS: Final = ("chain", "books", "rules")
#: Each heading of a report, gravest first.
HEADINGS: Final[dict[str, Tone]] = {
    "faults": "bad",
    "game": "doubt",
    "gains": "doubt",
    "unrefereed": "doubt",
    "interventions": "good",
}


def heading_of(finding: Finding) -> str:
    if finding.kind in FAULTS:
        return "faults"
    if finding.kind in KINDS.values():
        return "gains" if finding.banker_gained else "interventions"
    return "unrefereed" if finding.kind == "unrefereed" else "game"


def verdict(audit: Audit, say: Translator) -> Statement:
    headings = Counter(map(heading_of, audit.findings))
    kinds = Counter(finding.kind for finding in audit.findings)
    gravest = next((name for name in HEADINGS if name in headings), None)
    about = next((kind for kind in (*FAULTS, "contradiction") if kind in kinds), gravest or "clean")
    count = kinds[about] or headings[about]
    key = f"sound.{_seen(audit)}" if about in ("clean", "interventions") else f"{about}_text"
    sentences = [say(f"audit.verdict.{key}", count=count)]
    if about not in ("chain", "books"):
        sentences += _reservations(audit, kinds, say)
    tone = HEADINGS[gravest] if gravest else "good"
    return Statement(tone, say(f"audit.verdict.{about}", count=count), " ".join(sentences))


def _seen(audit: Audit) -> str:
    table = audit.table
    return RULEBOOKS[table.game].sees(table.options) if table.game else "moves"


def _reservations(audit: Audit, kinds: Counter[str], say: Translator) -> Iterator[str]:
    met = [say(f"audit.count.{kind}", count=kinds[kind]) for kind in KINDS.values() if kinds[kind]]
    yield say("audit.met", all=say.listed(met)) if met else say("audit.met_none")
    if audit.table.status != "finished":
        yield say("audit.discreet" if audit.discreet else "audit.under_way")


def checks(audit: Audit, say: Translator) -> Iterator[Statement]:
    kinds = Counter(finding.kind for finding in audit.findings)
    payments = sum(isinstance(event, Paid) for move in audit.moves for event in move.events)
    skipped = sum(len(found.versions) for found in audit.findings if found.kind == "unrefereed")
    counts = {"chain": audit.chained, "books": payments, "rules": len(audit.moves) - skipped}
    stopped = False
    for check in FAULTS:
        tone: Tone = "good"
        outcome = f"{check}_moneyless" if check == "books" and not audit.table.ledger else check
        if kinds[check]:
            tone, outcome = "bad", f"{check}_failed"
        elif stopped:
            tone, outcome = "doubt", "stopped" if audit.moves else "not_begun"
        elif check == "rules" and skipped:
            tone, outcome = "doubt", "rules_partly"
        elif check == "rules" and _seen(audit) == "payments":
            outcome = "rules_bank"
        stopped = stopped or tone == "bad"
        values = {"count": kinds[check] or counts[check], "skipped": skipped}
        text = say(f"audit.outcome.{outcome}", at=audit.table.version, **values)
        name = "rights" if check == "rules" and _seen(audit) == "payments" else check
        yield Statement(tone, say(f"audit.check.{name}"), text)
