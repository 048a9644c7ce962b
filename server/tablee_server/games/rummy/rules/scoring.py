"""A score sheet's one entry a round."""

from tablee_projections.rummy.state import Rummy
from tablee_server.engine.command import Command, Draft, Right, Scene
from tablee_server.engine.fields import Number, Numbers
from tablee_server.errors import Refusal
from tablee_server.games.rummy.rules.rounds import current, write_round


def require_dealt_in(scene: Scene[Rummy], *seats: int | None) -> None:
    dealt_in = current(scene.state).seats
    for seat in seats:
        if seat is not None and seat not in dealt_in:
            scene.require_seat(seat)
            raise Refusal("not_dealt_in", seat=seat)


class Score(Command[Rummy], frozen=True, tag="score"):
    """Anyone at the table may keep the sheet."""

    right = Right.MEMBER
    answers = True

    laid: Numbers = ()
    #: Whoever went out has laid their step, named or not.
    out: Number | None = None
    #: Ruling 12: of several who laid the last step, the first.
    first: Number | None = None

    def check(self, scene: Scene[Rummy]) -> None:
        if scene.state.options.log == "full":
            raise Refusal("full_log_scores_itself")
        require_dealt_in(scene, *self.laid, self.out, self.first)

    def apply(self, draft: Draft[Rummy]) -> None:
        write_round(draft, self.laid, self.out, self.first)
