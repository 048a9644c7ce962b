"""Who asks next, and when the game is over."""

from tablee_events.familles import events as e
from tablee_events.table import Ended
from tablee_projections.familles.state import Familles
from tablee_server.engine.command import Draft
from tablee_server.engine.kit.turns import present


def leaders(state: Familles) -> tuple[int, ...]:
    return tuple(seat for seat in state.ranking[:1] if state.scores[seat])


def is_decided(state: Familles) -> bool:
    return not state.unlaid or len(state.playing) < 2


def pass_turn(draft: Draft[Familles]) -> None:
    if _settles(draft):
        return
    state = draft.state
    draft.emit(state.turns.next_turn([seat for seat in _present(draft) if seat not in state.out]))
    ask_on(draft)


def ask_on(draft: Draft[Familles]) -> None:
    """The player whose turn it is asks, if they have a card and someone to ask (rulings 7, 8)."""
    seat = draft.state.turn
    if seat in _present(draft) and draft.state.pile and not draft.state.hands[seat]:
        draft.emit(e.Refilled(seat))
    if _settles(draft):
        return
    state = draft.state
    if seat not in state.holders or len(state.holders) < 2:
        pass_turn(draft)
    # A family laid meanwhile must not void the ask that someone is entering.
    elif state.prompt != e.AskAwaited(seat):
        draft.emit(e.AskAwaited(seat))


def reconsider(draft: Draft[Familles]) -> None:
    """Go on after something out of turn. An ask that is under way is seen through if it can be."""
    if _ends(draft):
        return
    _return_absent_hands(draft)
    state = draft.state
    match state.prompt:
        case e.AskAwaited() | None if state.logs_all:
            ask_on(draft)
        case e.LuckAwaited() | e.ReplyAwaited() if state.turn not in _present(draft):
            pass_turn(draft)
        case e.LuckAwaited() if not state.pile:
            pass_turn(draft)
        case e.ReplyAwaited(target) if target not in _present(draft):
            ask_on(draft)


def _present(draft: Draft[Familles]) -> list[int]:
    return present(draft, least=2)


def _return_absent_hands(draft: Draft[Familles]) -> None:
    """The absent keep their laid families, but no other could be made without their cards."""
    state = draft.state
    if state.logs_all:
        absent = [seat for seat in state.holders if seat not in _present(draft)]
        draft.emit(*(e.HandReturned(seat, state.hands[seat]) for seat in absent))


def _settles(draft: Draft[Familles]) -> bool:
    """Do what follows from an empty pile, and say whether the game is over."""
    _return_absent_hands(draft)
    state = draft.state
    if state.unlaid and not state.pile:
        gone = (seat for seat in state.playing if not state.hands[seat] and seat not in state.out)
        draft.emit(*map(e.WentOut, gone))
        if len(state.holders) == 1:
            draft.emit(*(e.Laid(state.holders[0], family) for family in state.unlaid))
    return _ends(draft)


def _ends(draft: Draft[Familles]) -> bool:
    state = draft.state
    if is_decided(state):
        draft.emit(Ended(leaders(state), "last_standing" if state.unlaid else "all_laid"))
    return draft.state.over
