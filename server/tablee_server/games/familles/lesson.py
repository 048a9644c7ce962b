"""7 familles in a class."""

from tablee_events.event import Event
from tablee_events.familles.events import Asked, Laid
from tablee_projections.classes.lesson import Lesson
from tablee_projections.familles.state import Familles
from tablee_server.games.familles.rules.setup import MOST_FAMILIES


def _participants(state: Familles, event: Event, present: set[int]) -> set[int]:
    """Where only scores are kept there are no turns, and all who see a family laid have played."""
    if isinstance(event, Laid) and not state.logs_all:
        return present | {event.seat}
    return {event.seat} if isinstance(event, Asked | Laid) else set()


LESSON: Lesson[Familles] = Lesson(
    participants=_participants,
    edition_options=("families",),
    round=lambda state: state.turns.round,
    most_families=MOST_FAMILIES,
    owns_old_sheet=lambda tally: not tally.answers,
)
