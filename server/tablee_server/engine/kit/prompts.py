"""Checking a command against what the game is waiting for."""

from typing import Protocol, TypeVar

from tablee_events.event import Prompt
from tablee_projections.state import GameState
from tablee_server.engine.command import Scene
from tablee_server.errors import Refusal


class Prompting(GameState, Protocol):
    @property
    def prompt(self) -> Prompt | None: ...


W = TypeVar("W", bound=Prompting)
P = TypeVar("P", bound=Prompt)


def out_of_step(state: Prompting) -> Refusal:
    """The refusal that says what the game is waiting for instead."""
    if state.prompt is None:
        return Refusal("status_finished")
    return Refusal(f"awaiting_{state.prompt.awaits}", seat=state.prompt.seat)


def awaited(state: Prompting, kind: type[P]) -> P:
    """The open prompt, which must be of this kind."""
    if not isinstance(state.prompt, kind):
        raise out_of_step(state)
    return state.prompt


def asked_of(scene: Scene[W], kind: type[P]) -> P:
    """The open prompt, which must be of this kind and put to the seat acted for."""
    prompt = scene.state.prompt
    if prompt and prompt.seat != scene.seat and scene.state.turn != scene.seat:
        raise Refusal("not_your_turn", seat=prompt.seat)
    if prompt and prompt.seat != scene.seat:
        raise out_of_step(scene.state)
    return awaited(scene.state, kind)
