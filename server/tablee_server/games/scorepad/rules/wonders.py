"""7 Wonders: seven categories, of which the sheet works out the coins and the science."""

from itertools import combinations_with_replacement
from typing import Final

from tablee_events.scorepad import Row, ScienceShown, Sheet
from tablee_projections.scorepad.state import Cells, Pad
from tablee_server.engine.command import Draft, Scene
from tablee_server.games.scorepad.rules.fields import Points
from tablee_server.games.scorepad.rules.writing import (
    PadEntry,
    enter,
    require_between,
    require_row,
    require_sheet,
)

_COINS_A_POINT: Final = 3
_FULL_SET: Final = 7
_MOST_SYMBOLS: Final = 6
_PLAIN: Final = ("coins", "wonder", "civilian", "commerce", "guilds", "science")

SHEET: Final = Sheet(
    "7-wonders",
    "7 Wonders",
    rows=(Row("military", -6, 18), *(Row(key, 0, 999) for key in _PLAIN)),
    tie_break="coins",
)


def work_out(pad: Pad, row: str) -> Cells:
    coins = pad.entered.get("coins", {})
    return {"coins": {seat: held // _COINS_A_POINT for seat, held in coins.items()}}


def science_points(symbols: tuple[int, int, int], wilds: int) -> int:
    """Each wild symbol becomes whichever pays best."""
    hands = (
        [held + chosen.count(kind) for kind, held in enumerate(symbols)]
        for chosen in combinations_with_replacement(range(len(symbols)), wilds)
    )
    return max(sum(held**2 for held in hand) + _FULL_SET * min(hand) for hand in hands)


class Science(PadEntry, frozen=True, tag="science"):
    compasses: Points = 0
    gears: Points = 0
    tablets: Points = 0
    wilds: Points = 0

    def check(self, scene: Scene[Pad]) -> None:
        require_sheet(scene.state, "7-wonders")
        require_row(scene, "science")
        scene.require_playing(scene.seat)
        for held in (self.compasses, self.gears, self.tablets, self.wilds):
            require_between(held, 0, _MOST_SYMBOLS)

    def write(self, draft: Draft[Pad]) -> None:
        symbols = self.compasses, self.gears, self.tablets
        draft.emit(ScienceShown(draft.seat, *symbols, self.wilds))
        enter(draft, "science", science_points(symbols, self.wilds))
