"""The ways out when the cardboard and the server disagree, or someone must leave."""

from typing import Annotated

from msgspec import Meta

from tablee_events.al_masjid import events as e
from tablee_events.al_masjid.sums import BRICKS
from tablee_events.board import PurchaseOffered, TurnSkipped
from tablee_events.table import Retired
from tablee_projections.al_masjid.state import AlMasjid
from tablee_server.rules import board, turn_taking
from tablee_server.rules.al_masjid import setup, turn
from tablee_server.rules.al_masjid.deeds import drop_sale
from tablee_server.rules.board_corrections import CorrectOwner, CorrectPawn, require_on_board
from tablee_server.rules.command import Draft, Scene
from tablee_server.rules.fields import Number
from tablee_server.rules.flow import Correction
from tablee_server.rules.money import CorrectMoney
from tablee_server.rules.refusal import Refusal


def reconsider(draft: Draft[AlMasjid]) -> None:
    """Go on from a prompt that a correction or a departure has made pointless."""
    game = draft.game
    match game.prompt:
        case e.DealAwaited(seat):
            if seat not in game.playing or turn.is_over(game):
                waiting = () if turn.is_over(game) else setup.still_to_be_dealt(game, seat)
                setup.deal_on(draft, waiting)
        case _ if game.turn not in game.playing or turn.is_over(game):
            turn.next_turn(draft)
        case PurchaseOffered(seat, square) | e.AuctionOpened(seat, square) if (
            square in game.track.owners
        ):
            turn.finish_move(draft, seat)
        case e.AuctionOpened(seat, square):
            bidder, bid = game.auction.bidder, game.auction.bid
            if bidder is None or (bidder in game.playing and game.ledger.cash(bidder) >= bid):
                turn.close_auction_if_over(draft)
            else:
                turn.open_auction(draft, seat, square)
        case e.SaleProposed(owner, _, square) as sale if game.track.owners.get(square) != owner:
            drop_sale(draft, sale)
        case e.PieceOffered(seat, piece):
            if game.builders[seat].site is None or game.builders[seat].next_piece != piece:
                turn.arrive(draft, seat)


class Skip(turn_taking.Skip[AlMasjid], frozen=True, tag="skip"):
    def apply(self, draft: Draft[AlMasjid]) -> None:
        draft.emit(TurnSkipped(self.skipped(draft)))
        turn.next_turn(draft)


class Retire(turn_taking.Retire[AlMasjid], frozen=True, tag="retire"):
    def apply(self, draft: Draft[AlMasjid]) -> None:
        draft.emit(Retired(draft.seat))
        board.hand_everything_over(draft, draft.seat, None, "leave")
        reconsider(draft)


class CorrectDeed(CorrectOwner, frozen=True, tag="correct_owner"):
    def check(self, scene: Scene[AlMasjid]) -> None:
        super().check(scene)
        board.require_square(self.square, scene.game.edition.deed_at)
        if any(builder.site == self.square for builder in scene.game.builders.values()):
            raise Refusal("mosque_stands_there")


class CorrectMosque(Correction[AlMasjid], frozen=True, tag="correct_mosque"):
    """State a player's whole mosque as it really stands."""

    support: bool
    bricks: Annotated[int, Meta(ge=0, le=BRICKS)]
    site: Number | None = None
    dome: bool = False

    def check(self, scene: Scene[AlMasjid]) -> None:
        require_on_board(scene, scene.seat)
        if self.site is not None and scene.game.track.owners.get(self.site) != scene.seat:
            raise Refusal("site_outside_group")
        unsupported = self.site is not None and not self.support
        if unsupported or (self.dome and (self.site is None or self.bricks < BRICKS)):
            raise Refusal("mosque_order")

    def mend(self, draft: Draft[AlMasjid]) -> None:
        draft.emit(e.MosqueCorrected(draft.seat, self.support, self.site, self.bricks, self.dome))


COMMANDS = (Skip, Retire, CorrectMoney, CorrectPawn, CorrectDeed, CorrectMosque)
