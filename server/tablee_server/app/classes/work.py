"""Carrying a class's saved commands out at its tables, however often that is cut short."""

from dataclasses import dataclass

from tablee_projections.classes.classroom import Classroom
from tablee_projections.classes.steps import ClassStep, Opening
from tablee_server.app.tables import Tables
from tablee_server.errors import Refusal, Unavailable
from tablee_server.store.classes import ClassStore
from tablee_server.store.credentials import Caller
from tablee_server.store.directory import Directory
from tablee_server.store.editions import Editions


@dataclass
class ClassWork:
    _classes: ClassStore
    _tables: Tables
    _editions: Editions
    _directory: Directory

    def finish(self, classroom: Classroom) -> list[Refusal]:
        """Take the steps that are left, and give what the tables refused.

        Pupils play on meanwhile, and a table that refuses a step must not hold up the others.
        A failure of the store stops everything, and leaves the work to be finished later.
        """
        refusals: dict[str, Refusal] = {}
        for revision, work in self._classes.unfinished(classroom.id).items():
            for index, step in enumerate(work.steps):
                try:
                    if step.table_id not in refusals:
                        self._take(step, f"class-{revision}-{index}", classroom, work.teacher)
                except Refusal as refusal:
                    if isinstance(refusal, Unavailable) and refusal.code != "table_damaged":
                        raise
                    refusals[step.table_id] = refusal
            self._classes.note_finished(classroom.id, revision)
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
