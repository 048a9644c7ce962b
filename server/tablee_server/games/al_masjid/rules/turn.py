"""A turn, step by step: each runs on by itself until someone has a choice to make."""

from typing import Final, Literal

from tablee_events.al_masjid import events as e
from tablee_events.al_masjid.sums import BRICKS
from tablee_events.board import CardAwaited, Moved, PriceAwaited, PurchaseOffered, RollAwaited
from tablee_events.money import BANK, POT, account_of
from tablee_events.table import Ended
from tablee_projections.al_masjid.state import AlMasjid
from tablee_server.engine.command import Draft, Scene
from tablee_server.engine.kit.board import sell_from_bank, walk
from tablee_server.engine.kit.money import pay
from tablee_server.engine.kit.prompts import asked_of, awaited
from tablee_server.errors import Refusal

DOUBLES_TO_RETREAT: Final = 3


def require_first_roll(scene: Scene[AlMasjid]) -> None:
    """Gifts, the sacrifice and purchases from a player come before the turn's first roll."""
    asked_of(scene, RollAwaited)
    if scene.state.turns.rolls:
        raise Refusal("before_first_roll")


def is_over(state: AlMasjid) -> bool:
    """Ruling 17: the first mosque ends the game, unless the others play on for their ranks."""
    return len(state.playing) < 2 or (bool(state.ranks) and not state.options.play_on)


def next_turn(draft: Draft[AlMasjid]) -> None:
    state = draft.state
    if is_over(state):
        draft.emit(Ended(state.ranks[:1], "mosque" if state.ranks else "deserted"))
        return
    began = state.turns.next_turn(state.playing)
    draft.emit(began)
    builder = state.builders[began.seat]
    if builder.in_retreat:
        _end_retreat(draft, began.seat)
        next_turn(draft)
    elif builder.sacrificing:
        draft.emit(e.SacrificeEnded(began.seat), e.SupportReceived(began.seat))
        next_turn(draft)
    else:
        draft.emit(RollAwaited(began.seat))


def _end_retreat(draft: Draft[AlMasjid], seat: int) -> None:
    """Ruling 9: the gift is due every time, the brick the first time only."""
    builder = draft.state.builders[seat]
    draft.emit(e.RetreatEnded(seat))
    owe(draft, seat, POT, draft.state.sums.itikaf, "itikaf")
    if not builder.retreated_before and builder.bricks < BRICKS:
        draft.emit(e.PieceAdded(seat, "brick", free=True))


def owe(draft: Draft[AlMasjid], seat: int, target: str, amount: int, reason: str) -> None:
    """Ruling 6: who cannot pay in full pays what they have, and stays in."""
    cash = draft.state.ledger.cash(seat)
    if cash < amount:
        draft.emit(e.FellShort(seat, amount))
    pay(draft, account_of(seat), target, min(cash, amount), reason)


def retreat(draft: Draft[AlMasjid], seat: int, why: Literal["square", "card", "doubles"]) -> None:
    """Ruling 8: being sent to i'tikâf ends the turn, even after a double."""
    square = draft.state.edition.next_square("itikaf", draft.state.track.pawns[seat])
    draft.emit(e.RetreatBegan(seat, why), Moved(seat, square))
    next_turn(draft)


def move(draft: Draft[AlMasjid], seat: int, steps: int) -> None:
    """Ruling 15: the salary, then the mosque's piece, and only then the square."""
    state = draft.state
    if walk(draft, seat, steps):
        pay(draft, BANK, account_of(seat), state.sums.salary, "salary")
        builder = state.builders[seat]
        if builder.site is not None:
            price = state.sums.brick if builder.next_piece == "brick" else state.sums.dome
            if draft.state.ledger.cash(seat) >= price:
                draft.emit(e.PieceOffered(seat, builder.next_piece, price))
                return
            draft.emit(e.PieceMissed(seat, builder.next_piece, "poor"))
    arrive(draft, seat)


def arrive(draft: Draft[AlMasjid], seat: int) -> None:
    state = draft.state
    here = state.track.pawns[seat]
    square = state.edition.squares[here]
    match square.kind:
        case _ if state.edition.lacks_figures(here):
            return draft.emit(PriceAwaited(seat, here))
        case "foi" | "destin" if state.edition.decks[square.kind] or state.options.cards == "box":
            return draft.emit(CardAwaited(seat, square.kind))
        case "go_to_itikaf":
            return retreat(draft, seat, "square")
        case "place" if here not in state.track.owners:
            price = state.price(here)
            if state.ledger.cash(seat) >= price:
                return draft.emit(PurchaseOffered(seat, here, price))
            return open_auction(draft, seat, here)
        case "place" if state.track.owners[here] != seat:
            _donate(draft, seat, here)
        case "visit":
            owe(draft, seat, BANK, square.amount or 0, "visit")
        case "reward":
            pay(draft, POT, account_of(seat), state.ledger.balances[POT], "reward")
    return finish_move(draft, seat)


def _donate(draft: Draft[AlMasjid], seat: int, square: int) -> None:
    state = draft.state
    owner, amount = state.track.owners[square], state.edition.deed_at[square].donation or 0
    if state.builders[owner].sacrificing:
        draft.emit(e.DonationWaived(owner))
        return
    if state.in_complete_group(square):
        draft.emit(e.DonationDoubled(owner))
        amount *= 2
    owe(draft, seat, account_of(owner), amount, "donation")


def open_auction(draft: Draft[AlMasjid], seat: int, square: int) -> None:
    draft.emit(e.AuctionOpened(seat, square))
    close_auction_if_over(draft)


def close_auction_if_over(draft: Draft[AlMasjid]) -> None:
    """Ruling 5. Nobody is waited for who could not outbid."""
    state, auction = draft.state, draft.state.auction
    rivals = (s for s in state.playing if s != auction.bidder and s not in auction.passed)
    if all(state.ledger.cash(rival) < state.least_bid for rival in rivals):
        close_auction(draft, auction.bidder, auction.bid)


def close_auction(draft: Draft[AlMasjid], winner: int | None, price: int) -> None:
    lot = awaited(draft.state, e.AuctionOpened)
    if winner is None:
        draft.emit(e.Unsold(lot.square))
    else:
        sell_from_bank(draft, winner, lot.square, price, "auction")
    finish_move(draft, lot.seat)


def finish_move(draft: Draft[AlMasjid], seat: int) -> None:
    first, second = draft.state.turns.rolls[-1]
    if first == second:
        draft.emit(RollAwaited(seat))
    else:
        next_turn(draft)
