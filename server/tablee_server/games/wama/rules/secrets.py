"""Ruling 10: telling the server a secret objective, and looking at it on a common device."""

from tablee_events.table import SecretSeen
from tablee_events.wama.events import SecretTold
from tablee_projections.wama.state import Wama
from tablee_projections.wama.view import holds_alone
from tablee_server.engine.command import Command, Draft, Scene
from tablee_server.engine.fields import Number
from tablee_server.errors import Forbidden, Refusal
from tablee_server.games.wama.rules.checks import require_among, require_following


class TellSecret(Command[Wama], frozen=True, tag="tell_secret"):
    """A card that another player has told is accepted: a refusal would give theirs away."""

    card: Number

    def check(self, scene: Scene[Wama]) -> None:
        require_following(scene.state)
        scene.require_playing(scene.seat)
        require_among(self.card, scene.state.edition.secret, "secret")
        if scene.seat in scene.state.secrets:
            if scene.state.stopped:
                raise Refusal("already_answered")
            _require_at_hand(scene)

    def apply(self, draft: Draft[Wama]) -> None:
        draft.emit(SecretTold(draft.seat, self.card))
        draft.reconsider()


class Peek(Command[Wama], frozen=True, tag="peek"):
    """On their turn, a player with no phone of their own looks at their progress. All are told."""

    answers = True

    def check(self, scene: Scene[Wama]) -> None:
        state, seat = scene.state, scene.seat
        _require_at_hand(scene)
        if seat not in state.secrets or holds_alone(scene.viewer, seat):
            raise Refusal("wama_nothing_hidden")
        if state.turn != seat:
            raise Refusal("not_your_turn", seat=state.turn)

    def apply(self, draft: Draft[Wama]) -> None:
        draft.emit(SecretSeen(draft.seat, draft.actor.seat))


def _require_at_hand(scene: Scene[Wama]) -> None:
    """Acting for a seat gives no right to its secret, unless it is played at this very device."""
    if scene.seat not in scene.viewer.here:
        raise Forbidden("wama_not_your_secret", seat=scene.seat)
