"""What a viewer sees of a game of Monovide."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

from tablee_events.board import Rolled
from tablee_events.event import Prompt
from tablee_events.monovide.edition import Card, Square, Title
from tablee_events.monovide.events import AnswerAwaited, Bankrupt
from tablee_events.monovide.sums import Sums
from tablee_projections.monovide.reading import OpenQuestion, Verdict, open_question, verdict_on
from tablee_projections.roster import Viewer

if TYPE_CHECKING:
    from tablee_projections.monovide.state import Monovide


class Player(Struct, frozen=True):
    seat: int
    worth: int
    exit_cards: int
    #: Whom they have offered an exit card to.
    offers_to: int | None
    #: Their place in the Inferi, 0 being the centre; none for the living.
    locus: int | None


class MonovideView(Struct, frozen=True):
    balances: dict[str, int]
    pawns: list[int | None]
    owners: dict[int, int]
    domus: dict[int, int]
    #: What stopping on each owned square costs now, tax included.
    rents: dict[int, int]
    players: list[Player]
    bankrupt: tuple[Bankrupt, ...]
    round: int
    last_round: bool
    last_roll: Rolled | None
    prompt: Prompt | None
    question: OpenQuestion | None
    verdict: Verdict | None
    card: Card | None
    squares: tuple[Square, ...]
    places: list[str]
    titles: dict[int, Title]
    decks: dict[str, list[int]]
    sums: Sums


def view_of(state: Monovide, viewer: Viewer) -> MonovideView:
    edition, asked = state.edition, state.prompt
    return MonovideView(
        balances=state.ledger.balances,
        pawns=state.track.pawns_by_seat(),
        owners=state.track.owners,
        domus=state.domus,
        rents={
            square: state.rent(square) + state.domus_tax(square) for square in state.track.owners
        },
        players=[_player(state, seat) for seat in state.playing],
        bankrupt=state.bankrupt,
        round=state.turns.round,
        last_round=state.last_round,
        last_roll=state.turns.last_roll,
        prompt=state.prompt,
        question=open_question(edition, state.question, asked, viewer)
        if state.question and isinstance(asked, AnswerAwaited)
        else None,
        verdict=verdict_on(edition, state.verdict) if state.verdict else None,
        card=edition.card[state.drawn.card] if state.drawn and state.drawn.card else None,
        squares=edition.squares,
        places=edition.places,
        titles=edition.title_at,
        decks={"fortuna": list(edition.card), "questions": list(edition.question)},
        sums=state.sums,
    )


def _player(state: Monovide, seat: int) -> Player:
    stay = state.inferi.get(seat)
    cards, buyer = len(state.exit_cards[seat]), state.exit_offers.get(seat)
    return Player(seat, state.worth(seat), cards, buyer, stay.locus if stay else None)
