"""Classes at work: a command's plan is saved, then carried out at ordinary tables."""

import secrets
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, tzinfo
from typing import Any

from tablee_projections.classes.classroom import Classroom
from tablee_projections.classes.groups import former_groups
from tablee_projections.classes.overview import TableSummary, summary_of
from tablee_projections.classes.places import Place, place_of
from tablee_projections.classes.report import ClassReport, class_report
from tablee_projections.classes.steps import ClassStep, Opening
from tablee_projections.classes.tallies import Tally
from tablee_projections.roster import is_reference
from tablee_projections.table import Table
from tablee_server.app.archive import Archive
from tablee_server.app.classes.commands import read_class_command
from tablee_server.app.classes.commands.command import Plan
from tablee_server.app.classes.commands.pupils import Remove
from tablee_server.app.classes.commands.setup import NewClass
from tablee_server.app.classes.commands.tallies import reopened
from tablee_server.app.classes.lists import read_class_list
from tablee_server.app.tables import Change, Tables, digest_of
from tablee_server.engine.chance import Chance
from tablee_server.engine.command import Rulebook
from tablee_server.errors import Missing, Refusal, Unavailable, is_one_table
from tablee_server.registry import LESSONS, RULEBOOKS
from tablee_server.store.classes import ClassStore, Work
from tablee_server.store.credentials import Caller
from tablee_server.store.directory import Directory
from tablee_server.store.editions import Editions
from tablee_server.store.erasing import Eraser
from tablee_server.store.log import Log


