"""Moves told as sentences."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from msgspec import Struct

from tablee_events.chain import Role
from tablee_events.event import Event, Started, TableEvent
from tablee_events.money import Paid, seat_of
from tablee_events.table import (
    BankerAppointed,
    Corrected,
    DeviceAssigned,
    Ended,
    Entered,
    Paused,
    Redone,
    Resumed,
    Retired,
    SeatMarked,
    SeatMoved,
    SeatRemoved,
    SeatRestyled,
    SeatTaken,
    SecretSeen,
    Undone,
)
from tablee_projections.ledger import gathered
from tablee_projections.moves import Move
from tablee_projections.phrase import Phrase, plainly
from tablee_projections.roster import is_reference
from tablee_projections.state import GameState


class HistoryLine(Struct, frozen=True):
    version: int
    time: datetime
    #: Who entered it: their role, and their own seat if they hold one.
    role: Role
    by: int | None
    phrases: tuple[Phrase, ...]
    undone: bool
    #: For an undo, what it took back.
    takes_back: tuple[Phrase, ...]
    #: The seats that it concerns, like one whose request it refuses, with what each gained or lost.
    gains: dict[int, int]

    @property
    def own(self) -> bool:
        """A player entered it for their own seat and no money moved, so nobody will ask who did."""
        return self.gains == {self.by: 0} and not self.takes_back

    @property
    def story(self) -> tuple[Phrase, ...]:
        """All that there is to say: an undo names what it took back, then what followed."""
        return (*self.phrases[:1], *self.takes_back, *self.phrases[1:])


def tell(
    move: Move, state: GameState | None, among: Sequence[Move] = (), old_name: str | None = None
) -> HistoryLine:
    """Tell a move. What an undo took back is looked for `among` the moves around it.

    `old_name` is the name that it replaced, if it renames a seat.
    """
    taken = [other for other in among if other.undone_by == move.version] if move.undo else []
    phrases = _phrases(move, state, old_name)
    askers = (phrase.values.get("asker") for phrase in phrases)
    return HistoryLine(
        version=move.version,
        time=move.time,
        role=move.cause.actor.role,
        by=move.cause.actor.seat,
        phrases=phrases,
        undone=move.undone_by is not None,
        takes_back=tuple(phrase for other in taken for phrase in _phrases(other, state)),
        gains={seat: 0 for seat in askers if seat is not None} | _gains(move, taken),
    )


def latest(
    moves: Sequence[Move], state: GameState | None, old_names: Mapping[int, str], count: int
) -> tuple[HistoryLine, ...]:
    """The last moves that have something to tell, latest first."""
    told: list[HistoryLine] = []
    for move in reversed(moves):
        if len(told) == count:
            break
        if (one := tell(move, state, moves, old_names.get(move.version))).phrases:
            told.append(one)
    return tuple(told)


def _gains(made: Move, taken_back: Sequence[Move]) -> dict[int, int]:
    gains: dict[int, int] = {}
    for move in (made, *taken_back):
        if move.cause.seat is not None:
            gains.setdefault(move.cause.seat, 0)
        for paid in move.events:
            if isinstance(paid, Paid):
                amount = paid.amount if move is made else -paid.amount
                for account, gain in ((paid.source, -amount), (paid.target, amount)):
                    if (seat := seat_of(account)) is not None:
                        gains[seat] = gains.get(seat, 0) + gain
    return gains


def _phrases(
    move: Move, state: GameState | None, old_name: str | None = None
) -> tuple[Phrase, ...]:
    phrases = [phrase for event in move.events if (phrase := _phrase(event, state, old_name))]
    return tuple(gathered(phrases) if len(phrases) > 1 else phrases)


def _phrase(event: Event, state: GameState | None, old_name: str | None) -> Phrase | None:
    match event:
        case Paid() if state:  # The commonest by far, so it is not tried against all the rest.
            return state.tell(event)
        case SeatTaken(seat, name) | SeatRestyled(seat, name) if is_reference(name):
            return Phrase(f"{event.type}_by_pupil", {"seat": seat})
        case SeatRestyled(seat) if old_name and is_reference(old_name):
            return Phrase("seat.restyled_by_pupil", {"seat": seat})
        case SeatRestyled(name=name) if old_name:
            return Phrase("seat.renamed", {"old_name": old_name, "name": name})
        case SeatTaken(name=name, level=str()):
            return Phrase("seat.taken_by_computer", {"name": name})
        case SeatTaken(name=name) | SeatRestyled(name=name):
            return Phrase(event.type, {"name": name})
        case SeatRemoved() if state:
            return plainly(event)
        case SeatMoved(seat, level=str()):
            return Phrase("seat.moved_to_computer", {"seat": seat})
        case SeatMoved(seat, device):
            return Phrase("seat.moved" if device else "seat.unplugged", {"seat": seat})
        case SeatMarked(absent=absent):
            return plainly(event, "absent" if absent else "")
        case DeviceAssigned(role="shared"):
            return Phrase("device.shared")
        case BankerAppointed(seat=None):
            return plainly(event, "host")
        case SecretSeen(by=by):
            own = state.tell(event) if state else None
            return own or plainly(event, "" if by is None else "by")
        case Started():
            return Phrase("game.started")
        case Ended(winners):
            variant = event.how if event.abandoned or event.named else "" if winners else "open"
            return plainly(event, variant, count=len(winners))
        case BankerAppointed() | Paused() | Resumed() | Undone() | Redone():
            return plainly(event)
        case Entered() | Retired() | Corrected():
            return plainly(event)
        case TableEvent():
            return None
    return state.tell(event) if state else None
