"""Corrections that the board games share."""

from tablee_events.board import Moved, Transferred
from tablee_server.engine.command import Draft, Scene
from tablee_server.engine.fields import Number
from tablee_server.engine.flow import Correction
from tablee_server.engine.kit.board import T, require_square
from tablee_server.errors import Refusal


def require_on_board(scene: Scene[T], seat: int) -> None:
    scene.require_seat(seat)
    if seat not in scene.state.turns.playing:
        raise Refusal("not_playing", seat=seat)


class CorrectPawn(Correction[T], frozen=True, tag="correct_pawn"):
    """Put a pawn where it really stands. The square has no effect."""

    square: Number

    def check(self, scene: Scene[T]) -> None:
        require_on_board(scene, scene.seat)
        require_square(self.square, range(len(scene.state.edition.squares)))

    def correct(self, draft: Draft[T]) -> None:
        draft.emit(Moved(draft.seat, self.square))


class CorrectOwner(Correction[T], frozen=True):
    square: Number
    #: With none, the property goes back to the bank.
    owner: Number | None = None

    def check(self, scene: Scene[T]) -> None:
        if self.owner is not None:
            require_on_board(scene, self.owner)

    def correct(self, draft: Draft[T]) -> None:
        draft.emit(Transferred(self.square, self.owner))
