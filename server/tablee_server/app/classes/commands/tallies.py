"""Copying in the sheet of a game played with no device, correcting it, and dropping it."""

import re
from collections.abc import Iterable, Iterator
from datetime import date, timedelta, timezone
from typing import Annotated, ClassVar, Final

from msgspec import Meta
from msgspec.structs import replace

from tablee_projections.classes.groups import groups_at
from tablee_projections.classes.tallies import UNNUMBERED, Answer, Question, Tally
from tablee_server.app.classes.commands.command import ClassCommand, Plan
from tablee_server.engine.fields import Number, Numbers, Word
from tablee_server.errors import Malformed, Missing, Refusal

#: As typed, by pupil's number.
Column = Annotated[dict[str, Annotated[str, Meta(max_length=400)]], Meta(max_length=100)]
#: An older date is a slip in the year.
OLDEST_YEARS: Final = 3
#: Where each day begins first.
_EARLIEST_ZONE: Final = timezone(timedelta(hours=14))


def reopened(plan: Plan, sheet: int) -> Tally:
    """A saved sheet as the teacher would write it again, with what format 1 left unsaid."""
    tally, classroom = _saved(plan, sheet), plan.classroom
    if tally.game:
        return tally
    game = next((name for name, one in plan.lessons.items() if one.owns_old_sheet(tally)), None)
    if game is None:
        raise Refusal("game_not_installed", name="?")
    tally = replace(
        tally,
        pupils=tuple(sorted(tally.named)),
        winners=_leaders(tally.families),
        game=game,
        edition=classroom.edition if game == classroom.game else None,
    )
    return tally.numbered(_questions(plan, tally)) if tally.answers else tally


def _saved(plan: Plan, sheet: int) -> Tally:
    if sheet not in plan.classroom.sheets:
        raise Refusal("unknown_tally", number=sheet)
    return plan.classroom.sheets[sheet]


def _save(plan: Plan, sheet: int, tally: Tally) -> None:
    plan.change(tallies=tuple((plan.classroom.sheets | {sheet: tally}).values()))


class _OnSheet(ClassCommand, frozen=True):
    """A sheet is known by its number, or else by its table and its day."""

    sheet: Number | None = None
    table: Number | None = None
    day: date | None = None

    def table_and_day(self) -> tuple[int, date]:
        if self.table is None or self.day is None:
            raise Malformed("field_missing", field="table" if self.table is None else "day")
        return self.table, self.day

    def of_the_day(self, plan: Plan) -> list[int]:
        wanted = self.table_and_day()
        return [
            n for n, tally in plan.classroom.sheets.items() if (tally.table, tally.day) == wanted
        ]


class DropTally(_OnSheet, frozen=True, tag="drop_tally"):
    dropped: ClassVar[bool] = True

    def apply(self, plan: Plan) -> None:
        for sheet in self.of_the_day(plan) if self.sheet is None else [self.sheet]:
            _save(plan, sheet, replace(_saved(plan, sheet), dropped=self.dropped))


class RestoreTally(DropTally, frozen=True, tag="restore_tally"):
    dropped = False


class EnterTally(_OnSheet, frozen=True, tag="tally"):
    """With `sheet`, it changes what it names on that sheet. Otherwise it adds one.

    A new sheet that does not list its `pupils` is that of one of the table's groups, and takes
    the place of the same group's sheet for that day.
    """

    #: The numbers of the questions, or how many families were laid.
    right: Column = {}
    missed: Column = {}
    families: Column = {}
    pupils: Numbers | None = None
    #: By default, whoever laid most families.
    winners: Numbers | None = None
    #: What a new sheet was played with, if not the class's present game and edition.
    game: str | None = None
    edition: Word | None = None
    #: That of the sheet as the sender saw it, so that no mark goes without their knowing.
    revision: Number | None = None

    def apply(self, plan: Plan) -> None:
        if self.game is not None:
            plan.require_game(self.game)
        sheet = len(plan.classroom.tallies) + 1 if self.sheet is None else self.sheet
        tally = self._blank(plan) if self.sheet is None else self._reopened(plan, sheet)
        answers = (
            *_answers(plan, tally, self.right, correct=True),
            *_answers(plan, tally, self.missed, correct=False),
        )
        families = _families(plan, tally, self.families)
        winners = self._winners(tally, families)
        if not (answers or families or winners):
            raise Refusal("tally_empty")
        scorers = {*winners, *(one.pupil for one in answers), *filter(families.get, families)}
        pupils = sorted({*tally.pupils, *scorers} if self.pupils is None else {*self.pupils})
        _check_players(plan, pupils, scorers)
        if families and (behind := set(winners) - set(_leaders(families))):
            raise Refusal("tally_winner", name=plan.pupil(min(behind)).name)
        entered = replace(
            tally,
            answers=answers,
            families={pupil: count for pupil, count in families.items() if pupil in pupils},
            pupils=tuple(pupils),
            winners=winners,
            revision=tally.revision + 1,
        )
        _save(plan, sheet, entered)

    def _reopened(self, plan: Plan, sheet: int) -> Tally:
        tally = reopened(plan, sheet)
        if tally.dropped or self.revision not in (None, tally.revision):
            raise Refusal("tally_changed")
        if self.day is None or self.day == tally.day:
            return tally
        _check_day(plan, self.day)
        return replace(tally, day=self.day)

    def _blank(self, plan: Plan) -> Tally:
        classroom, (table, day) = plan.classroom, self.table_and_day()
        if not (groups := groups_at(classroom, table)):
            plan.require_table(table)
        _check_day(plan, day)
        game = self.game or classroom.game
        edition = self.edition or (None if self.game else classroom.edition)
        blank = Tally(table, day, game=game, edition=edition)
        if self.pupils is not None:
            return blank
        named = {_pupil(plan, key) for key in self.right | self.missed | self.families}
        group = next((group for group in groups if named <= {*group.pupils}), None)
        here = {*group.pupils} - {*group.absent} if group else named
        for sheet in self.of_the_day(plan):
            saved = classroom.sheets[sheet]
            no_stranger = group is None or saved.named <= {*group.pupils}
            # A sheet of format 1 names only those who scored.
            if no_stranger and (here <= saved.named or (group and not saved.game)):
                _save(plan, sheet, replace(saved, dropped=True))
        return replace(blank, pupils=tuple(here))

    def _winners(self, tally: Tally, families: dict[int, int]) -> tuple[int, ...]:
        if self.winners is not None:
            return tuple(sorted({*self.winners}))
        leaders = _leaders(families)
        return tally.winners if leaders == _leaders(tally.families) else leaders


