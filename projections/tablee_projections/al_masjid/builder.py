"""One player's way to their mosque."""

from typing import Self

from msgspec import Struct
from msgspec.structs import asdict, replace

from tablee_events.al_masjid.events import (
    MosqueCorrected,
    Piece,
    PieceAdded,
    RetreatBegan,
    RetreatEnded,
    SacrificeBegan,
    SacrificeEnded,
    SupportPlaced,
    SupportReceived,
)
from tablee_events.al_masjid.sums import BRICKS
from tablee_events.event import Event
from tablee_events.table import Retired


class Builder(Struct, frozen=True):
    support: bool = False
    #: The square on which the support stands.
    site: int | None = None
    #: The free brick counts here even while it waits in hand.
    bricks: int = 0
    dome: bool = False
    in_retreat: bool = False
    retreated_before: bool = False
    sacrificing: bool = False
    #: Has made their one purchase from another player.
    bought: bool = False
    given: int = 0

    @property
    def next_piece(self) -> Piece:
        return "brick" if self.bricks < BRICKS else "dome"

    def after(self, event: Event) -> Self:
        match event:
            case SupportReceived():
                return replace(self, support=True)
            case SupportPlaced(square=square):
                return replace(self, site=square)
            case PieceAdded(piece="brick"):
                return replace(self, bricks=self.bricks + 1)
            case PieceAdded(piece="dome"):
                return replace(self, dome=True)
            case RetreatBegan():
                return replace(self, in_retreat=True)
            case RetreatEnded():
                return replace(self, in_retreat=False, retreated_before=True)
            case SacrificeBegan() | SacrificeEnded():
                return replace(self, sacrificing=isinstance(event, SacrificeBegan))
            case MosqueCorrected():
                stated = {name: value for name, value in asdict(event).items() if name != "seat"}
                return replace(self, **stated)
            case Retired():
                return type(self)(given=self.given)
        return self
