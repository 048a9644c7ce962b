"""How large a game may grow. The limits fit together: what can be played can be imported."""

from typing import Any, Final

from tablee_projections.table import Table
from tablee_server.errors import Refusal

MB: Final = 1_000_000
#: About 100,000 events.
LARGEST_GAME_MB: Final = 30
#: The move that ends a full game still has room.
LARGEST_IMPORTED_GAME_MB: Final = LARGEST_GAME_MB + 2
#: Of one edition. A record spells them in base64, which takes a third more.
HEAVIEST_PICTURES_MB: Final = 50
LARGEST_RECORD_MB: Final = 100


def require_size(before: Table[Any], after: Table[Any]) -> None:
    ends = after.status == "finished" != before.status
    if after.size > LARGEST_GAME_MB * MB and not ends:
        raise Refusal("game_too_long", most=LARGEST_GAME_MB)
