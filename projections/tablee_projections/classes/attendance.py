"""Who took part in a game. A seat whose pupil was absent all along did not."""

from collections.abc import Iterable
from typing import Any

from tablee_events.familles.events import Asked, Laid
from tablee_events.table import SeatMarked
from tablee_projections.familles.state import Familles
from tablee_projections.monovide.state import Monovide
from tablee_projections.moves import Move
from tablee_projections.table import Table


def no_shows(table: Table[Any], moves: Iterable[Move]) -> frozenset[int]:
    """The seats that were marked absent and never played.

    The register is often taken after the start, so being there for a while is not enough.
    Where only scores are kept there are no turns, and all who see a family laid have played.
    """
    state, marked, away = table.state, set[int](), set[int]()
    turnless = isinstance(state, Familles) and not state.logs_all
    played = set(state.rolled if isinstance(state, Monovide) else ())
    # An undo takes back play, and leaves the register as it is.
    events = (e for m in moves for e in m.events if m.stands or isinstance(e, SeatMarked))
    for event in events:
        match event:
            case SeatMarked(seat, absent=True):
                marked.add(seat)
                away.add(seat)
            case SeatMarked(seat):
                away.discard(seat)
            case Laid(seat) if turnless:
                played |= set(table.roster.numbers) - away | {seat}
            case Asked(seat) | Laid(seat):
                played.add(seat)
    return frozenset(marked - played)
