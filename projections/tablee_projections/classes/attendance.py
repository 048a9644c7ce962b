"""Who took part in a game. A seat whose pupil was absent all along did not."""

from collections.abc import Iterable
from typing import Any

from tablee_events.table import SeatMarked
from tablee_projections.classes.lesson import Lesson
from tablee_projections.moves import Move
from tablee_projections.table import Table


def no_shows(lesson: Lesson[Any], table: Table[Any], moves: Iterable[Move]) -> frozenset[int]:
    """The seats that were marked absent and never played.

    The register is often taken after the start, so being there for a while is not enough.
    """
    marked, played, present = set[int](), set[int](), set(table.roster.numbers)
    # An undo takes back play, and leaves the register as it is.
    events = (e for m in moves for e in m.events if m.stands or isinstance(e, SeatMarked))
    for event in events:
        match event:
            case SeatMarked(seat, absent=True):
                marked.add(seat)
                present.discard(seat)
            case SeatMarked(seat):
                present.add(seat)
        played.update(lesson.participants(table.state, event, present))
    return frozenset(marked - played)