def _check_day(plan: Plan, day: date) -> None:
    today = plan.now.astimezone(_EARLIEST_ZONE).date()
    if day > today:
        raise Refusal("tally_future", year=str(day.year), month=day.month, day=day.day)
    if (today - day).days > 366 * OLDEST_YEARS:
        raise Refusal("tally_old", year=str(day.year), count=OLDEST_YEARS)


def _check_players(plan: Plan, pupils: list[int], scorers: set[int]) -> None:
    for pupil in sorted({*pupils, *scorers}):
        name = plan.pupil(pupil).name
        if pupil not in pupils:
            raise Refusal("tally_not_playing", name=name)


def _pupil(plan: Plan, key: str) -> int:
    return plan.pupil(int(key) if re.fullmatch("[0-9]{1,9}", key) else -1).number


def _leaders(families: dict[int, int]) -> tuple[int, ...]:
    most = max(families.values(), default=0)
    return tuple(sorted(pupil for pupil, count in families.items() if count == most > 0))


def _families(plan: Plan, tally: Tally, column: Column) -> dict[int, int]:
    """The class's options do not bind a table that plays on paper. The game's own limit does."""
    counts, most = dict(tally.families), plan.lessons[tally.game].most_families
    # Any sheet may hold families, as one of format 1 could beside its answers.
    most = most or max(lesson.most_families for lesson in plan.lessons.values())
    for key, typed in column.items():
        pupil, count = _pupil(plan, key), _bare(typed.strip())
        counts.pop(pupil, None)
        if count in map(str, range(most + 1)):
            counts[pupil] = int(count)
        elif count:
            name = plan.pupil(pupil).name
            raise Refusal("tally_families", typed=typed[:20], name=name, most=most)
    if (total := sum(counts.values())) > most:
        raise Refusal("tally_families_total", count=total, most=most)
    return counts


def _answers(plan: Plan, tally: Tally, column: Column, *, correct: bool) -> Iterator[Answer]:
    """A number that is on the sheet already keeps its meaning, whatever the edition has become."""
    known = {one.written: one for one in tally.answers}
    cells = {pupil: tally.written(pupil, correct=correct) for pupil in tally.pupils}
    cells |= {_pupil(plan, key): typed for key, typed in column.items()}
    for pupil, typed in cells.items():
        for word in map(_bare, re.findall(r"[^\s,;.]+", typed.lower())):
            if word not in known:
                questions = {UNNUMBERED: None} | {
                    str(one.number): one for one in _questions(plan, tally)
                }
                if word not in questions:
                    raise Refusal("tally_question", typed=word[:20], name=plan.pupil(pupil).name)
                known[word] = Answer.to(questions[word], pupil, correct=correct)
            yield replace(known[word], pupil=pupil, correct=correct)


def _bare(number: str) -> str:
    return re.sub("^0+(?=[0-9])", "", number)


def _questions(plan: Plan, tally: Tally) -> Iterable[Question]:
    """An edition that has been deleted holds none."""
    try:
        edition = plan.rulebook_of(tally.game, tally.edition).edition()
    except Missing:
        return ()
    if (questions_in := plan.lessons[tally.game].questions) is None:
        raise Refusal("tally_no_questions")
    return questions_in(edition)
