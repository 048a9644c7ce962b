"""Making a class, and choosing once what all its tables play."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType

from tablee_server.app.classes.commands.command import ClassCommand, Plan
from tablee_server.app.classes.commands.grouping import seated, spread, tables_for
from tablee_server.app.classes.commands.pupils import Listed, Pasted, enrol
from tablee_server.engine.command import UNDER_WAY
from tablee_server.engine.fields import Count, Label, Word
from tablee_server.engine.opening import settled
from tablee_server.errors import Refusal


class NewClass(Struct, frozen=True, forbid_unknown_fields=True):
    names: Pasted = ""
    pupils: Listed | None = None
    name: Label = ""
    #: By default, the first that a class can play.
    game: str | UnsetType = UNSET
    edition: Word | None = None
    options: dict[str, Any] = {}
    tables: Count | None = None

    def apply(self, plan: Plan) -> None:
        game = next(iter(plan.lessons), "") if self.game is UNSET else self.game
        plan.require_game(game)
        plan.change(game=game, edition=self.edition)
        edition = plan.rulebook.edition()
        suggested = plan.rulebook.refit({}, edition, edition)
        _set_options(plan, {**plan.lesson.options, **suggested, **self.options})
        enrol(plan, self.names, self.pupils)
        Regroup(self.tables).apply(plan)


def _set_options(plan: Plan, options: dict[str, Any]) -> None:
    plan.change(options=settled(plan.rulebook, options))


class Rename(ClassCommand, frozen=True, tag="rename"):
    name: Label = ""

    def apply(self, plan: Plan) -> None:
        plan.change(name=self.name or plan.classroom.name)


class Configure(ClassCommand, frozen=True, tag="configure"):
    """Change some options of the games to come, and keep the others."""

    options: dict[str, Any]

    def apply(self, plan: Plan) -> None:
        _set_options(plan, plan.classroom.options | self.options)


class ChooseGame(ClassCommand, frozen=True, tag="choose_game"):
    game: str

    def apply(self, plan: Plan) -> None:
        plan.require_game(self.game)
        if self.game == plan.classroom.game:
            return
        plan.change(game=self.game, edition=None)
        tables_for(plan.rulebook, len(plan.classroom.pupils), len(plan.classroom.tables))
        _set_options(plan, dict(plan.lesson.options))
        for number in plan.where("lobby"):
            plan.open(number)


class ChooseEdition(ClassCommand, frozen=True, tag="choose_edition"):
    edition: Word | None = None

    def apply(self, plan: Plan) -> None:
        if self.edition == plan.classroom.edition:
            return
        plan.change(edition=self.edition)
        edition, stale = plan.rulebook.edition(), plan.lesson.edition_options
        options = {k: v for k, v in plan.classroom.options.items() if k not in stale}
        _set_options(plan, options | plan.rulebook.refit({}, edition, edition))


class Regroup(ClassCommand, frozen=True, tag="regroup"):
    """Spread the pupils evenly, in the order of the list or by lot."""

    tables: Count | None = None
    shuffle: bool = False

    def apply(self, plan: Plan) -> None:
        if busy := plan.where(*UNDER_WAY):
            raise Refusal("class_table_busy", number=busy[0])
        pupils, before = plan.classroom.pupils, len(plan.classroom.tables)
        count = tables_for(plan.rulebook, len(pupils), self.tables)
        for number in range(before + 1, count + 1):
            plan.open(number)
        for number in [number for number in plan.tables if number > count]:
            for device in plan.tables[number].roster.shared:
                plan.send(number, "assign_device", device=device)
            del plan.tables[number]
        order = plan.chance.sample(pupils, len(pupils)) if self.shuffle else pupils
        tables = plan.classroom.tables[:count]
        plan.change(pupils=seated(pupils, spread(order, count)), tables=tables)


class PickAddress(ClassCommand, frozen=True, tag="pick_address"):
    """It goes into the codes for as long as the computer has it."""

    address: Annotated[str, Meta(max_length=300)]

    def apply(self, plan: Plan) -> None:
        plan.change(address=self.address)
