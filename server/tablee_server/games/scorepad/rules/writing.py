"""What every entry has in common: where it may go, and what follows from it."""

from tablee_events.scorepad import Counted, Deal, DealMended, Dealt, Mended, Row, Scored
from tablee_events.table import Ended
from tablee_projections.scorepad.state import Cells, Pad
from tablee_server.engine.command import Command, Draft, Right, Scene
from tablee_server.engine.flow import review_ending
from tablee_server.errors import Malformed, Refusal


class PadEntry(Command[Pad], frozen=True):
    """It writes on the sheet. The end of the game follows the figures, even once it has come."""

    during = ("playing", "finished")

    def write(self, draft: Draft[Pad]) -> None:
        raise NotImplementedError

    def apply(self, draft: Draft[Pad]) -> None:
        ending = draft.table.play.ending if draft.table.play else None
        self.write(draft)
        review_ending(draft, ending)


class DealEntry(PadEntry, frozen=True, kw_only=True):
    """One entry that fills in a whole round. Anyone at the table may make it."""

    right = Right.MEMBER

    #: By default, the next round.
    row: int | str | None = None

    def key(self, pad: Pad) -> str:
        return str(len(pad.rows) + 1 if self.row is None else self.row)

    def record(self, draft: Draft[Pad], deal: Deal) -> str:
        row = self.key(draft.state)
        draft.emit((DealMended if row in draft.state.rows else Dealt)(row, deal))
        return row


def end_if_over(draft: Draft[Pad]) -> None:
    if (pad := draft.state).is_over:
        draft.emit(Ended(pad.leaders, "target" if pad.target_reached else "full"))


def require_sheet(pad: Pad, name: str) -> None:
    if pad.sheet.name != name:
        raise Refusal("scorepad_other_sheet")


def require_row(scene: Scene[Pad], key: str) -> Row:
    """After the end, only those who may correct a game can write, and in no new round."""
    pad = scene.state
    if scene.table.status == "finished" and not (scene.viewer.corrects and key in pad.rows):
        raise Refusal("status_finished")
    if key in pad.open_rows:
        return next((row for row in pad.sheet.rows if row.key == key), pad.sheet.each_round)
    if pad.sheet.rows:
        raise Malformed("scorepad_unknown_row", name=key[:40], known=", ".join(pad.rows))
    if key not in map(str, range(1, pad.last_round + 1)):
        raise Refusal("scorepad_rounds", most=pad.last_round)
    raise Refusal("scorepad_round_ahead", next=len(pad.open_rows))


def require_between(value: float, least: int, most: int) -> None:
    if not least <= value <= most:
        raise Malformed("scorepad_out_of_range", least=least, most=most)


def enter(draft: Draft[Pad], row: str, value: int | None) -> None:
    before = draft.state.entry(row, draft.seat)
    if before is not None and before != value:
        draft.emit(Mended(draft.seat, row, value, before))
    elif value is not None:
        draft.emit(Scored(draft.seat, row, value))


def count(draft: Draft[Pad], worked_out: Cells) -> None:
    """Bring these rows into line with what the sheet now makes of them."""
    for row, points in worked_out.items():
        before = draft.state.counted.get(row, {})
        for seat in sorted(before | points):
            if points.get(seat) != before.get(seat):
                draft.emit(Counted(seat, row, points.get(seat), before.get(seat)))
