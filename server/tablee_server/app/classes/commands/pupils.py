"""Pupils come, move, change name, are absent, and leave."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from tablee_projections.classes.classroom import Pupil
from tablee_projections.roster import reference_to
from tablee_server.app.classes.commands.command import ClassCommand, Plan
from tablee_server.app.classes.commands.grouping import require_playable
from tablee_server.engine.command import UNDER_WAY
from tablee_server.engine.fields import LONGEST_NAME, Label, Name, Number, decode
from tablee_server.errors import Refusal

Pasted = Annotated[str, Meta(max_length=60_000)]
#: Names that are taken as they are, each as a `_Newcomer`.
Listed = Annotated[tuple[dict[str, Any], ...], Meta(max_length=5_000)]


class _Newcomer(Struct, frozen=True, forbid_unknown_fields=True):
    given: Name
    family: Label = ""


def enrol(plan: Plan, pasted: str, listed: Listed | None) -> None:
    """Each joins the smallest table, if possible one that has yet to start."""
    if listed is None:
        names = plan.read_names(pasted)
    else:
        names = [(one.given, one.family) for one in (decode(_Newcomer, raw) for raw in listed)]
    require_playable(plan.rulebook, len(plan.classroom.pupils) + len(names) if names else 0)
    busy, most = plan.where(*UNDER_WAY), plan.rulebook.players[-1]
    for given, family in names:
        classroom = plan.classroom
        sizes = {number: len(classroom.at(number)) for number in classroom.numbers}
        table = min(sizes, key=lambda n: (sizes[n] >= most, n in busy, sizes[n]), default=1)
        pupil = Pupil(classroom.next_pupil, given, family, table)
        plan.change(pupils=(*classroom.pupils, pupil), next_pupil=pupil.number + 1)


class Enrol(ClassCommand, frozen=True, tag="enrol"):
    names: Pasted = ""
    pupils: Listed | None = None

    def apply(self, plan: Plan) -> None:
        enrol(plan, self.names, self.pupils)


class _OnPupil(ClassCommand, frozen=True):
    pupil: Number


class RenamePupil(_OnPupil, frozen=True, tag="rename_pupil"):
    given: Name
    family: Label = ""

    def apply(self, plan: Plan) -> None:
        plan.pupil(self.pupil)
        plan.classroom = plan.classroom.changing(self.pupil, given=self.given, family=self.family)
        if self.pupil in (seats := plan.seats()):
            number, seat = seats[self.pupil]
            # A game that format 1 began holds the names themselves.
            if plan.tables[number].roster.seat(seat).name != reference_to(self.pupil):
                name = plan.classroom.labels()[self.pupil][:LONGEST_NAME]
                plan.send(number, "restyle", seat=seat, name=name)


class Move(_OnPupil, frozen=True, tag="move"):
    table: Number

    def apply(self, plan: Plan) -> None:
        plan.require_table(self.table)
        if self.table == plan.pupil(self.pupil).table:
            return
        if self.pupil in (seats := plan.seats()):
            raise Refusal("class_table_busy", number=seats[self.pupil][0])
        if self.table in plan.where(*UNDER_WAY):
            raise Refusal("class_table_busy", number=self.table)
        plan.classroom = plan.classroom.changing(self.pupil, table=self.table)


class Mark(_OnPupil, frozen=True, tag="mark"):
    absent: bool

    def apply(self, plan: Plan) -> None:
        plan.pupil(self.pupil)
        plan.classroom = plan.classroom.changing(self.pupil, absent=self.absent)
        if self.pupil in (seats := plan.seats()):
            number, seat = seats[self.pupil]
            plan.send(number, "mark", seat=seat, absent=self.absent)


class Remove(_OnPupil, frozen=True, tag="remove"):
    """They leave the list, the report, and the game that they are in."""

    def apply(self, plan: Plan) -> None:
        leaver = plan.pupil(self.pupil)
        if self.pupil in (seats := plan.seats()):
            number, seat = seats[self.pupil]
            if (game := plan.tables[number].state) and seat in game.playing:
                plan.send(number, "retire", seat=seat)
        tallies = (tally.without(self.pupil) for tally in plan.classroom.tallies)
        pupils = (pupil for pupil in plan.classroom.pupils if pupil != leaver)
        plan.change(pupils=tuple(pupils), tallies=tuple(tallies))
