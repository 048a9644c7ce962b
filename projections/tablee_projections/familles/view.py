"""What a viewer sees of a game of 7 familles. It is the same for everyone."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

from tablee_events.event import Prompt
from tablee_events.familles.edition import Card
from tablee_events.familles.events import Asked
from tablee_events.table import Colour
from tablee_projections.roster import Viewer

if TYPE_CHECKING:
    from tablee_projections.familles.state import Familles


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


def view_of(state: Familles, viewer: Viewer) -> FamillesView:
    owners, places, ask = state.owners, state.seen.places, state.last_ask
    families = [state.edition.family[number] for number in state.options.families]
    remembered = state.unlaid if state.options.open_book or viewer.hindsight else []
    return FamillesView(
        families=[
            FamilyView(
                number=f.number,
                name=f.name,
                domain=f.domain,
                colour=f.colour,
                picture=f.picture,
                cards=state.cards_of(f.number),
                owner=owners.get(f.number),
            )
            for f in families
        ],
        cards={card.number: card for family in families for card in family.cards},
        hands=list(state.hands_by_seat) if state.logs_all else None,
        pile=state.pile if state.logs_all else None,
        dealer=state.turns.order[-1],
        players=[
            Player(
                seat=seat,
                families=[laid.family for laid in state.laid if laid.seat == seat],
                whole=state.whole_in(places, seat),
                out=seat in state.out,
            )
            for seat in state.playing
        ],
        ranking=state.ranking,
        laid=list(owners),
        prompt=state.prompt,
        last_ask=ask,
        obtained=ask is not None and places.get(ask.card) == ask.seat,
        known={c: places[c] for f in remembered for c in state.cards_of(f) if c in places},
    )
