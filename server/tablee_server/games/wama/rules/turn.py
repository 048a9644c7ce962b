"""Whose turn it is, what they can do, and when the game is over."""

from typing import Final

from tablee_events.board import TurnBegan
from tablee_events.table import Ended
from tablee_events.wama import events as e
from tablee_projections.wama.state import Wama
from tablee_server.engine.command import Draft
from tablee_server.engine.kit.turns import highest

IDLE_ROUNDS: Final = 2


def leaders(state: Wama) -> tuple[int, ...]:
    """Ruling 11. Nobody wins a game in which nothing was entered."""
    entered = filter(state.entered, sorted(state.playing))
    return highest({seat: state.score(seat, with_secret=True).total for seat in entered})


def is_decided(state: Wama) -> bool:
    """Ruling 14: whether the trees, as corrected, still give the reason for which play stopped."""
    return (
        state.stopped not in ("tree", "closed")
        or any(state.missing(seat).nothing for seat in state.trees)
        or not any(state.tree(seat).free for seat in state.playing)
    )


def next_turn(draft: Draft[Wama]) -> None:
    state = draft.state
    if state.idle >= IDLE_ROUNDS * len(state.playing):
        stop(draft, "stalled")
    else:
        began = state.turns.next_turn(state.playing)
        draft.emit(began)
        go_on(draft, began.seat)


def go_on(draft: Draft[Wama], seat: int) -> None:
    """Stop the game if it is over (ruling 6). Else wait for this seat, if it can act (ruling 7)."""
    state = draft.state
    if finishers := state.finishers:
        draft.emit(e.FirstNamed(finishers[0]))
        stop(draft, "tree")
    elif not any(state.tree(player).free for player in state.playing):
        stop(draft, "closed")
    elif seat not in state.playing:
        next_turn(draft)
    elif not state.trees[seat]:
        _await(draft, e.DescendantAwaited(seat))
    elif _can_act(state, seat):
        _await(draft, e.ActionAwaited(seat, state.placed))
    else:
        draft.emit(*([] if state.placed else [e.Passed(seat)]))
        next_turn(draft)


def _can_act(state: Wama, seat: int) -> bool:
    places = not state.placed and state.tree(seat).free
    partners = any(state.hands[other] for other in state.playing if other != seat)
    return bool(state.pile or state.face_up or (state.hands[seat] and (places or partners)))


def _await(draft: Draft[Wama], prompt: e.DescendantAwaited | e.ActionAwaited) -> None:
    """A prompt that still stands keeps its version, so that a tap on its way still counts."""
    if prompt != draft.state.prompt or any(isinstance(one, TurnBegan) for one in draft.events):
        draft.emit(prompt)


def stop(draft: Draft[Wama], how: e.Ending) -> None:
    draft.emit(e.Stopped(how))
    _gather_secrets(draft, how)


def _gather_secrets(draft: Draft[Wama], how: e.Ending) -> None:
    """Ruling 10: those who kept their secret objective to themselves now reveal it."""
    state = draft.state
    untold = [seat for seat in state.playing if seat not in state.secrets]
    if state.opened or not untold:
        draft.emit(Ended(leaders(state), how))
    elif state.turn != untold[0]:
        draft.emit(e.SecretAwaited(untold[0]))


def reconsider(draft: Draft[Wama]) -> None:
    """Go on after a change that the game was not waiting for."""
    if not is_decided(draft.state):
        draft.emit(e.WentOn())
    state = draft.state
    if state.stopped:
        _gather_secrets(draft, state.stopped)
    elif len(state.playing) < 2:
        draft.emit(Ended(leaders(state), "last_standing"))
    elif state.turns.current is not None:
        go_on(draft, state.turns.current)
