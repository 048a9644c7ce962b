"""Calling "Famille"."""

from tablee_events.familles.edition import FAMILY_SIZE
from tablee_events.familles.events import Laid
from tablee_projections.familles.state import Familles
from tablee_server.engine.command import Command, Draft, Scene
from tablee_server.engine.fields import Number
from tablee_server.errors import Refusal


def require_in_play(state: Familles, family: int) -> None:
    if family not in state.options.families:
        raise Refusal("no_such_family", number=family)


def require_unlaid(state: Familles, family: int) -> None:
    require_in_play(state, family)
    if (owner := state.owners.get(family)) is not None:
        raise Refusal("family_laid", family=state.edition.family[family].name, seat=owner)


def require_layable(scene: Scene[Familles], seat: int, family: int) -> None:
    state = scene.state
    scene.require_playing(seat)
    require_unlaid(state, family)
    if state.logs_all and state.hands[seat] < FAMILY_SIZE:
        raise Refusal("hand_too_small", seat=seat, count=state.hands[seat])


class Lay(Command[Familles], frozen=True, tag="lay"):
    """Ruling 6: at any moment, and it neither gives nor takes a turn."""

    family: Number

    def check(self, scene: Scene[Familles]) -> None:
        require_layable(scene, scene.seat, self.family)

    def apply(self, draft: Draft[Familles]) -> None:
        draft.emit(Laid(draft.seat, self.family))
        draft.reconsider()
