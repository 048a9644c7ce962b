"""Skipping a turn and leaving a game. Each game says what follows."""

from tablee_projections.table import G
from tablee_server.rules.command import UNDER_WAY, Command, Right, Scene
from tablee_server.rules.refusal import Refusal


class Skip(Command[G], frozen=True):
    """The host ends the current turn, whatever it was waiting for."""

    right = Right.HOST
    answers = True

    def skipped(self, scene: Scene[G]) -> int:
        if scene.game.turn is None:
            raise Refusal("no_turn_yet")
        return scene.game.turn

    def check(self, scene: Scene[G]) -> None:
        self.skipped(scene)


class Retire(Command[G], frozen=True):
    """A player leaves early, or the host says that they have."""

    during = UNDER_WAY

    def check(self, scene: Scene[G]) -> None:
        scene.require_self_or_host()
        scene.require_playing(scene.seat)
