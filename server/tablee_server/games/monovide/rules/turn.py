"""Whose turn comes next, and when the game is over."""

from datetime import timedelta

from msgspec.structs import replace

from tablee_events.board import RollAwaited
from tablee_events.monovide.events import LastRound, WayOutAwaited
from tablee_events.table import Ended
from tablee_projections.monovide.state import Monovide
from tablee_server.engine.command import Draft
from tablee_server.engine.kit.turns import highest, present


def leaders(state: Monovide) -> tuple[int, ...]:
    return highest({seat: state.worth(seat) for seat in state.playing})


def without_no_shows(state: Monovide, absent: tuple[int, ...]) -> Monovide:
    """Ruling 19: a stake that was never put at risk wins nothing."""
    no_shows = [seat for seat in state.playing if seat in absent and seat not in state.rolled]
    if len(no_shows) == len(state.playing):
        return state
    return replace(state, turns=replace(state.turns, out=(*state.turns.out, *no_shows)))


def next_turn(draft: Draft[Monovide]) -> None:
    """Ruling 16: once a limit is reached the round is completed, and the greatest worth wins."""
    state, limit = draft.state, draft.state.options
    if len(state.playing) < 2:
        draft.emit(Ended(state.playing, "last_standing"))
        return
    began = state.turns.next_turn(present(draft))
    minutes = draft.table.played_by(draft.now) / timedelta(minutes=1)
    time_is_up = limit.minutes is not None and minutes >= limit.minutes
    if began.round > state.turns.round > 0 and (state.last_round or time_is_up):
        draft.emit(Ended(draft.rulebook.leaders_at(draft.table), "limit"))
        return
    if not state.last_round and (time_is_up or began.round == limit.rounds):
        draft.emit(LastRound())
    draft.emit(began)
    prompt_turn(draft, began.seat)


def prompt_turn(draft: Draft[Monovide], seat: int) -> None:
    draft.emit(WayOutAwaited(seat) if seat in draft.state.inferi else RollAwaited(seat))
