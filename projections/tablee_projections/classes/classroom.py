"""What is kept of a class from one lesson to the next. Its games are in their tables' events."""

from functools import cached_property
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from tablee_projections.classes.tallies import Group, Tally
from tablee_projections.roster import as_read, told_apart


class Pupil(Struct, frozen=True):
    #: Never reused.
    number: int
    #: The whole name, when the list did not show which part is which.
    given: str
    family: str = ""
    table: int = 1
    absent: bool = False

    @property
    def name(self) -> str:
        return f"{self.given} {self.family}".strip()


class Classroom(Struct, frozen=True, dict=True):
    id: str
    name: str
    #: What its next games are played with. With no edition, it is ours.
    game: str
    options: dict[str, Any] = {}
    edition: str | None = None
    pupils: tuple[Pupil, ...] = ()
    next_pupil: int = 0
    #: The id of the present game at each place, in order.
    tables: tuple[str, ...] = ()
    #: Every table that it ever had, with the pupil on each seat.
    lineups: dict[str, dict[int, int]] = {}
    #: None is ever taken out, so that each keeps its number.
    tallies: tuple[Tally, ...] = ()
    #: Some that sat at its tables before, the oldest first.
    groups: tuple[Group, ...] = ()
    #: The address that the teacher picked for the QR codes.
    address: str | None = None
    #: Goes up with each save.
    revision: int = 0
    #: The id of the last command that format 1 accepted. Later ones have receipts of their own.
    receipt: str | None = None

    @property
    def numbers(self) -> range:
        return range(1, len(self.tables) + 1)

    @property
    def sheets(self) -> dict[int, Tally]:
        return dict(enumerate(self.tallies, 1))

    def table_id(self, number: int) -> str:
        return self.tables[number - 1]

    def at(self, number: int) -> list[Pupil]:
        return [pupil for pupil in self.pupils if pupil.table == number]

    def register(self, number: int) -> dict[str, bool]:
        """The label of each pupil at a table, and whether they are absent."""
        return {self._labels[pupil.number]: pupil.absent for pupil in self.at(number)}

    def names(self) -> dict[int, str]:
        return told_apart({pupil.number: pupil.name for pupil in self.pupils})

    def labels(self) -> dict[int, str]:
        """What tables call each pupil: a given name, with as much more as tells namesakes apart."""
        return dict(self._labels)

    @cached_property
    def _labels(self) -> dict[int, str]:
        return told_apart({pupil.number: self._label(pupil) for pupil in self.pupils})

    def _label(self, pupil: Pupil) -> str:
        rivals = [
            as_read(other.family)
            for other in self.pupils
            if as_read(other.given) == as_read(pupil.given)
            and as_read(other.family) != as_read(pupil.family)
        ]
        if not rivals:
            return pupil.given
        for length in range(1, len(pupil.family) - 1):
            start = pupil.family[:length]
            if not any(rival.startswith(as_read(start)) for rival in rivals):
                return f"{pupil.given} {start}."
        return pupil.name

    def changing(self, number: int, /, **changes: Any) -> Self:
        pupils = (replace(p, **changes) if p.number == number else p for p in self.pupils)
        return replace(self, pupils=tuple(pupils))
