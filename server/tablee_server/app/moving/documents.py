"""A class and the regulars' decisions, held to what their owner could have typed."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from tablee_projections.classes.classroom import Classroom
from tablee_projections.classes.groups import REMEMBERED
from tablee_projections.classes.places import Place, place_of
from tablee_projections.classes.report import class_report
from tablee_projections.classes.tallies import Group, Tally
from tablee_projections.regulars.decisions import Decisions
from tablee_projections.regulars.results import Result
from tablee_server.app.classes.commands.grouping import MOST_TABLES
from tablee_server.engine.fields import LARGEST_SUM, Label, Name, decode
from tablee_server.engine.opening import settled
from tablee_server.errors import Malformed
from tablee_server.registry import LESSONS, RULEBOOKS
from tablee_server.store.ids import TABLE_ID

_MOST_SEATS: Final = 200
_LONGEST_TEXT: Final = 5000
_FIRST_DAY: Final = date(1970, 12, 30)


class _Typed(Struct):
    name: Name = ""
    label: Label = ""


def as_name(text: str) -> str:
    return decode(_Typed, {"name": text}).name


def as_label(text: str) -> str:
    return decode(_Typed, {"label": text}).label


def checked_class(class_id: str, found: Classroom) -> Classroom:
    LESSONS.require(found.game)
    rulebook, numbers = RULEBOOKS[found.game], [pupil.number for pupil in found.pupils]
    _require("id", found.id == class_id)
    _require("tables", 0 < len(found.tables) <= MOST_TABLES)
    for number, table_id in enumerate(found.tables, 1):
        _require("tables", place_of(table_id) == Place(class_id, number))
        _require("tables", table_id in found.lineups)
    _require("pupils", len({*numbers}) == len(numbers) <= rulebook.players[-1] * MOST_TABLES)
    _require("pupils", 0 <= found.next_pupil <= LARGEST_SUM and _were_enrolled(found, numbers))
    _require("pupils", all(pupil.table in found.numbers for pupil in found.pupils))
    for table_id, lineup in found.lineups.items():
        place = place_of(table_id) if re.fullmatch(TABLE_ID, table_id) else None
        _require("lineups", place is not None and place.class_id == class_id)
        _require("lineups", len(lineup) <= _MOST_SEATS and _were_enrolled(found, lineup.values()))
    _require("tallies", all(_is_sound_tally(found, tally) for tally in found.tallies))
    _require("groups", len(found.groups) <= REMEMBERED * MOST_TABLES)
    _require("groups", all(_is_sound_group(found, group) for group in found.groups))
    options = settled(rulebook, found.options)
    pupils = (replace(p, given=as_name(p.given), family=as_label(p.family)) for p in found.pupils)
    checked = replace(
        found,
        name=as_name(found.name),
        options={name: options[name] for name in found.options},
        pupils=tuple(pupils),
    )
    class_report(checked, {}, LESSONS, UTC)
    return checked


def checked_decisions(found: Decisions) -> Decisions:
    spellings = (*found.merges, *found.merges.values())
    _require("merges", all(re.fullmatch("[0-9a-f]{16}", one) for one in spellings))
    _require("merges", found.merges.keys().isdisjoint(found.merges.values()))
    moves = {
        game: {seat: as_name(name) for seat, name in seats.items()}
        for game, seats in found.moves.items()
    }
    games = {result.id: _checked_result(result) for result in found.paper_games.values()}
    return Decisions(found.merges, moves, games)


def _checked_result(result: Result) -> Result:
    seats = [part.seat for part in result.parts]
    _require("id", re.fullmatch("[0-9a-z_-]{1,64}", result.id) is not None)
    _require("game", re.fullmatch(r"[\w-]{0,64}", result.game) is not None)
    _require("time", _is_past(result.time))
    _require("parts", 0 < len({*seats}) == len(seats) <= _MOST_SEATS)
    _require("score", all(abs(part.score or 0) < 2**63 for part in result.parts))
    parts = tuple(replace(part, name=as_name(part.name)) for part in result.parts)
    title = as_label(result.title) if result.game else as_name(result.title)
    return replace(result, title=title, parts=parts)


def _is_sound_tally(classroom: Classroom, tally: Tally) -> bool:
    most = max(lesson.most_families for lesson in LESSONS.values())
    texts = (
        text
        for one in tally.answers
        for text in (one.question, one.answer, one.reference, one.topic, one.written)
    )
    return (
        0 < tally.table <= MOST_TABLES
        and (not tally.game or tally.game in LESSONS)
        and 0 <= tally.revision <= LARGEST_SUM
        and _were_enrolled(classroom, (*tally.named, *tally.winners))
        and all(0 <= count <= most for count in tally.families.values())
        and all(len(text) <= _LONGEST_TEXT for text in texts)
    )


def _is_sound_group(classroom: Classroom, group: Group) -> bool:
    return (
        0 < group.table <= MOST_TABLES
        and group.game in LESSONS
        and len(group.pupils) + len(group.absent) <= 2 * _MOST_SEATS
        and _were_enrolled(classroom, (*group.pupils, *group.absent))
        and (group.until is None or _is_past(group.until))
    )


def _were_enrolled(classroom: Classroom, pupils: Iterable[int]) -> bool:
    return all(0 <= pupil < classroom.next_pupil for pupil in pupils)


def _is_past(time: datetime) -> bool:
    """Give or take a laptop whose clock is wrong."""
    latest = datetime.now(UTC) + timedelta(days=366)
    return time.tzinfo is not None and _FIRST_DAY <= time.date() <= latest.date()


def _require(field: str, holds: bool) -> None:
    if not holds:
        raise Malformed("field_invalid", field=field)
