"""All the checks of one record, in no language yet."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from tablee_events.chain import Entry
from tablee_events.record import BadRecord
from tablee_projections.findings import Finding
from tablee_projections.interventions import interventions
from tablee_projections.moves import Move, with_hindsight
from tablee_projections.phrase import Phrase
from tablee_projections.table import Table
from tablee_server.errors import Refusal
from tablee_server.records.audit.legality import referee_again
from tablee_server.records.verify import sound_steps
from tablee_server.registry import RULEBOOKS

T = TypeVar("T")


class Audit(NamedTuple):
    #: The table and its moves, for as far as the record is sound.
    table: Table[Any]
    moves: list[Move]
    findings: list[Finding]
    #: How many events the chain holds together.
    chained: int
    #: Players may read it while they play, so it deduces nothing from their moves.
    discreet: bool

    @property
    def whole(self) -> bool:
        """The record could be read to its end."""
        return not any(finding.kind in ("chain", "books") for finding in self.findings)


def examine(
    record: Iterable[Entry],
    *,
    public: bool = False,
    show: Callable[[Table[Any]], Table[Any]] = lambda table: table,
) -> Audit:
    """A `public` audit is for anyone who has the table's link.

    The checks are made on the record as it is. They are told of the table that `show` gives.
    """
    entries, broken = _until_fault(record)
    complete = entries[: _start_of_last_move(entries)] if broken else entries
    steps, unbalanced = _until_fault(sound_steps(complete))
    if unbalanced and unbalanced.code == "unknown_game":  # Its events only look broken.
        raise Refusal("game_not_installed", **unbalanced.values)
    faults = (("chain", broken), ("books", unbalanced))
    findings = [_finding(kind, fault) for kind, fault in faults if fault]
    if not steps:
        return Audit(Table(), [], findings, len(entries), discreet=False)

    table = show(steps[-1].after)
    rulebook, moves = RULEBOOKS[table.game], with_hindsight(entries[: table.version])
    discreet = public and table.status != "finished"
    findings += _guarded(referee_again(rulebook, steps, discreet=discreet), moves[-1])
    findings += _guarded(interventions(steps, moves, table.state), moves[-1])
    if not discreet:
        findings += _guarded(_own_findings(table.game, moves), moves[-1])
    findings.sort(key=lambda finding: finding.versions)
    return Audit(table, moves, findings, len(entries), discreet)


def _until_fault(items: Iterable[T]) -> tuple[list[T], BadRecord | None]:
    sound: list[T] = []
    try:
        sound.extend(items)
    except BadRecord as fault:
        return sound, fault
    return sound, None


def _start_of_last_move(entries: list[Entry]) -> int:
    """A break may fall within a move, and half a move would look like an illegal one."""
    return next((entry.version - 1 for entry in reversed(entries) if entry.cause), 0)


def _finding(kind: str, fault: BadRecord) -> Finding:
    values = {"at": fault.version, "problem": Phrase(f"record.{fault.code}", fault.values)}
    if not fault.version:
        return Finding(kind, (), (), (Phrase("audit.at_header", values),))
    return Finding(kind, (), (fault.version,), (Phrase("audit.at_event", values),))


def _own_findings(game: str, moves: list[Move]) -> Iterator[Finding]:
    yield from RULEBOOKS[game].findings(moves)


def _guarded(findings: Iterator[Finding], last: Move) -> Iterator[Finding]:
    """A forged event may fold and yet mean nothing, such as a card that is not in the edition."""
    try:
        yield from findings
    except Exception:
        yield Finding("rules", (), (last.version,), (Phrase("audit.rules.unfinished"),))
