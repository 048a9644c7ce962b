"""What an audit says of a game of WAMA: secret objectives that were changed, or claimed twice."""

from collections.abc import Iterator, Sequence

from tablee_events.table import Corrected
from tablee_events.wama.events import SecretTold, TreeEntered
from tablee_projections.findings import Finding
from tablee_projections.moves import Move
from tablee_projections.phrase import Phrase


def findings(moves: Sequence[Move]) -> Iterator[Finding]:
    #: By seat, the card told last and the version that told it.
    told: dict[int, tuple[int | None, int]] = {}
    for move in (move for move in moves if move.stands):
        for event in (event for event in move.events if isinstance(event, SecretTold)):
            seat = event.seat
            before, version = told.get(seat, (event.card, move.version))
            corrects = any(isinstance(other, Corrected | TreeEntered) for other in move.events)
            if before != event.card and not corrects:
                phrase = Phrase("wama.finding.changed", {"seat": seat})
                yield Finding("secret_changed", (seat,), (version, move.version), (phrase,))
            told[seat] = event.card, move.version
    for card in sorted({card for card, _ in told.values() if card is not None}):
        seats = tuple(sorted(seat for seat in told if told[seat][0] == card))
        if len(seats) > 1:
            # One of them is wrong, but nothing proves which.
            phrase = Phrase("wama.finding.shared", {"seats": seats, "number": card})
            yield Finding("contradiction", (), tuple(sorted(told[s][1] for s in seats)), (phrase,))
