"""The ways out when the cardboard and the server disagree, or someone must leave."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import asdict

from tablee_events.al_masjid import events as e
from tablee_events.al_masjid.sums import BRICKS
from tablee_events.board import CardAwaited, PriceAwaited, PurchaseOffered
from tablee_projections.al_masjid.state import AlMasjid
from tablee_server.engine import seating
from tablee_server.engine.command import Draft, Scene
from tablee_server.engine.fields import Number
from tablee_server.engine.flow import Correction
from tablee_server.engine.kit import board, corrections, turns
from tablee_server.errors import Refusal
from tablee_server.games.al_masjid.rules import setup, turn
from tablee_server.games.al_masjid.rules.deeds import drop_sale


def reconsider(draft: Draft[AlMasjid]) -> None:
    """Go on from a prompt that a correction or a departure has made pointless."""
    state = draft.state
    match state.prompt:
        case e.DealAwaited(seat):
            if seat not in state.playing or turn.is_over(state):
                waiting = () if turn.is_over(state) else setup.still_to_be_dealt(state, seat)
                setup.deal_on(draft, waiting)
        case _ if state.turn not in state.playing or turn.is_over(state):
            turn.next_turn(draft)
        case PurchaseOffered(seat, square) | e.AuctionOpened(seat, square) if (
            square in state.track.owners or square != state.track.pawns[seat]
        ):
            turn.finish_move(draft, seat)
        case PurchaseOffered(seat, square, price) if price != state.price(square):
            turn.arrive(draft, seat)
        case PriceAwaited(seat, square) if square != state.track.pawns[seat]:
            turn.finish_move(draft, seat)
        case PriceAwaited(seat, square) if not state.edition.lacks_figures(square):
            turn.arrive(draft, seat)
        case CardAwaited(seat) | e.VerdictAwaited(seat):
            if state.edition.squares[state.track.pawns[seat]].kind not in state.edition.decks:
                turn.finish_move(draft, seat)
        case e.AuctionOpened(seat, square):
            bidder, bid = state.auction.bidder, state.auction.bid
            if bidder is None or (bidder in state.playing and state.ledger.cash(bidder) >= bid):
                turn.close_auction_if_over(draft)
            else:
                turn.open_auction(draft, seat, square)
        case e.SaleProposed(owner, _, square) as sale if state.track.owners.get(square) != owner:
            drop_sale(draft, sale)
        case e.PieceOffered(seat, piece):
            if state.builders[seat].site is None or state.builders[seat].next_piece != piece:
                turn.arrive(draft, seat)


class Skip(turns.Skip[AlMasjid], frozen=True, tag="skip"):
    def go_on(self, draft: Draft[AlMasjid], skipped: int) -> None:
        turn.next_turn(draft)


class Retire(seating.Retire[AlMasjid], frozen=True, tag="retire"):
    def give_back(self, draft: Draft[AlMasjid]) -> None:
        board.hand_everything_over(draft, draft.seat, None, "leave")


class CorrectDeed(corrections.CorrectOwner[AlMasjid], frozen=True, tag="correct_owner"):
    def check(self, scene: Scene[AlMasjid]) -> None:
        super().check(scene)
        board.require_square(self.square, scene.state.edition.deed_at)
        if any(builder.site == self.square for builder in scene.state.builders.values()):
            raise Refusal("mosque_stands_there")


def _restated(state: AlMasjid, seat: int, **changes: Any) -> e.MosqueCorrected:
    stated = asdict(state.builders[seat]) | changes
    del stated["given"]
    return e.MosqueCorrected(seat, **stated)


class CorrectPawn(corrections.CorrectPawn[AlMasjid], frozen=True, tag="correct_pawn"):
    def correct(self, draft: Draft[AlMasjid]) -> None:
        super().correct(draft)
        state = draft.state
        elsewhere = state.edition.next_square("itikaf", self.square) != self.square
        if state.builders[draft.seat].in_retreat and elsewhere:
            draft.emit(_restated(state, draft.seat, in_retreat=False))


class CorrectMosque(Correction[AlMasjid], frozen=True, tag="correct_mosque"):
    """State how a player really stands. What is not given stays as it is."""

    support: bool | UnsetType = UNSET
    site: Number | UnsetType | None = UNSET
    bricks: Annotated[int, Meta(ge=0, le=BRICKS)] | UnsetType = UNSET
    dome: bool | UnsetType = UNSET
    in_retreat: bool | UnsetType = UNSET
    retreated_before: bool | UnsetType = UNSET
    sacrificing: bool | UnsetType = UNSET
    bought: bool | UnsetType = UNSET

    def _event(self, scene: Scene[AlMasjid]) -> e.MosqueCorrected:
        names = (name for name in e.MosqueCorrected.__struct_fields__ if name != "seat")
        given = {name: value for name in names if (value := getattr(self, name)) is not UNSET}
        return _restated(scene.state, scene.seat, **given)

    def check(self, scene: Scene[AlMasjid]) -> None:
        corrections.require_on_board(scene, scene.seat)
        new = self._event(scene)
        if new.site is not None and scene.state.track.owners.get(new.site) != scene.seat:
            raise Refusal("site_outside_group")
        unsupported = new.site is not None and not new.support
        if unsupported or (new.dome and (new.site is None or new.bricks < BRICKS)):
            raise Refusal("mosque_order")
        if scene.table.status == "finished" and scene.state.ranks == (scene.seat,) and not new.dome:
            raise Refusal("undo_the_dome")

    def correct(self, draft: Draft[AlMasjid]) -> None:
        draft.emit(self._event(draft))
