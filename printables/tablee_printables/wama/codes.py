"""The QR code on a played card: what it says, and where it lies. Print and reader share both."""

import re
from typing import Final, NamedTuple

#: A side of the code, in millimetres: one for each module of the smallest QR code.
SIDE: Final = 21
#: The white around it, in modules and so in millimetres. The card's pale ground adds to it.
MARGIN: Final = 2
#: Its top left corner, from the card's. Low down, it stays in sight when rows of cards overlap.
LEFT: Final = 4.5
TOP: Final = 60

FORMAT: Final = 1
_PAYLOAD: Final = re.compile(r"WAMA([0-9]{1,3}):(.*)")
_CARD: Final = re.compile(r"([A-Z2-7]{4}):([0-9]{1,4})")


class Code(NamedTuple):
    edition: str
    card: int

    @property
    def payload(self) -> str:
        """At most 15 capitals, digits and colons, which the smallest code holds at level Q."""
        return f"WAMA{FORMAT}:{self.edition}:{self.card}"


#: What a card of another format reads as. It belongs to no edition that we know.
UNKNOWN: Final = Code("", 0)


def parse(payload: str) -> Code | None:
    """None if it is not a WAMA card's, like the join code of a poster lying on the table."""
    if not (ours := _PAYLOAD.fullmatch(payload)):
        return None
    card = _CARD.fullmatch(ours[2])
    return Code(card[1], int(card[2])) if card and int(ours[1]) == FORMAT else UNKNOWN
