"""The ways out when the cardboard and the server disagree."""

from tablee_events.rummy import events as e
from tablee_projections.rummy.round import Round
from tablee_projections.rummy.state import Rummy
from tablee_server.engine.command import UNDER_WAY, Draft, Scene
from tablee_server.engine.fields import Count, Number, Numbers
from tablee_server.engine.flow import Correction
from tablee_server.errors import Refusal
from tablee_server.games.rummy.rules.company import require_on_board, require_step
from tablee_server.games.rummy.rules.fields import Card, Cards
from tablee_server.games.rummy.rules.melds import read_meld, require_copies
from tablee_server.games.rummy.rules.rounds import (
    begin_turn,
    current,
    deal,
    with_cards,
    write_round,
)
from tablee_server.games.rummy.rules.scoring import require_dealt_in
from tablee_server.games.rummy.rules.sheet import corrected
from tablee_server.games.rummy.rules.turn import spread_of


class CorrectRound(Correction[Rummy], frozen=True, tag="correct_round"):
    """Say again how a round ended. The later ones stand, and the board follows."""

    round: Number
    laid: Numbers = ()
    out: Number | None = None
    #: Who was first, should several now lay the last step in one round.
    first: Number | None = None

    def check(self, scene: Scene[Rummy]) -> None:
        if not 1 <= self.round <= len(scene.state.sheet):
            raise Refusal("no_such_round", number=self.round)
        require_on_board(scene, *self.laid, self.out, self.first)

    def correct(self, draft: Draft[Rummy]) -> None:
        draft.emit(corrected(draft.state, self.round, self.laid, self.out, self.first))


class CorrectStep(Correction[Rummy], frozen=True, tag="correct_step"):
    step: Number

    def check(self, scene: Scene[Rummy]) -> None:
        require_on_board(scene, scene.seat)
        require_step(scene.state, self.step)
        if scene.seat == scene.state.winner:
            raise Refusal("mend_the_winning_round", seat=scene.seat)

    def correct(self, draft: Draft[Rummy]) -> None:
        draft.emit(e.Placed(draft.seat, self.step, draft.state.round_number))


class InRound(Correction[Rummy], frozen=True):
    """A correction to the round being played."""

    during = UNDER_WAY


class CorrectDealer(InRound, frozen=True, tag="correct_dealer"):
    """Deal the round again, from this seat."""

    def check(self, scene: Scene[Rummy]) -> None:
        current(scene.state)
        scene.require_playing(scene.seat)

    def correct(self, draft: Draft[Rummy]) -> None:
        deal(draft, draft.seat)


class CloseRound(InRound, frozen=True, tag="close_round"):
    """End a round as a score sheet would, when its log was dropped or nobody can go out."""

    laid: Numbers = ()
    out: Number | None = None
    first: Number | None = None

    def check(self, scene: Scene[Rummy]) -> None:
        with_cards(scene.state)
        require_dealt_in(scene, *self.laid, self.out, self.first)

    def correct(self, draft: Draft[Rummy]) -> None:
        write_round(draft, self.laid, self.out, self.first)


def _holding(scene: Scene[Rummy]) -> Round:
    cards = with_cards(scene.state)
    if scene.seat not in cards.hands:
        raise Refusal("not_dealt_in", seat=scene.seat)
    return cards


def _stock_after(cards: Round, taken: int) -> int:
    """Whatever a count gains or loses, the stock makes up, so that the decks stay whole."""
    if taken > cards.stock:
        raise Refusal("stock_too_small", stock=cards.stock, count=taken)
    return cards.stock - taken


class CorrectTurn(InRound, frozen=True, tag="correct_turn"):
    """It is this seat's turn, from its draw."""

    def correct(self, draft: Draft[Rummy]) -> None:
        _holding(draft)
        begin_turn(draft, draft.seat)


class CorrectHand(InRound, frozen=True, tag="correct_hand"):
    count: Count

    def correct(self, draft: Draft[Rummy]) -> None:
        cards = _holding(draft)
        stock = _stock_after(cards, self.count - cards.hands[draft.seat])
        draft.emit(e.HandCorrected(draft.seat, self.count, stock))


class CorrectPiles(InRound, frozen=True, tag="correct_piles"):
    """Say how many cards the discard pile has, and its top. Those beneath are forgotten."""

    discards: Number
    top: Card | None = None

    def correct(self, draft: Draft[Rummy]) -> None:
        cards = with_cards(draft.state)
        stock = _stock_after(cards, self.discards - len(cards.discards))
        draft.emit(e.PilesCorrected(stock, self.discards, self.top if self.discards else None))
        _require_real_cards(draft)


class CorrectMeld(InRound, frozen=True, tag="correct_meld"):
    meld: Number
    #: With none, it is taken off the table.
    cards: Cards | None = None

    def correct(self, draft: Draft[Rummy]) -> None:
        cards = with_cards(draft.state)
        before = spread_of(cards, self.meld).meld
        after = read_meld(self.cards) if self.cards else None
        stock = _stock_after(cards, len(self.cards or ()) - len(before.cards))
        draft.emit(e.MeldCorrected(self.meld, after, stock))
        _require_real_cards(draft)


def _require_real_cards(scene: Scene[Rummy]) -> None:
    cards = current(scene.state)
    require_copies(cards.seen, (), cards.decks, "copies_all_seen")
