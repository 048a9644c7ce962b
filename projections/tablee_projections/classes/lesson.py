"""What a class needs to know of a game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic

from tablee_events.event import Event
from tablee_projections.classes.tallies import Answer, Question, Tally
from tablee_projections.table import G


@dataclass(frozen=True, kw_only=True)
class Lesson(Generic[G]):
    """The game also brings `print/tally.html`, and its messages under `GAME.class`."""

    #: Given the last state, an event and the seats then present, those known to have played.
    participants: Callable[[G, Event, set[int]], Iterable[int]]
    #: The options that a class starts with, where they are not the game's usual ones.
    options: Mapping[str, Any] = field(default_factory=dict)
    #: The options that name things of one edition, and go when another is chosen.
    edition_options: tuple[str, ...] = ()
    #: What the projector ranks the seats by, and the kind of currency if those are sums.
    scores: Callable[[G], Mapping[int, int]] = lambda state: state.scores
    currency: str = ""
    round: Callable[[G], int] = lambda state: 0
    is_last_round: Callable[[G], bool] = lambda state: False
    #: An edition's questions, in a game that asks some.
    questions: Callable[[Any], Iterable[Question]] | None = None
    #: The answer that an event records, with the seat's number for the pupil's.
    answer_in: Callable[[G, Event], Answer | None] = lambda state, event: None
    #: Where scores count families laid and so name the winner, the most that one game has.
    most_families: int = 0
    #: Whether a sheet of format 1, which names no game, is of this one.
    owns_old_sheet: Callable[[Tally], bool] = lambda tally: False


#: By the game's name.
Lessons = Mapping[str, Lesson[Any]]
