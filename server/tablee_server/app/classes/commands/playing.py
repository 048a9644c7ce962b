"""What the teacher does to one table or to all: each is that table's own command."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from tablee_projections.roster import reference_to
from tablee_projections.table import Status
from tablee_server.app.classes.commands.command import ClassCommand, Plan
from tablee_server.app.classes.commands.grouping import MOST_TABLES, misfit
from tablee_server.engine.command import UNDER_WAY
from tablee_server.engine.fields import Number, Word
from tablee_server.errors import Refusal


class _OnTables(ClassCommand, frozen=True):
    during: ClassVar[tuple[Status, ...]]

    #: By default, every table that it makes sense for.
    table: Number | None = None

    def reach(self, plan: Plan) -> list[int]:
        return plan.where(*self.during)

    def apply(self, plan: Plan) -> None:
        if self.table is not None:
            plan.require_table(self.table)
        for number in self.reach(plan) if self.table is None else [self.table]:
            self.apply_to(plan, number)

    def apply_to(self, plan: Plan, number: int) -> None:
        plan.send(number, str(self.__struct_config__.tag))


class Start(_OnTables, frozen=True, tag="start"):
    during = ("lobby",)

    def reach(self, plan: Plan) -> list[int]:
        """Where others have a device, a table with none plays on paper or is not ready."""
        equipped = [number for number, table in plan.tables.items() if table.roster.shared]
        return [number for number in super().reach(plan) if number in equipped or not equipped]

    def apply_to(self, plan: Plan, number: int) -> None:
        classroom = plan.classroom
        plan.send(number, "configure", options=classroom.options)
        if obstacle := misfit(plan.rulebook, number, len(classroom.at(number))):
            raise obstacle
        # A start that was cut short may have left some.
        for seat in plan.tables[number].roster.numbers:
            plan.send(number, "remove_seat", seat=seat)
        lineup = dict(enumerate(classroom.at(number), plan.tables[number].roster.next_seat))
        for seat, pupil in lineup.items():
            plan.send(number, "add_seat", name=reference_to(pupil.number))
            if pupil.absent:
                plan.send(number, "mark", seat=seat, absent=True)
        plan.send(number, "start")
        pupils = {seat: pupil.number for seat, pupil in lineup.items()}
        plan.change(lineups=classroom.lineups | {classroom.table_id(number): pupils})


class _Stop(_OnTables, frozen=True):
    """Stopping every table ends the lesson, and no call for help is left for the next."""

    def apply(self, plan: Plan) -> None:
        super().apply(plan)
        if self.table is None:
            AnswerCall().apply(plan)


class Pause(_Stop, frozen=True, tag="pause"):
    during = ("playing",)


class Resume(_OnTables, frozen=True, tag="resume"):
    during = ("paused",)


class End(_Stop, frozen=True, tag="end"):
    during = UNDER_WAY

    abandon: bool = False

    def apply_to(self, plan: Plan, number: int) -> None:
        plan.send(number, "end", abandon=self.abandon)


class Again(_OnTables, frozen=True, tag="again"):
    """Clear a table for its next game."""

    during = ("finished",)

    def reach(self, plan: Plan) -> list[int]:
        return super().reach(plan) + [n for n in plan.classroom.numbers if n not in plan.tables]

    def apply_to(self, plan: Plan, number: int) -> None:
        if number not in self.reach(plan):
            raise Refusal("not_finished")
        plan.open(number)


class AnswerCall(_OnTables, frozen=True, tag="answer_call"):
    def reach(self, plan: Plan) -> list[int]:
        return [number for number, table in plan.tables.items() if table.calling]

    def apply_to(self, plan: Plan, number: int) -> None:
        plan.send(number, "call", calling=False)


class AdmittedDevice(Struct, frozen=True, forbid_unknown_fields=True):
    table: Number
    device: Word


class Admit(ClassCommand, frozen=True, tag="admit"):
    """A table has one device, and a device one table. The former ones lose their rights."""

    devices: Annotated[tuple[AdmittedDevice, ...], Meta(max_length=MOST_TABLES)]

    def apply(self, plan: Plan) -> None:
        for one in self.devices:
            plan.require_table(one.table)
            if (wanted := plan.requested(one.device)) not in (None, one.table):
                raise Refusal("class_request_moved", number=one.table, wanted=wanted)
            for number, table in list(plan.tables.items()):
                for device in table.roster.shared:
                    if (number == one.table) != (device == one.device):
                        plan.send(number, "assign_device", device=device)
            plan.send(one.table, "assign_device", device=one.device, role="shared")
