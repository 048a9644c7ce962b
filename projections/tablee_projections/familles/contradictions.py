"""The moves of a full log that no honest deal can explain (ruling 12)."""

from collections.abc import Iterator, Sequence
from typing import Final, cast

from tablee_events.event import Started, TableEvent
from tablee_events.familles.events import CountsCorrected, FamilyCorrected
from tablee_projections.familles.claims import Claim, Testimony
from tablee_projections.familles.deals import impossible
from tablee_projections.familles.state import Familles
from tablee_projections.findings import Finding
from tablee_projections.moves import Move
from tablee_projections.phrase import Phrase
from tablee_projections.state import begin

#: For each player, for the facts, and for the table as a whole. More would tell nobody anything.
MOST_FINDINGS: Final = 8


def contradictions(moves: Sequence[Move]) -> list[Finding]:
    stretches = list(_stretches(moves))
    found = (_examine(one, corrected=one is not stretches[-1]) for one in stretches)
    return sorted((one for some in found for one in some), key=lambda one: one.versions[::-1])


def _stretches(moves: Sequence[Move]) -> Iterator[Testimony]:
    """A correction admits that something went unrecorded, so no reasoning reaches across one."""
    events = (
        (move.version, event)
        for move in moves
        if move.stands
        for event in move.events
        if not isinstance(event, TableEvent)
    )
    _, started = next(events, (0, None))
    if not isinstance(started, Started) or not (state := cast(Familles, begin(started))).logs_all:
        return
    testimony = Testimony(state)
    for version, event in events:
        state = state.after(event)
        if isinstance(event, CountsCorrected | FamilyCorrected):
            yield testimony
            testimony = Testimony(state)
        else:
            testimony.hear(version, event, state)
    yield testimony


def _examine(testimony: Testimony, *, corrected: bool) -> Iterator[Finding]:
    """Each proof's statements are then set aside, so that the next shows another fault."""
    inquiry = _Inquiry(testimony)
    if not inquiry.refutes(testimony.claims):
        return
    facts = [claim for claim in testimony.claims if claim.speaker is None]
    slips = list(inquiry.proofs([], facts))
    yield from (_finding("facts", proof) for proof in slips)
    if len(slips) == MOST_FINDINGS:
        return
    # Where the log itself is in doubt, nobody is named on the strength of it.
    doubted = corrected or bool(slips)
    standing: list[Claim] = []
    for seat in sorted({claim.speaker for claim in testimony.claims if claim.speaker is not None}):
        said = [claim for claim in testimony.claims if claim.speaker == seat]
        lies = list(inquiry.proofs(facts, said))
        for proof in lies:
            yield _finding("doubted", proof) if doubted else _finding("named", proof, seat)
        standing += said if len(lies) < MOST_FINDINGS else []
    for proof in inquiry.proofs(facts, standing):
        yield _finding("doubted" if doubted else "several", proof)


class _Inquiry:
    def __init__(self, testimony: Testimony) -> None:
        self._slots = testimony.slots

    def refutes(self, claims: Sequence[Claim]) -> bool:
        return impossible(self._slots, (one for claim in claims for one in claim.conditions))

    def proofs(self, facts: list[Claim], suspects: list[Claim]) -> Iterator[list[Claim]]:
        """Sets of claims that cannot all hold. Those of `suspects` used are taken out of it."""
        for _ in range(MOST_FINDINGS):
            if not self.refutes(facts + suspects):
                return
            blamed = self._needed(facts, suspects)
            if not blamed:
                return
            suspects[:] = [claim for claim in suspects if claim not in blamed]
            yield blamed + self._needed(blamed, facts)

    def _needed(self, granted: list[Claim], claims: list[Claim]) -> list[Claim]:
        """Some of `claims` that are refuted along with `granted`, none to spare (QuickXplain)."""
        if not claims or self.refutes(granted):
            return []
        if len(claims) == 1:
            return claims[:]
        early, late = claims[: len(claims) // 2], claims[len(claims) // 2 :]
        of_late = self._needed(granted + early, late)
        return self._needed(granted + of_late, early) + of_late


def _finding(verdict: str, proof: list[Claim], *seats: int) -> Finding:
    cited = sorted(
        (one for claim in proof for one in (*claim.given, claim)), key=lambda one: one.version
    )
    told: list[tuple[int, Phrase]] = []
    for claim in cited:
        if (claim.version, claim.phrase) not in told:
            told.append((claim.version, claim.phrase))
    phrases = (Phrase(f"familles.verdict.{verdict}", {"seats": seats}), *(one for _, one in told))
    versions = tuple(dict.fromkeys(claim.version for claim in cited))
    return Finding("contradiction", seats, versions, (*phrases, Phrase("familles.verdict.caveat")))
