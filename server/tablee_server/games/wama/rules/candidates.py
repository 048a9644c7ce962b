"""The moves worth trying. Their own checks decide which are offered.

Hands are unknown, so a move that names a real card is offered once, with a card that would do.
"""

from collections.abc import Iterator
from typing import get_args

from tablee_events.wama.events import Source
from tablee_projections.wama.state import Wama
from tablee_server.engine.command import Command
from tablee_server.games.wama.rules.actions import Draw, EndTurn, Exchange, PlaceCard
from tablee_server.games.wama.rules.corrections import Retire, Skip
from tablee_server.games.wama.rules.scoring import EnterPoints, EnterTree, Finish
from tablee_server.games.wama.rules.secrets import Peek, TellSecret
from tablee_server.games.wama.rules.setup import LayDescendant, TurnUp


def candidates(state: Wama, seats: tuple[int, ...]) -> Iterator[Command[Wama]]:
    yield from _following(state, seats) if state.options.follows else _scoring(state, seats)
    yield Skip()
    yield from (Retire(seat=seat) for seat in seats)


def _following(state: Wama, seats: tuple[int, ...]) -> Iterator[Command[Wama]]:
    seen = {*state.owners, *state.face_up.values()}
    unseen = [card for card in state.edition.ancestor if card not in seen]
    # These never call for a warning.
    safe = [
        c for c in unseen if state.edition.ancestor[c].shape == "double" and c not in state.holders
    ]
    examples = (safe or unseen)[:1]
    if (seat := state.turn) is not None and seat in seats:
        for card in examples:
            yield from (
                PlaceCard(place, card, sure=not safe, seat=seat) for place in state.tree(seat).free
            )
        yield from (Draw(source, seat=seat) for source in get_args(Source))
        yield from (EndTurn(seat=seat), Peek(seat=seat))
    for seat in seats:
        if seat in (state.turn, state.drawer):
            yield from (Exchange(target, seat=seat) for target in state.playing)
        yield LayDescendant(seat=seat)
        yield TellSecret(min(state.edition.secret), seat=seat)
    yield from (TurnUp(slot, card) for slot in state.face_up for card in examples)


def _scoring(state: Wama, seats: tuple[int, ...]) -> Iterator[Command[Wama]]:
    yield from (Finish(first) for first in (*state.playing, None))
    for seat in seats:
        descendants = (c for c in state.edition.descendant if state.owners.get(c, seat) == seat)
        yield EnterTree((next(descendants, None),), seat=seat)
        yield EnterPoints(subtotal=0, seat=seat)
