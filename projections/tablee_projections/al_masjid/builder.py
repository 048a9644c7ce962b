"""One player's way to their mosque."""

from typing import Self

from msgspec import Struct
from msgspec.structs import asdict, replace

from tablee_events.al_masjid import events as e
from tablee_events.al_masjid.sums import BRICKS
from tablee_events.table import Retired

BuilderEvent = (
    e.SupportReceived | e.SupportPlaced | e.PieceAdded | e.MosqueCorrected | Retired
    | e.RetreatBegan | e.RetreatEnded | e.SacrificeBegan | e.SacrificeEnded
)  # fmt: skip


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
    def next_piece(self) -> e.Piece:
        return "brick" if self.bricks < BRICKS else "dome"

    def after(self, event: BuilderEvent) -> Self:
        match event:
            case e.SupportReceived():
                return replace(self, support=True)
            case e.SupportPlaced(square=square):
                return replace(self, site=square)
            case e.PieceAdded(piece="brick"):
                return replace(self, bricks=self.bricks + 1)
            case e.PieceAdded(piece="dome"):
                return replace(self, dome=True)
            case e.RetreatBegan():
                return replace(self, in_retreat=True)
            case e.RetreatEnded():
                return replace(self, in_retreat=False, retreated_before=True)
            case e.SacrificeBegan() | e.SacrificeEnded():
                return replace(self, sacrificing=isinstance(event, e.SacrificeBegan))
            case e.MosqueCorrected():
                stated = {name: value for name, value in asdict(event).items() if name != "seat"}
                return replace(self, **stated)
            case Retired():
                return type(self)(given=self.given)
        return self
