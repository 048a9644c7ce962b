"""What a class's command is made of: a plan, tried out in full before any of it is stored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Final

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tablee_events.chain import Actor
from tablee_projections.classes.classroom import Classroom, Pupil
from tablee_projections.classes.lesson import Lesson, Lessons
from tablee_projections.classes.places import Place
from tablee_projections.classes.steps import ClassStep, Opening, Sending
from tablee_projections.roster import Roster
from tablee_projections.table import Status, Table
from tablee_server.engine.chance import Chance
from tablee_server.engine.command import UNDER_WAY, Rulebook
from tablee_server.engine.fields import Word
from tablee_server.engine.referee import decide
from tablee_server.errors import NotAmong, Refusal

_TEACHER: Final = Actor("owner")


@dataclass
class Plan:
    """A class and its tables as they would be after the steps so far."""

    classroom: Classroom
    #: By number. One that was deleted or cannot be read is left out.
    tables: dict[int, Table[Any]]
    #: Gives a game, with the edition of this id.
    rulebook_of: Callable[[str, str | None], Rulebook[Any]]
    #: Those of the games that a class can play.
    lessons: Lessons
    #: Gives the given and family names in a pasted list.
    read_names: Callable[[str], Sequence[tuple[str, str]]]
    #: Gives the number of the table that a device is asking for, if any.
    requested: Callable[[str], int | None]
    chance: Chance
    now: datetime
    steps: list[ClassStep] = field(default_factory=list)

    @property
    def rulebook(self) -> Rulebook[Any]:
        return self.rulebook_of(self.classroom.game, self.classroom.edition)

    @property
    def lesson(self) -> Lesson[Any]:
        return self.lessons[self.classroom.game]

    def require_game(self, game: str) -> None:
        if game not in self.lessons:
            raise NotAmong("field_invalid", field="game", allowed=list(self.lessons))

    def change(self, **changes: Any) -> None:
        self.classroom = replace(self.classroom, **changes)

    def where(self, *statuses: Status) -> list[int]:
        return [number for number, table in self.tables.items() if table.status in statuses]

    def require_table(self, number: int) -> None:
        if number not in self.classroom.numbers:
            raise Refusal("unknown_class_table", number=number, count=len(self.classroom.tables))

    def pupil(self, number: int) -> Pupil:
        for pupil in self.classroom.pupils:
            if pupil.number == number:
                return pupil
        raise Refusal("unknown_pupil")

    def seats(self) -> dict[int, tuple[int, int]]:
        """The table and the seat of each pupil who is in a game under way."""
        return {
            pupil: (number, seat)
            for number in self.where(*UNDER_WAY)
            for seat, pupil in self.classroom.lineups[self.classroom.table_id(number)].items()
        }

    def send(self, number: int, command: str, /, **fields: Any) -> None:
        if number not in self.tables:
            raise Refusal("class_table_lost", number=number)
        body = {"type": command} | fields
        self._try(number, self.tables[number].game, body)
        self.steps.append(Sending(self.classroom.table_id(number), body))

    def open(self, number: int) -> None:
        """Put an empty table at a place, or at the next one. Its device stays with the place."""
        classroom, former = self.classroom, self.tables.get(number)
        table_id = f"{Place(classroom.id, number).key}-{self.chance.token(3)}"
        company = Roster(roles=dict.fromkeys(former.roster.shared if former else (), "shared"))
        self.tables[number] = Table()
        self._try(number, classroom.game, {"type": "open", "company": msgspec.to_builtins(company)})
        follows = classroom.table_id(number) if former else None
        self.steps.append(Opening(table_id, classroom.game, company, follows))
        self.change(
            tables=(*classroom.tables[: number - 1], table_id, *classroom.tables[number:]),
            lineups=classroom.lineups | {table_id: {}},
        )

    def _try(self, number: int, game: str, body: dict[str, Any]) -> None:
        rulebook = self.rulebook_of(game, self.classroom.edition)
        events, _ = decide(rulebook, self.tables[number], _TEACHER, body, self.chance, self.now)
        for event in events:
            self.tables[number] = self.tables[number].after(event)


class ClassCommand(
    Struct,
    frozen=True,
    kw_only=True,
    tag_field="type",
    forbid_unknown_fields=True,
):
    #: Sent again with the same id, a command counts once.
    id: Word | None = None

    def apply(self, plan: Plan) -> None:
        """Add to the plan, or raise a refusal."""
        raise NotImplementedError
