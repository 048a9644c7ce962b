"""Cards in commands and queries, read whatever their case and spacing."""

from typing import Annotated, Final

from msgspec import Meta

from tablee_events.rummy import cards
from tablee_server.engine.fields import ReadBy
from tablee_server.errors import Malformed

#: More than the largest set that three decks allow.
LONGEST_LIST: Final = 40


def _read_cards(value: object, depth: int) -> object:
    """Tidy the cards that lie `depth` lists down. Any other shape is left for the decoder."""
    if depth:
        return (
            [_read_cards(item, depth - 1) for item in value] if isinstance(value, list) else value
        )
    if not isinstance(value, str):
        return value
    if (card := value.strip().upper()) not in cards.DECK:
        raise Malformed("not_a_playing_card", name=value[:12])
    return card


_Some = Annotated[tuple[str, ...], Meta(min_length=1, max_length=LONGEST_LIST)]

Card = Annotated[str, ReadBy(lambda value: _read_cards(value, 0))]
Cards = Annotated[_Some, ReadBy(lambda value: _read_cards(value, 1))]
Melds = Annotated[
    tuple[_Some, ...],
    Meta(min_length=1, max_length=LONGEST_LIST),
    ReadBy(lambda value: _read_cards(value, 2)),
]
