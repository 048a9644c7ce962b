"""The state of a table: its people, its game, and the moves that undo can still reach."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime, timedelta
from functools import cached_property
from itertools import takewhile
from typing import Any, Final, Generic, Literal, Self, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from tablee_events.chain import Actor, Entry
from tablee_events.event import Event, Prompt, Started, TableEvent
from tablee_events.table import (
    Called,
    Configured,
    Ended,
    Opened,
    Paused,
    Redone,
    Reopened,
    Resumed,
    SeatRestyled,
    SecretSeen,
    Titled,
    Undone,
)
from tablee_projections.history import HistoryLine, latest
from tablee_projections.ledger import Ledger
from tablee_projections.moves import Move, moves_of, strike
from tablee_projections.roster import Roster, SeatView, Viewer
from tablee_projections.state import GameState, begin

Status = Literal["lobby", "playing", "paused", "finished"]
G = TypeVar("G", bound=GameState)

#: How many commands back an undo may go. Stored undos rely on it, so it can only ever grow.
UNDO_REACH: Final = 200
RECENT_MOVES: Final = 6
#: A longer silence is a break for which nobody pressed pause, and is not time played.
LONGEST_SILENCE: Final = timedelta(minutes=10)
#: An older call for help belongs to another lesson.
LONGEST_CALL: Final = timedelta(minutes=45)


class Play(Struct, Generic[G], frozen=True):
    """All that an undo rewinds."""

    state: G
    #: The version that opened what the game is waiting for.
    prompt: int
    ending: Ended | None = None


class Table(Struct, Generic[G], frozen=True, dict=True):
    game: str = ""
    options: dict[str, Any] = {}
    version: int = 0
    hash: str = ""
    #: The bytes that its events take in a record.
    size: int = 0
    roster: Roster = Roster()
    paused: bool = False
    #: It is waiting for the host's help.
    calling: bool = False
    #: Time played until the last move.
    played: timedelta = timedelta()
    play: Play[G] | None = None
    #: The latest moves, and the play as it was before them. An undo folds again from there.
    moves: tuple[Move, ...] = ()
    floor: Play[G] | None = None
    #: It came from a record and is for reading only. The store says so, not an event.
    imported: bool = False
    title: str = ""
    #: The name that each renaming replaced, by its version. Its event holds only the new one.
    old_names: dict[int, str] = {}

    @property
    def state(self) -> G | None:
        """The game's own state, once it has started."""
        return self.play.state if self.play else None

    @property
    def ledger(self) -> Ledger | None:
        return self.play.state.ledger if self.play else None

    @cached_property
    def status(self) -> Status:
        if self.play is None:
            return "lobby"
        if self.play.ending:
            return "finished"
        return "paused" if self.paused else "playing"

    @property
    def turn(self) -> int | None:
        return self.play.state.turn if self.play and not self.play.ending else None

    @property
    def winners(self) -> tuple[int, ...]:
        return self.play.ending.winners if self.play and self.play.ending else ()

    @property
    def abandoned(self) -> bool:
        return bool(self.play and self.play.ending and self.play.ending.abandoned)

    @property
    def just_resumed(self) -> bool:
        """Nothing has been played since a pause."""
        for move in reversed(self.moves):
            if isinstance(move.events[0], Resumed):
                return self.status == "playing"
            if move.stands and not isinstance(move.events[0], TableEvent):
                break
        return False

    @cached_property
    def seated(self) -> tuple[SeatView, ...]:
        return self.roster.shown(self.play.state.playing if self.play else self.roster.numbers)

    @cached_property
    def recent(self) -> tuple[HistoryLine, ...]:
        """The last moves as everyone is told them, so worked out once for all."""
        return latest(self.moves, self.state, self.old_names, RECENT_MOVES)

    def with_names(self, names: Mapping[str, str]) -> Self:
        return replace(self, roster=self.roster.with_names(names)) if names else self

    def played_by(self, now: datetime) -> timedelta:
        if self.status != "playing" or not self.moves:
            return self.played
        return self.played + min(max(now - self.moves[-1].time, timedelta()), LONGEST_SILENCE)

    def calls_at(self, now: datetime) -> bool:
        calls = (move.time for move in reversed(self.moves) if isinstance(move.events[0], Called))
        return self.calling and now - next(calls, now - LONGEST_CALL) < LONGEST_CALL

    def viewer(self, actor: Actor) -> Viewer:
        """A look at a secret lasts until anything else happens."""
        last = self.moves[-1] if self.moves else None
        peeking = last and isinstance(last.events[0], SecretSeen) and last.cause.actor == actor
        viewer = self.roster.viewer(actor)
        return replace(viewer, peeking=True) if peeking else viewer

    def within_reach(self) -> Iterator[Move]:
        """The moves that an undo can go back across, latest first. The start is not one."""
        return takewhile(lambda m: not isinstance(m.events[0], Started), reversed(self.moves))

    def undoable(self) -> Iterator[Move]:
        return (move for move in self.within_reach() if move.stands and not move.is_only_undo)

    def taken_back_by(self, undo: int) -> list[Move]:
        return [move for move in self.moves if move.undone_by == undo]

    def redoable(self) -> Move | None:
        """The latest undo that has not been redone, if nothing has been played since."""
        redone = set()
        for move in self.within_reach():
            if isinstance(first := move.events[0], Redone):
                redone.add(first.undo)
            elif move.is_only_undo and isinstance(first, Undone):
                if move.version not in redone:
                    return move if first.to >= self.moves[0].version - 1 else None
            elif move.stands or move.undone_by:
                break
        return None

    def replaying(self, entries: Iterable[Entry]) -> Self:
        table = self
        for move in moves_of(entries):
            table = table.after_move(move)
        return table

    def after_move(self, move: Move) -> Self:
        lapsed = self.calling and not self.calls_at(move.time)
        table = replace(self, calling=False) if lapsed else self
        for event in move.events:
            table = table.after(event)
        moves, floor = (*table.moves, move), table.floor
        if len(moves) > UNDO_REACH:
            moves, floor = moves[1:], _refold(floor, moves[:1])
        played, size = self.played_by(move.time), self.size + move.size
        return replace(table, hash=move.hash, size=size, played=played, moves=moves, floor=floor)

    def after(self, event: Event) -> Self:
        table = replace(self, version=self.version + 1)
        match event:
            case Opened(game, options):
                return replace(table, game=game, options=options)
            case Configured(options):
                return replace(table, options=options)
            case Titled(title):
                return replace(table, title=title)
            case Paused() | Resumed():
                return replace(table, paused=isinstance(event, Paused))
            case Called(calling):
                return replace(table, calling=calling)
            case Undone():
                return table._rewound(event)
            case SeatRestyled(seat, name) if (old := self.roster.seat(seat).name) != name:
                old_names = self.old_names | {table.version: old}
                return replace(table, roster=self.roster.after(event), old_names=old_names)
            case TableEvent():
                return replace(table, roster=self.roster.after(event))
        return replace(table, play=_played(self.play, event, table.version))

    def _rewound(self, undo: Undone) -> Self:
        moves = list(self.moves)
        strike(moves, undo, self.version)
        then = _refold(self.floor, moves)
        if then is None or self.play is None or undo.to < moves[0].version - 1:
            raise ValueError(f"version {undo.to} is out of an undo's reach")
        # The prompt is a new one, so that a tap meant for the old one does not count.
        play = replace(then, state=then.state.remembering(self.play.state), prompt=self.version)
        return replace(self, play=play, moves=tuple(moves))


def _played(play: Play[G] | None, event: Event, version: int) -> Play[G]:
    if isinstance(event, Started):
        return Play(cast(G, begin(event)), version)
    if play is None:
        raise ValueError(f"{event.type} comes before the start")
    if isinstance(event, Ended | Reopened):
        ending = event if isinstance(event, Ended) else None
        return replace(play, state=play.state.after(event), ending=ending)
    prompt = version if isinstance(event, Prompt) else play.prompt
    return Play(play.state.after(event), prompt, play.ending)


def _refold(play: Play[G] | None, moves: Iterable[Move]) -> Play[G] | None:
    for move in moves:
        if move.stands:
            for version, event in enumerate(move.events, move.version):
                if not isinstance(event, TableEvent):
                    play = _played(play, event, version)
    return play