@dataclass
class Classes:
    _store: ClassStore
    _tables: Tables
    _log: Log
    _editions: Editions
    _directory: Directory
    _archive: Archive
    _eraser: Eraser
    #: Gives the place of a class at which a device is asking to be let in, if any.
    _requested: Callable[[str], Place | None]

    def create(self, wanted: NewClass, teacher: Caller, usual_name: str) -> str:
        plan = self._plan(Classroom(self._store.new_id(), wanted.name or usual_name, game=""))
        wanted.apply(plan)
        self._store.save(plan.classroom, Work(teacher, plan.steps))
        self._carry_out(plan.classroom)
        return plan.classroom.id

    def find(self, class_id: str) -> Classroom:
        """While its game is not installed, a class can only be listed and deleted."""
        classroom = self._store.find(class_id)
        LESSONS.require(classroom.game)
        return classroom

    def submit(self, class_id: str, teacher: Caller, body: object) -> None:
        """Run a command at most once. Whatever an earlier one left undone is done first."""
        command, digest = read_class_command(body), digest_of(body)
        with self._tables.lock(f"class/{class_id}"):
            classroom = self.find(class_id)
            self._finish(classroom)
            if not self._was_accepted(classroom, command.id, digest):
                plan = self._plan(classroom)
                command.apply(plan)
                plan.change(groups=former_groups(classroom, plan.classroom, plan.now))
                erases = len(plan.classroom.pupils) < len(classroom.pupils)
                work = Work(teacher, plan.steps)
                self._store.save(plan.classroom, work, command.id, digest, erases=erases)
                self._carry_out(plan.classroom)
        if isinstance(command, Remove):
            self._eraser.scrub()

    def recover(self) -> None:
        """Finish the commands that a stop cut short. What cannot be done now stays due."""
        with suppress(Unavailable):
            for classroom in self._store.listed():
                if classroom.game in LESSONS:
                    self._finish(classroom)

    def delete(self, class_id: str) -> None:
        """The class goes last, so that a deletion cut short can be asked for again."""
        with self._tables.lock(f"class/{class_id}"):
            for table_id in self._store.find(class_id).lineups:
                with suppress(Missing):
                    self._archive.erase(table_id)
            self._store.delete(class_id)
        self._eraser.scrub()

    def summaries(self, classroom: Classroom) -> list[TableSummary]:
        tables, now = self._present(classroom), datetime.now(UTC)
        return [summary_of(classroom, n, tables.get(n), LESSONS, now) for n in classroom.numbers]

    def report(self, classroom: Classroom, zone: tzinfo | None) -> ClassReport:
        records = {
            table_id: (table, self._log.read(table_id, upto=table.version))
            for table_id, table in self._readable(classroom.lineups).items()
        }
        return class_report(classroom, records, LESSONS, zone)

    def sheet(self, classroom: Classroom, number: int) -> Tally:
        return reopened(self._plan(classroom), number)

    def code_of(self, place: Place) -> str:
        """It lasts from game to game."""
        return self._directory.code_of(place.key)

    def table_at(self, key: str) -> str | None:
        """The table that a code leads to today, given what the directory has for it."""
        place = place_of(key)
        if place is None:
            return key
        classroom = self._store.find(place.class_id)
        return classroom.table_id(place.number) if place.number in classroom.numbers else None

    def rulebook(self, game: str, edition_id: str | None) -> Rulebook[Any]:
        if edition_id is None:
            return RULEBOOKS[game]
        editions = self._editions
        return replace(
            RULEBOOKS[game], edition=lambda: editions.content(editions.find(edition_id, game))
        )

    def _plan(self, classroom: Classroom) -> Plan:
        def requested(device: str) -> int | None:
            place = self._requested(device)
            return place.number if place and place.class_id == classroom.id else None

        present = self._present(classroom)
        return Plan(
            classroom=classroom,
            tables={n: self._tables.stored(classroom.table_id(n)) for n in present},
            rulebook_of=self.rulebook,
            lessons=LESSONS,
            read_names=lambda text: read_class_list(text).names,
            requested=requested,
            chance=Chance(secrets.randbelow),
            now=datetime.now(UTC),
        )

    def _present(self, classroom: Classroom) -> dict[int, Table[Any]]:
        found = self._readable(classroom.tables)
        return {n: found[one] for n, one in enumerate(classroom.tables, 1) if one in found}

    def _readable(self, table_ids: Iterable[str]) -> dict[str, Table[Any]]:
        tables = {}
        for table_id in table_ids:
            try:
                table = self._tables.now(table_id)
                LESSONS.require(table.game)
                tables[table_id] = table
            except Refusal as refusal:
                if not is_one_table(refusal):
                    raise
        return tables

    def _was_accepted(self, classroom: Classroom, command_id: str | None, digest: str) -> bool:
        if command_id is None:
            return False
        accepted = self._store.receipt(classroom.id, command_id)
        if accepted not in (None, digest):
            raise Refusal("id_reused")
        return accepted is not None or command_id == classroom.receipt

    def _carry_out(self, classroom: Classroom) -> None:
        if refusals := self._finish(classroom):
            raise refusals[0]

    def _finish(self, classroom: Classroom) -> list[Refusal]:
        """Take the steps that are left, and give what the tables refused.

        Pupils play on meanwhile, and a table that refuses a step must not hold up the others.
        A failure of the store stops everything, and leaves the work to be finished later.
        """
        refusals: dict[str, Refusal] = {}
        for revision, work in self._store.unfinished(classroom.id).items():
            for index, step in enumerate(work.steps):
                try:
                    if step.table_id not in refusals:
                        self._take(step, f"class-{revision}-{index}", classroom, work.teacher)
                except Refusal as refusal:
                    if isinstance(refusal, Unavailable) and refusal.code != "table_damaged":
                        raise
                    refusals[step.table_id] = refusal
            self._store.note_finished(classroom.id, revision)
        return [refusal for refusal in refusals.values() if refusal.code != "status_finished"]

    def _take(self, step: ClassStep, step_id: str, classroom: Classroom, teacher: Caller) -> None:
        """A step has the same id each time, so its table counts it once."""
        if isinstance(step, Opening):
            self._tables.open(step.table_id, teacher, step.game, {}, step.company)
            if step.follows:
                self._directory.note_rematch(step.follows, step.table_id)
            return
        if step.command["type"] == "start":
            edition = self._editions.find(classroom.edition) if classroom.edition else None
            self._editions.give(step.table_id, edition)
        self._tables.submit(step.table_id, teacher, step.command | {"id": step_id})


def require_pupils(change: Change) -> None:
    """A class's reports and rankings are about its pupils alone."""
    if place_of(change.table_id) and change.after.roster.computers:
        raise Refusal("class_computer")


def require_references(change: Change) -> None:
    """A name typed over a pupil's reference could never be erased."""
    if place_of(change.table_id) and change.before.play:
        names = {seat.number: seat.name for seat in change.after.roster.seats}
        for seat in change.before.roster.seats:
            if is_reference(seat.name) and names.get(seat.number, seat.name) != seat.name:
                raise Refusal("class_names")
