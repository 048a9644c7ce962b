"""What a viewer sees of a game of Al Masjid."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from tablee_events.al_masjid.edition import Deed, Square
from tablee_events.al_masjid.events import AuctionOpened, VerdictAwaited
from tablee_events.al_masjid.sums import Sums
from tablee_events.board import Band, Rolled
from tablee_events.event import Prompt
from tablee_projections.al_masjid.builder import Builder
from tablee_projections.roster import Viewer

if TYPE_CHECKING:
    from tablee_projections.al_masjid.state import AlMasjid

Need = Literal["group", "support", "site", "brick", "dome"]


class Player(Struct, frozen=True):
    seat: int
    mosque: Builder
    groups: list[Band]
    #: What stands between this player and the next piece of their mosque.
    needs: list[Need]


class AuctionView(Struct, frozen=True):
    bidder: int | None
    bid: int
    least: int
    passed: tuple[int, ...]


class CardView(Struct, frozen=True):
    deck: str
    number: int
    text: str
    picture: str
    #: For those who judge, and for everyone once they have.
    answer: str | None


class AlMasjidView(Struct, frozen=True):
    balances: dict[str, int]
    pawns: list[int | None]
    owners: dict[int, int]
    players: list[Player]
    ranks: tuple[int, ...]
    locked: bool
    #: While it is locked: what each deed would cost under ruling 18.
    buy_up: dict[int, int]
    round: int
    last_roll: Rolled | None
    #: The player to move has already rolled this turn.
    rolled: bool
    prompt: Prompt | None
    auction: AuctionView | None
    card: CardView | None
    squares: tuple[Square, ...]
    places: list[str]
    deeds: dict[int, Deed]
    decks: dict[str, list[int]]
    sums: Sums


def view_of(state: AlMasjid, viewer: Viewer) -> AlMasjidView:
    auction = state.auction
    return AlMasjidView(
        balances=state.ledger.balances,
        pawns=state.track.pawns_by_seat(),
        owners=state.track.owners,
        players=[_player(state, seat) for seat in state.turns.playing],
        ranks=state.ranks,
        locked=state.long_locked,
        buy_up={s: state.price(s) for s in state.edition.deed_at} if state.long_locked else {},
        round=state.turns.round,
        last_roll=state.turns.last_roll,
        rolled=bool(state.turns.rolls),
        prompt=state.prompt,
        auction=AuctionView(auction.bidder, auction.bid, state.least_bid, auction.passed)
        if isinstance(state.prompt, AuctionOpened)
        else None,
        card=_card(state, viewer),
        squares=state.edition.squares,
        places=state.edition.places,
        deeds=state.edition.deed_at,
        decks={name: list(cards) for name, cards in state.edition.decks.items()},
        sums=state.sums,
    )


def _player(state: AlMasjid, seat: int) -> Player:
    builder, groups = state.builders[seat], state.complete_groups(seat)
    needs: list[Need] = []
    if builder.site is None:
        needs += [] if groups else ["group"]
        needs += [] if builder.support else ["support"]
        needs = needs or ["site"]
    elif not builder.dome:
        needs = [builder.next_piece]
    return Player(seat, builder, groups, needs)


def _card(state: AlMasjid, viewer: Viewer) -> CardView | None:
    card = state.card
    if card is None or state.drawn is None:
        return None
    asked = state.drawn.seat
    is_theirs_alone = viewer.seat == asked and viewer.here == (asked,)
    judges = bool(viewer.plays) and not is_theirs_alone
    shown = judges or not isinstance(state.prompt, VerdictAwaited)
    answer = card.answer if shown else None
    return CardView(state.drawn.deck, card.number, card.text, card.picture, answer)
