"""Ruling 13: coming and going. Whoever comes in mid-round waits for the next deal."""

from tablee_events.rummy.events import Placed, Reseated
from tablee_events.table import Entered
from tablee_projections.rummy.state import Rummy
from tablee_server.engine import seating
from tablee_server.engine.capacity import require_place
from tablee_server.engine.command import UNDER_WAY, Command, Draft, Right, Scene
from tablee_server.engine.fields import Number
from tablee_server.engine.kit import turns
from tablee_server.errors import Refusal
from tablee_server.games.rummy.rules.rounds import turn_after


def welcome(draft: Draft[Rummy], seat: int) -> None:
    draft.emit(Entered(seat))
    draft.reconsider()


def require_on_board(scene: Scene[Rummy], *seats: int | None) -> None:
    """An undo can take a latecomer's marker away, and leave them their seat."""
    for seat in seats:
        if seat is not None and seat not in scene.state.steps:
            scene.require_playing(seat)


def require_step(state: Rummy, step: int) -> None:
    if not 1 <= step <= len(state.board):
        raise Refusal("no_such_step", number=step, most=len(state.board))


class Enter(Command[Rummy], frozen=True, tag="enter"):
    """Come back, at one's old step."""

    during = UNDER_WAY

    def check(self, scene: Scene[Rummy]) -> None:
        if scene.seat in scene.state.playing:
            raise Refusal("already_playing", seat=scene.seat)
        require_place(scene.rulebook, scene.table)

    def apply(self, draft: Draft[Rummy]) -> None:
        welcome(draft, draft.seat)


class Retire(seating.Retire[Rummy], frozen=True, tag="retire"):
    """Sit out. In mid-round the hand goes under the stock, and the melds stay."""

    def check(self, scene: Scene[Rummy]) -> None:
        # Sitting out loses nothing, so the shared device may do it too.
        scene.require_playing(scene.seat)


class PlacePeg(Command[Rummy], frozen=True, tag="place"):
    """Choose where someone who has not played yet starts, and where they sit."""

    right = Right.HOST
    during = UNDER_WAY

    step: Number
    left_of: Number | None = None

    def check(self, scene: Scene[Rummy]) -> None:
        require_on_board(scene, scene.seat, self.left_of)
        require_step(scene.state, self.step)
        if not scene.state.is_new(scene.seat):
            raise Refusal("not_a_newcomer", seat=scene.seat)
        if self.left_of == scene.seat:
            raise Refusal("left_of_oneself")

    def apply(self, draft: Draft[Rummy]) -> None:
        state, seat = draft.state, draft.seat
        draft.emit(Placed(seat, self.step, state.round_number))
        if self.left_of is not None:
            order = [other for other in state.turns.order if other != seat]
            order.insert(order.index(self.left_of) + 1, seat)
            draft.emit(Reseated(seat, self.left_of, tuple(order)))
            draft.reconsider()


class Skip(turns.Skip[Rummy], frozen=True, tag="skip"):
    def go_on(self, draft: Draft[Rummy], skipped: int) -> None:
        turn_after(draft, skipped)
