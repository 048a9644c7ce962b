"""A class's table at a glance. It is made for the projector, so no question or answer is in it."""

from datetime import datetime, timedelta
from typing import Any, Final, Literal

from msgspec import Struct

from tablee_events.table import Called, Colour
from tablee_projections.classes.classroom import Classroom
from tablee_projections.classes.lesson import Lesson, Lessons
from tablee_projections.table import Status, Table

#: A table that waits this long for a move has stalled.
STALL: Final = timedelta(minutes=2)
_MINUTE: Final = timedelta(minutes=1)


class Standing(Struct, frozen=True):
    #: None for someone who has left the class since the game began.
    pupil: int | None
    label: str
    absent: bool
    #: The rest is known once the game has started.
    colour: Colour | None = None
    score: int | None = None
    playing: bool = True
    to_move: bool = False
    winner: bool = False


class TableSummary(Struct, frozen=True):
    number: int
    table: str
    game: str
    #: A table that was deleted, or cannot be read, is `lost`.
    status: Status | Literal["lost"]
    #: The best first, once there are scores.
    standings: list[Standing]
    devices: tuple[str, ...] = ()
    calling: bool = False
    abandoned: bool = False
    #: It is under way, but nothing has been played since its start or a pause, or for a while.
    dormant: bool = False
    #: For how many minutes, if it has.
    stalled: int | None = None
    round: int = 0
    last_round: bool = False
    minutes: int = 0
    minutes_limit: int | None = None
    rounds_limit: int | None = None


def summary_of(
    classroom: Classroom, number: int, table: Table[Any] | None, lessons: Lessons, now: datetime
) -> TableSummary:
    table_id = classroom.table_id(number)
    if table is None:
        return TableSummary(number, table_id, classroom.game, "lost", _waiting(classroom, number))
    game, lesson = table.state, lessons[table.game]
    return TableSummary(
        number=number,
        table=table_id,
        game=table.game,
        status=table.status,
        standings=_ranked(classroom, table_id, table, lesson)
        if game
        else _waiting(classroom, number),
        devices=table.roster.shared,
        calling=table.calls_at(now),
        abandoned=table.abandoned,
        dormant=_is_dormant(table, now),
        stalled=_stalled(table, now),
        round=lesson.round(game) if game else 0,
        last_round=game is not None and lesson.is_last_round(game),
        minutes=table.played_by(now) // _MINUTE,
        minutes_limit=table.options.get("minutes"),
        rounds_limit=table.options.get("rounds"),
    )


def _waiting(classroom: Classroom, number: int) -> list[Standing]:
    labels = classroom.labels()
    return [Standing(p.number, labels[p.number], p.absent) for p in classroom.at(number)]


def _ranked(
    classroom: Classroom, table_id: str, table: Table[Any], lesson: Lesson[Any]
) -> list[Standing]:
    game: Any = table.state
    scores = lesson.scores(game)
    enrolled, labels = {pupil.number for pupil in classroom.pupils}, table.roster.labels()
    pupils = {s: pupil for s, pupil in classroom.lineups[table_id].items() if pupil in enrolled}
    standings = [
        Standing(
            pupil=pupils.get(seat.number),
            label=labels[seat.number],
            absent=seat.number in table.roster.absent,
            colour=seat.colour,
            score=scores.get(seat.number),
            playing=seat.number in game.playing,
            to_move=seat.number == table.turn,
            winner=seat.number in table.winners,
        )
        for seat in table.roster.seats
    ]
    return sorted(standings, key=lambda one: (not one.winner, not one.playing, -(one.score or 0)))


def _is_dormant(table: Table[Any], now: datetime) -> bool:
    if table.status != "playing":
        return False
    last = next(table.undoable(), None)
    return last is None or table.just_resumed or now - last.time >= STALL


def _stalled(table: Table[Any], now: datetime) -> int | None:
    """Where only scores are kept there are no turns, and a long silence is ordinary play."""
    if table.status != "playing" or table.turn is None:
        return None
    times = (move.time for move in reversed(table.moves) if not isinstance(move.events[0], Called))
    silence = now - next(times, now)
    return silence // _MINUTE if silence >= STALL else None
