"""French Tarot at three, four or five, by the federation's formula."""

import math
import re
from typing import Annotated, Final

from msgspec import Meta

from tablee_events.scorepad import Camp, Contract, Handful, Sheet, Slam, TarotDeal
from tablee_projections.scorepad.state import Pad
from tablee_server.engine.command import Draft, Scene
from tablee_server.engine.fields import ALSO, Number, ReadBy
from tablee_server.errors import Malformed, Refusal
from tablee_server.games.scorepad.rules.fields import Points, read_score
from tablee_server.games.scorepad.rules.writing import DealEntry, count, require_row, require_sheet

SHEET: Final = Sheet("tarot", "Tarot")

_ALL_POINTS: Final = 91
#: By the number of oudlers.
_NEEDED: Final = (56, 51, 41, 36)
_CONTRACT: Final = 25
_FACTORS: Final = {"prise": 1, "garde": 2, "garde-sans": 4, "garde-contre": 6}
_PETIT: Final = {"attack": 10, "defence": -10, None: 0}
_HANDFULS: Final = {"single": 20, "double": 30, "triple": 40}
_SLAMS: Final = {"announced": 400, "unannounced": 200, "failed": -200, "defence": -200, None: 0}


def _read_points(value: object) -> int | str:
    """A half is kept as text, since a record holds whole numbers only."""
    text = str(value).strip().replace(",", ".")
    points = float(text) if re.fullmatch(r"-?\d+\.\d+", text) else read_score(value)
    if not 0 <= points <= _ALL_POINTS or points % 0.5:
        raise Malformed("scorepad_tarot_points", most=_ALL_POINTS)
    return str(points) if points % 1 else int(points)


def margin_of(points: float, oudlers: int) -> int:
    """A half point goes to the camp that wins."""
    margin = points - _NEEDED[oudlers]
    return math.ceil(margin) if margin >= 0 else math.floor(margin)


def shares(deal: TarotDeal, seats: tuple[int, ...]) -> dict[int, int]:
    """Each defender pays the deal's worth. A partner gets one share, and the taker the rest."""
    factor, sign = _FACTORS[deal.contract], 1 if deal.margin >= 0 else -1
    stake = (_CONTRACT + abs(deal.margin)) * factor + sum(_HANDFULS[one] for one in deal.handfuls)
    worth = sign * stake + _PETIT[deal.petit] * factor + _SLAMS[deal.slam]
    others = {s: worth if s == deal.partner else -worth for s in seats if s != deal.taker}
    return others | {deal.taker: -sum(others.values())}


class EnterTarotDeal(DealEntry, frozen=True, tag="deal"):
    taker: Number
    contract: Contract
    oudlers: Points
    points: Annotated[int | str, Meta(extra_json_schema={ALSO: "number"}), ReadBy(_read_points)]
    #: Whoever holds the called king. With none, or the taker, the taker is alone.
    partner: Number | None = None
    petit: Camp | None = None
    handfuls: Annotated[tuple[Handful, ...], Meta(max_length=3)] = ()
    slam: Slam | None = None

    @property
    def _partner(self) -> int | None:
        return None if self.partner == self.taker else self.partner

    def check(self, scene: Scene[Pad]) -> None:
        pad = scene.state
        require_sheet(pad, "tarot")
        require_row(scene, self.key(pad))
        scene.require_playing(self.taker)
        if self.oudlers not in range(len(_NEEDED)):
            raise Malformed("scorepad_oudlers")
        if isinstance(self.points, str) and len(pad.playing) == 4:
            raise Refusal("scorepad_half_point")
        if self._partner is not None:
            if len(pad.playing) != 5:
                raise Refusal("scorepad_no_partner")
            scene.require_playing(self._partner)

    def write(self, draft: Draft[Pad]) -> None:
        deal = TarotDeal(
            self.taker,
            self._partner,
            self.contract,
            self.oudlers,
            str(self.points),
            self.petit,
            self.handfuls,
            self.slam,
            margin_of(float(self.points), self.oudlers),
        )
        count(draft, {self.record(draft, deal): shares(deal, draft.state.playing)})
