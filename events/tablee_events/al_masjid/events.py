"""Events of Al Masjid. Dice, pawns, deeds changing hands and cards are in `board`."""

from typing import Literal

from tablee_events.al_masjid.edition import Edition
from tablee_events.al_masjid.sums import Sums
from tablee_events.board import Band, BoardSettings
from tablee_events.editions import HoldsEdition
from tablee_events.event import Event, Prompt, Started, named

Piece = Literal["brick", "dome"]


class Settings(BoardSettings, frozen=True):
    #: The banker deals the real deeds and enters them, instead of handing out the server's deal.
    real_deal: bool = False
    #: After the first mosque, the others play on for their ranks.
    play_on: bool = False


@named("al-masjid.started")
class AlMasjidStarted(Started, HoldsEdition, frozen=True):
    options: Settings
    sums: Sums
    edition: Edition


@named("al-masjid.deal_awaited")
class DealAwaited(Prompt, frozen=True, tag="deal"):
    count: int


@named("al-masjid.dealt", "property")
class Dealt(Event, frozen=True):
    seat: int
    squares: tuple[int, ...]


@named("al-masjid.auction_opened")
class AuctionOpened(Prompt, frozen=True, tag="auction"):
    square: int


@named("al-masjid.bid", "auction")
class BidMade(Event, frozen=True):
    seat: int
    amount: int


@named("al-masjid.passed", "auction")
class Passed(Event, frozen=True):
    seat: int


@named("al-masjid.unsold", "auction")
class Unsold(Event, frozen=True):
    square: int


@named("al-masjid.donation_doubled")
class DonationDoubled(Event, frozen=True):
    owner: int


@named("al-masjid.donation_waived")
class DonationWaived(Event, frozen=True):
    """The owner is making the sacrifice."""

    owner: int


@named("al-masjid.fell_short")
class FellShort(Event, frozen=True):
    """The seat owes more than it has, and gives what it has."""

    seat: int
    due: int


@named("al-masjid.verdict_awaited")
class VerdictAwaited(Prompt, frozen=True, tag="verdict"):
    pass


@named("al-masjid.judged", "question")
class Judged(Event, frozen=True):
    seat: int
    correct: bool


@named("al-masjid.retreat_began")
class RetreatBegan(Event, frozen=True):
    """Sent to i'tikâf, to miss a turn."""

    seat: int
    why: Literal["square", "card", "doubles"]


@named("al-masjid.retreat_ended")
class RetreatEnded(Event, frozen=True):
    seat: int


@named("al-masjid.gave")
class Gave(Event, frozen=True):
    seat: int
    to: int
    colour: Band


@named("al-masjid.sacrifice_began")
class SacrificeBegan(Event, frozen=True):
    seat: int


@named("al-masjid.sacrifice_ended")
class SacrificeEnded(Event, frozen=True):
    seat: int


@named("al-masjid.support_received", "building")
class SupportReceived(Event, frozen=True):
    seat: int


@named("al-masjid.support_placed", "building")
class SupportPlaced(Event, frozen=True):
    seat: int
    square: int


@named("al-masjid.sale_proposed", "property")
class SaleProposed(Prompt, frozen=True, tag="sale"):
    """`seat` owns the deed, and is asked to agree."""

    buyer: int
    square: int
    price: int


@named("al-masjid.sale_closed", "property")
class SaleClosed(Event, frozen=True):
    buyer: int
    agreed: bool


@named("al-masjid.unlocked")
class Unlocked(Event, frozen=True):
    """The host took the way out of a locked game."""

    seat: int
    colour: Band


@named("al-masjid.piece_offered")
class PieceOffered(Prompt, frozen=True, tag="piece"):
    piece: Piece
    price: int


@named("al-masjid.piece_missed")
class PieceMissed(Event, frozen=True):
    seat: int
    piece: Piece
    why: Literal["declined", "poor"]


@named("al-masjid.piece_added", "building")
class PieceAdded(Event, frozen=True):
    seat: int
    piece: Piece
    free: bool


@named("al-masjid.mosque_corrected")
class MosqueCorrected(Event, frozen=True):
    """All that a player has built, and where they stand on the way to it."""

    seat: int
    support: bool
    site: int | None
    bricks: int
    dome: bool
    in_retreat: bool
    retreated_before: bool
    sacrificing: bool
    bought: bool
