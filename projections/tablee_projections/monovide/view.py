"""What a viewer sees of a game of Monovide."""

from msgspec import Struct

from tablee_events.monovide.edition import Card, Title
from tablee_events.monovide.events import Bankrupt
from tablee_events.monovide.sums import Sums
from tablee_projections.board import BoardView
from tablee_projections.monovide.reading import OpenQuestion, Verdict


class Player(Struct, frozen=True):
    seat: int
    worth: int
    exit_cards: int
    #: Whom they have offered an exit card to.
    offers_to: int | None
    #: Their place in the Inferi, 0 being the centre; none for the living.
    locus: int | None


class MonovideView(BoardView, frozen=True):
    domus: dict[int, int]
    #: What stopping on each owned square costs now, tax included.
    rents: dict[int, int]
    players: list[Player]
    bankrupt: tuple[Bankrupt, ...]
    last_round: bool
    question: OpenQuestion | None
    verdict: Verdict | None
    card: Card | None
    titles: dict[int, Title]
    decks: dict[str, list[int]]
    sums: Sums
