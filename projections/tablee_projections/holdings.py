"""What each player would like more of. The audit reads it to tell who gained by a change."""

from functools import singledispatch

from tablee_projections.state import GameState


@singledispatch
def holdings(state: GameState, seat: int) -> tuple[int, ...]:
    """Public figures, each better when higher. A game with more than a score registers its own."""
    return (state.scores.get(seat, 0),)
