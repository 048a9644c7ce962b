"""Ruling 5: bidding by phone, or aloud with the banker entering the outcome."""

from tablee_events.al_masjid.events import AuctionOpened, BidMade, Passed
from tablee_projections.al_masjid.state import AlMasjid
from tablee_server.engine.command import Command, Draft, Right, Scene
from tablee_server.engine.fields import Amount, Number
from tablee_server.engine.kit.prompts import awaited
from tablee_server.errors import Malformed, Refusal
from tablee_server.games.al_masjid.rules.turn import close_auction, close_auction_if_over


def _require_bid(scene: Scene[AlMasjid], seat: int, amount: int, least: int) -> None:
    scene.require_playing(seat)
    if amount < least:
        raise Refusal("bid_too_low", least=least)
    if amount > scene.state.ledger.cash(seat):
        raise Refusal("bid_beyond_cash", seat=seat, held=scene.state.ledger.cash(seat))


def _require_outbid(scene: Scene[AlMasjid]) -> None:
    awaited(scene.state, AuctionOpened)
    if scene.state.auction.bidder == scene.seat:
        raise Refusal("top_bidder", seat=scene.seat)


class Bid(Command[AlMasjid], frozen=True, tag="bid"):
    answers = True

    amount: Amount

    def check(self, scene: Scene[AlMasjid]) -> None:
        _require_outbid(scene)
        _require_bid(scene, scene.seat, self.amount, scene.state.least_bid)

    def apply(self, draft: Draft[AlMasjid]) -> None:
        draft.emit(BidMade(draft.seat, self.amount))
        close_auction_if_over(draft)


class Pass(Command[AlMasjid], frozen=True, tag="pass"):
    answers = True

    def check(self, scene: Scene[AlMasjid]) -> None:
        _require_outbid(scene)
        scene.require_playing(scene.seat)
        if scene.seat in scene.state.auction.passed:
            raise Refusal("already_passed", seat=scene.seat)

    def apply(self, draft: Draft[AlMasjid]) -> None:
        draft.emit(Passed(draft.seat))
        close_auction_if_over(draft)


class CloseAuction(Command[AlMasjid], frozen=True, tag="close_auction"):
    """With no winner given, the top bid stands, if there is one."""

    right = Right.BANKER
    answers = True

    winner: Number | None = None
    price: Amount | None = None

    def check(self, scene: Scene[AlMasjid]) -> None:
        state = scene.state
        awaited(state, AuctionOpened)
        if self.winner is not None and self.price is not None:
            least = state.auction.bid if self.winner == state.auction.bidder else state.least_bid
            _require_bid(scene, self.winner, self.price, least)
        elif (self.winner, self.price) != (None, None):
            raise Malformed("field_missing", field="price" if self.price is None else "winner")

    def apply(self, draft: Draft[AlMasjid]) -> None:
        if self.price is None:
            close_auction(draft, draft.state.auction.bidder, draft.state.auction.bid)
        else:
            close_auction(draft, self.winner, self.price)
