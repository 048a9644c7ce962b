"""A turn: place, draw, exchange, in that order and at least one of them (ruling 7)."""

from tablee_events.wama import events as e
from tablee_projections.wama.state import Wama
from tablee_server.engine.command import Command, Draft, Scene
from tablee_server.engine.fields import Number
from tablee_server.engine.kit.prompts import asked_of
from tablee_server.errors import Refusal
from tablee_server.games.wama.rules.checks import require_following, require_unseen
from tablee_server.games.wama.rules.turn import go_on, next_turn


def _require_own_turn(scene: Scene[Wama]) -> None:
    require_following(scene.state)
    asked_of(scene, e.ActionAwaited)


def _require_card_in_hand(state: Wama, seat: int) -> None:
    if not state.hands[seat]:
        raise Refusal("wama_empty_hand", seat=seat)


class PlaceCard(Command[Wama], frozen=True, tag="place"):
    answers = True

    place: Number
    card: Number
    #: The player has read the warning, and goes ahead.
    sure: bool = False

    def check(self, scene: Scene[Wama]) -> None:
        _require_own_turn(scene)
        state, seat = scene.state, scene.seat
        if state.placed:
            raise Refusal("wama_one_card")
        _require_card_in_hand(state, seat)
        if self.place not in state.tree(seat).free:
            raise Refusal("wama_not_free")
        require_unseen(state, self.card)
        if not self.sure:
            self._warn(state, seat)

    def _warn(self, state: Wama, seat: int) -> None:
        grown = state.tree(seat).with_card(self.place, state.edition.ancestor[self.card])
        if grown.missing(state.figures.smallest_tree).hopeless and not state.missing(seat).hopeless:
            raise Refusal("wama_dead_end", number=self.card, least=state.figures.smallest_tree)
        # Only a warning, since an exchange may have gone unrecorded.
        if seat not in (holders := state.holders.get(self.card, (seat,))):
            raise Refusal("wama_held", number=self.card, seat=holders[0])

    def apply(self, draft: Draft[Wama]) -> None:
        draft.emit(e.Placed(draft.seat, self.place, self.card))
        go_on(draft, draft.seat)


class Draw(Command[Wama], frozen=True, tag="draw"):
    """The turn moves on at once, which saves a tap. An exchange may still follow."""

    answers = True

    source: e.Source = "pile"
    #: Ruling 12: the card that replaces a face-up one. It may be reported later instead.
    replacement: Number | None = None

    def check(self, scene: Scene[Wama]) -> None:
        _require_own_turn(scene)
        state = scene.state
        if not (state.pile if self.source == "pile" else self.source in state.face_up):
            raise Refusal("wama_nothing_there")
        if self.replacement is not None:
            if self.source == "pile" or not state.pile:
                raise Refusal("wama_no_replacement")
            require_unseen(state, self.replacement)

    def apply(self, draft: Draft[Wama]) -> None:
        state, slot = draft.state, self.source
        if slot == "pile":
            draft.emit(e.Drew(draft.seat, slot, None))
        else:
            after = e.TurnedUp(slot, self.replacement) if state.pile else e.SlotEmptied(slot)
            draft.emit(e.Drew(draft.seat, slot, state.face_up[slot]), after)
        next_turn(draft)


class Exchange(Command[Wama], frozen=True, tag="exchange"):
    """Ruling 8. Whoever has just drawn may exchange until the next player acts."""

    answers = True

    target: Number

    def check(self, scene: Scene[Wama]) -> None:
        if scene.seat != scene.state.drawer:
            _require_own_turn(scene)
        scene.require_playing(scene.seat)
        scene.require_playing(self.target)
        if self.target == scene.seat:
            raise Refusal("wama_with_oneself")
        _require_card_in_hand(scene.state, scene.seat)
        _require_card_in_hand(scene.state, self.target)

    def apply(self, draft: Draft[Wama]) -> None:
        draft.emit(e.Exchanged(draft.seat, self.target))
        if draft.seat == draft.state.turn:
            next_turn(draft)


class EndTurn(Command[Wama], frozen=True, tag="end_turn"):
    answers = True

    def check(self, scene: Scene[Wama]) -> None:
        _require_own_turn(scene)
        if not scene.state.placed:
            raise Refusal("wama_act_first")

    def apply(self, draft: Draft[Wama]) -> None:
        next_turn(draft)
