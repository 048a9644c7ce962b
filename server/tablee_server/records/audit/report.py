"""An audit for one reader: as a report, or as JSON."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import tzinfo

import msgspec
from msgspec import Struct

from tablee_events.event import Started
from tablee_printables.report import AuditReport, EventLink, Item, Section, Spelt
from tablee_projections.findings import Finding
from tablee_projections.fingerprints import fingerprints
from tablee_projections.moves import Move
from tablee_projections.phrase import Phrase
from tablee_server.records.audit.checks import Audit
from tablee_server.records.audit.verdict import HEADINGS, checks, heading_of, verdict
from tablee_server.views.translators import translator_for
from tablee_templates.messages import messages
from tablee_templates.spelling import spelt
from tablee_templates.translator import Translator


class WordedFinding(Struct):
    kind: str
    seats: tuple[int, ...]
    versions: tuple[int, ...]
    banker_gained: bool
    text: str


class Findings(Struct):
    findings: list[WordedFinding]


def report(audit: Audit, language: str, zone: tzinfo | None = None) -> AuditReport:
    say, game = translator_for(language, audit.table, zone), audit.table.game
    vouched = audit.table.status == "finished" and audit.whole
    return AuditReport(
        language=language,
        game=game,
        title=audit.table.title or say(f"{game}.title" if game else "audit.unknown_game"),
        about=tuple(_about(audit, say)),
        verdict=verdict(audit, say),
        checks=tuple(checks(audit, say)),
        sections=tuple(_sections(audit, say)),
        fingerprints=spelt_fingerprints(audit.moves, say) if vouched else (),
    )


def findings_json(audit: Audit, language: str) -> bytes:
    say = translator_for(language, audit.table)
    findings = [
        WordedFinding(one.kind, one.seats, one.versions, one.banker_gained, _text(one.phrases, say))
        for one in audit.findings
    ]
    return msgspec.json.format(msgspec.json.encode(Findings(findings)), indent=0)


def spelt_fingerprints(moves: Sequence[Move], say: Translator) -> tuple[Spelt, ...]:
    return tuple(
        Spelt(spelt(one.hash), one.hash, say("audit.as_of", day=say.day(one.time), at=one.version))
        for one in fingerprints(moves)
    )


def _about(audit: Audit, say: Translator) -> Iterator[str]:
    table = audit.table
    if table.title:
        yield say(f"{table.game}.title")
    if audit.moves:
        starts = (move for move in audit.moves if isinstance(move.events[0], Started))
        yield say.day(next(starts, audit.moves[0]).time)
    if table.roster.seats:
        yield say.listed(map(say.seat, table.roster.numbers))
    if table.abandoned and audit.whole:
        yield say("game.ended_abandoned")
    elif table.winners and audit.whole:
        yield say("game.ended", winners=table.winners, count=len(table.winners))


def _sections(audit: Audit, say: Translator) -> Iterator[Section]:
    any_gain = any(finding.banker_gained for finding in audit.findings)
    for name, tone in HEADINGS.items():
        items = tuple(_item(audit, f, say) for f in audit.findings if heading_of(f) == name)
        if items:
            variant = "_other" if name == "interventions" and any_gain else ""
            yield Section(name, say(f"audit.heading.{name}{variant}"), tone, items)


def _item(audit: Audit, finding: Finding, say: Translator) -> Item:
    versions = finding.versions
    if finding.kind == "unrefereed":
        versions = tuple(sorted({versions[0], versions[-1]}))
    key = f"audit.kind.{finding.kind}"
    title = say(key if key in messages(say.language) else "audit.kind.other")
    moments = tuple(_moment(audit.moves, version, say) for version in versions)
    asides = [p for p in finding.phrases if p.key.startswith("audit.aside.")]
    gains = [p for p in finding.phrases if p.key.startswith("audit.gain.")]
    story = [p for p in finding.phrases if p not in asides + gains]
    paragraphs = [[phrase] for phrase in story] if heading_of(finding) == "game" else [story]
    lines = tuple(_text(phrases, say) for phrases in paragraphs)
    return Item(finding.kind, title, lines, _text(asides, say), _text(gains, say), moments)


def _moment(moves: Sequence[Move], version: int, say: Translator) -> EventLink:
    if not moves or version > moves[-1].end:
        return EventLink(version, say("audit.event", at=version))
    move = moves[bisect_right(moves, version, key=lambda move: move.version) - 1]
    return EventLink(version, say("audit.event_at", at=version, hour=say.hour(move.time)))


def _text(phrases: Sequence[Phrase], say: Translator) -> str:
    return " ".join(_sentence(phrase, say) for phrase in phrases)


def _sentence(phrase: Phrase, say: Translator) -> str:
    """A value may be a phrase itself, such as the clause that says what is wrong."""
    clauses = {k: _sentence(v, say) for k, v in phrase.values.items() if isinstance(v, Phrase)}
    try:
        return say(phrase.key, **phrase.values | clauses)
    except (LookupError, TypeError, ValueError):
        return say("audit.unspeakable")  # A forged event may name what has no name.
