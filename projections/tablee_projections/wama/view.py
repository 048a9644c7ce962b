"""What a viewer sees of a game of WAMA."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from tablee_events.event import Prompt
from tablee_events.wama.edition import Ancestor, Colour, Descendant, Family
from tablee_events.wama.events import Ending, Figures, PointsEntered, Slot
from tablee_projections.roster import Viewer
from tablee_projections.wama.score import Line, Score
from tablee_projections.wama.tree import Missing


class Player(Struct, frozen=True):
    seat: int
    #: By place. msgspec cannot describe a union of structures that have no tag.
    tree: dict[int, Annotated[Any, Meta(description="An `Ancestor` or a `Descendant`.")]]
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

    @property
    def in_sight(self) -> dict[Colour, list[int]]:
        """The numbers of each family's branch cards that are in a tree or face up."""
        seen = {*self.owners, *(card.number for card in self.face_up.values() if card)}
        return {colour: sorted(seen.intersection(n)) for colour, n in self.deck.numbers.items()}


def holds_alone(viewer: Viewer, seat: int) -> bool:
    """Ruling 10. A device that is passed around is nobody's own."""
    return viewer.seat == seat and viewer.here == (seat,) and viewer.role != "shared"
