"""What is read from a photo, and within which limits."""

from typing import Final

from msgspec import Struct

MOST_MEGABYTES: Final = 30
MOST_MEGAPIXELS: Final = 65
MOST_SECONDS: Final = 20


class PhotoReading(Struct, frozen=True):
    #: By place, the number of the card that lies there, if it was read.
    cards: dict[int, int | None]
    #: The places to check, those with no number among them.
    doubtful: list[int]
    #: The secret objective that lies face up by the tree.
    secret: int | None
    #: The places that hold a card of another edition.
    foreign: list[int]
    #: The branch cards that lie against the tree but have no place in it.
    left_out: list[int]
