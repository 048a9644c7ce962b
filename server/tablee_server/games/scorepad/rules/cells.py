"""Writing in one cell, and emptying it."""

from typing import Final

from tablee_events.scorepad import Closed, Row
from tablee_projections.scorepad.state import Pad
from tablee_server.engine.command import Draft, Scene
from tablee_server.errors import Malformed, Refusal
from tablee_server.games.scorepad.rules import skyjo, wonders, yams
from tablee_server.games.scorepad.rules.fields import Points
from tablee_server.games.scorepad.rules.writing import (
    PadEntry,
    count,
    enter,
    require_between,
    require_row,
    require_sheet,
)

#: For each sheet that has sums to do, what it makes of an entry in a row.
_SUMS: Final = {"skyjo": skyjo.work_out, "yams": yams.work_out, "7-wonders": wonders.work_out}
_MOST_CHOICES_LISTED: Final = 6


class CellEntry(PadEntry, frozen=True):
    row: int | str

    def require_cell(self, scene: Scene[Pad]) -> Row:
        scene.require_playing(scene.seat)
        row = require_row(scene, str(self.row))
        if row.automatic:
            raise Refusal("scorepad_automatic")
        if str(self.row) in scene.state.deals:
            raise Refusal("scorepad_by_deal")
        return row

    def do_the_sums(self, draft: Draft[Pad]) -> None:
        if work_out := _SUMS.get(draft.state.sheet.name):
            count(draft, work_out(draft.state, str(self.row)))


class Score(CellEntry, frozen=True, tag="score"):
    value: Points
    #: In Skyjo, this player closed the round.
    closed: bool = False

    def check(self, scene: Scene[Pad]) -> None:
        row = self.require_cell(scene)
        if self.closed:
            require_sheet(scene.state, "skyjo")
        require_between(self.value, row.least, row.most)
        if row.choices and self.value not in row.choices:
            if len(row.choices) <= _MOST_CHOICES_LISTED:
                raise Malformed("scorepad_impossible", value=self.value, choices=row.choices)
            raise Malformed("scorepad_five_dice", value=self.value)

    def write(self, draft: Draft[Pad]) -> None:
        row = str(self.row)
        if not self.closed or self.value != draft.state.entry(row, draft.seat):
            enter(draft, row, self.value)
        if self.closed:
            draft.emit(Closed(draft.seat, row))
        self.do_the_sums(draft)


class Erase(CellEntry, frozen=True, tag="erase"):
    def check(self, scene: Scene[Pad]) -> None:
        self.require_cell(scene)
        if scene.state.entry(str(self.row), scene.seat) is None:
            raise Refusal("scorepad_empty")

    def write(self, draft: Draft[Pad]) -> None:
        enter(draft, str(self.row), None)
        self.do_the_sums(draft)
