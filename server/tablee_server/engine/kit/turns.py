"""Skipping a turn, being absent, and who leads. Each game says what follows."""

from typing import Any

from tablee_events.board import TurnSkipped
from tablee_events.table import SeatMarked
from tablee_projections.state import GameState
from tablee_projections.table import G
from tablee_server.engine.command import ALWAYS, Command, Draft, Right, Scene
from tablee_server.errors import Refusal


class Skip(Command[G], frozen=True):
    """The host ends the current turn, whatever it was waiting for."""

    right = Right.HOST
    answers = True

    def _skipped(self, scene: Scene[G]) -> int:
        if scene.state.turn is None:
            raise Refusal("no_turn_yet")
        return scene.state.turn

    def check(self, scene: Scene[G]) -> None:
        self._skipped(scene)

    def apply(self, draft: Draft[G]) -> None:
        draft.emit(TurnSkipped(seat := self._skipped(draft)))
        self.go_on(draft, seat)

    def go_on(self, draft: Draft[G], skipped: int) -> None:
        raise NotImplementedError


def highest(scores: dict[int, int]) -> tuple[int, ...]:
    """The seats that have most. Equal scores share the win."""
    return tuple(seat for seat, score in scores.items() if score == max(scores.values()))


def present(scene: Scene[G], *, least: int = 1) -> list[int]:
    """The seats that take their turns. With too few left to play, the table waits for the rest."""
    here = [seat for seat in scene.state.playing if seat not in scene.roster.absent]
    return here if len(here) >= least else list(scene.state.playing)


class Mark(Command[Any], frozen=True, tag="mark"):
    """An absent player is skipped. A pause puts that off, so that a slip costs nothing."""

    right = Right.HOST
    during = ALWAYS

    absent: bool

    def apply(self, draft: Draft[GameState]) -> None:
        draft.emit(SeatMarked(draft.seat, self.absent))
        if draft.table.status == "playing":
            draft.reconsider()
