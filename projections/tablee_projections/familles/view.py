"""What a viewer sees of a game of 7 familles. It is the same for everyone."""

from msgspec import Struct

from tablee_events.event import Prompt
from tablee_events.familles.edition import Card
from tablee_events.familles.events import Asked
from tablee_events.table import Colour


class FamilyView(Struct, frozen=True):
    number: int
    name: str
    domain: str
    colour: Colour
    picture: str
    cards: list[int]
    #: Who has laid it.
    owner: int | None


class Player(Struct, frozen=True):
    seat: int
    #: The families laid, in that order.
    families: list[int]
    #: Those of which everyone has seen all six cards go into this hand.
    whole: list[int]
    out: bool


class FamillesView(Struct, frozen=True):
    families: list[FamilyView]
    cards: dict[int, Card]
    #: Counts, by seat. A table that keeps only scores knows neither.
    hands: list[int | None] | None
    pile: int | None
    dealer: int
    #: In turn order.
    players: list[Player]
    ranking: list[int]
    #: The laid families, earliest first.
    laid: list[int]
    prompt: Prompt | None
    last_ask: Asked | None
    #: Whether its asker has the card now.
    obtained: bool
    #: The holder of each card that everyone has seen, if the screens may tell.
    known: dict[int, int]

    @property
    def unlaid(self) -> list[FamilyView]:
        return [family for family in self.families if family.owner is None]
