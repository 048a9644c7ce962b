"""What a viewer sees of a game of WAMA."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

from tablee_events.event import Prompt
from tablee_events.wama.edition import Ancestor, Colour, Descendant, Family
from tablee_events.wama.events import Ending, Figures, PointsEntered, Slot
from tablee_projections.roster import Viewer
from tablee_projections.wama.score import Line, Score
from tablee_projections.wama.tree import Card, Missing

if TYPE_CHECKING:
    from tablee_projections.wama.state import Wama


class Player(Struct, frozen=True):
    seat: int
    #: By place.
    tree: dict[int, Card]
    free: list[int]
    missing: Missing
    hand: int
    #: The server has their secret objective; it has their tree or their points.
    told: bool
    entered: bool
    #: As everyone sees it: without the secret objective, until the end.
    score: Score
    #: Their progress on that objective, for them alone.
    secret: Line | None
    count: PointsEntered | None


class Deck(Struct, frozen=True):
    """What the screens need to take card numbers."""

    families: dict[Colour, Family]
    numbers: dict[Colour, list[int]]
    descendants: tuple[Descendant, ...]
    secrets: list[int]
    #: Only for those who may enter a whole tree.
    ancestors: tuple[Ancestor, ...]


class WamaView(Struct, frozen=True):
    #: Whether turns are entered, or only the score.
    follows: bool
    players: list[Player]
    prompt: Prompt | None
    pile: int
    face_up: dict[Slot, Ancestor | None]
    #: The seat of each card that is known to be someone's.
    owners: dict[int, int]
    first: int | None
    stopped: Ending | None
    figures: Figures
    deck: Deck


def holds_alone(viewer: Viewer, seat: int) -> bool:
    """Ruling 10. A device that is passed around is nobody's own."""
    return viewer.seat == seat and viewer.here == (seat,) and viewer.role != "shared"


def view_of(state: Wama, viewer: Viewer) -> WamaView:
    edition, follows = state.edition, state.options.follows
    enters_trees = state.options.cards == "edition" and (
        viewer.corrects if follows else bool(viewer.plays)
    )
    return WamaView(
        follows=follows,
        players=[_player(state, seat, viewer) for seat in state.turns.order],
        prompt=state.prompt,
        pile=state.pile if follows else 0,
        face_up={
            slot: None if card is None else edition.ancestor[card]
            for slot, card in state.face_up.items()
        },
        owners=state.owners,
        first=state.first,
        stopped=state.stopped,
        figures=state.figures,
        deck=Deck(
            families=edition.family,
            numbers={
                colour: sorted(card.number for card in edition.ancestors if card.colour == colour)
                for colour in edition.family
            },
            descendants=edition.descendants,
            secrets=sorted(edition.secret),
            ancestors=edition.ancestors if enters_trees else (),
        ),
    )


def _player(state: Wama, seat: int, viewer: Viewer) -> Player:
    tree = state.tree(seat)
    # A look is only granted on the seat's own turn, and ends with the next move.
    sees = holds_alone(viewer, seat) or (viewer.peeking and seat == state.turn)
    return Player(
        seat=seat,
        tree=tree.cards,
        free=tree.free,
        missing=state.missing(seat),
        hand=state.hands[seat],
        told=seat in state.secrets,
        entered=state.entered(seat),
        score=state.score(seat, with_secret=state.opened or viewer.hindsight),
        secret=state.score(seat, with_secret=True).secret if sees else None,
        count=state.counts.get(seat),
    )
