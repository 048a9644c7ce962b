"""What players may do, and what comes of it."""

from collections.abc import Iterator

from msgspec import Struct

from tablee_nim.events import NimStarted, TakeAwaited, Took
from tablee_nim.state import Nim
from tablee_server.sdk import Command, Draft, Ended, Refusal, Scene, Start


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    short: bool = False


class StartNim(Start[Nim], frozen=True, tag="start"):
    def apply(self, draft: Draft[Nim]) -> None:
        seats = draft.roster.numbers
        rows = (3, 4, 5) if draft.table.options["short"] else (1, 3, 5, 7)
        draft.emit(NimStarted(seats, rows), TakeAwaited(draft.chance.pick(seats)))


class Take(Command[Nim], frozen=True, tag="take"):
    answers = True

    row: int
    count: int

    def check(self, scene: Scene[Nim]) -> None:
        if scene.seat != scene.state.turn:
            raise Refusal("not_your_turn", seat=scene.state.turn)
        if not 1 <= self.count <= scene.state.rows.get(self.row, 0):
            raise Refusal("nim_count", left=scene.state.rows.get(self.row, 0))

    def apply(self, draft: Draft[Nim]) -> None:
        draft.emit(Took(draft.seat, self.row, self.count))
        seats = draft.state.playing
        if any(draft.state.rows.values()):
            draft.emit(TakeAwaited(seats[(seats.index(draft.seat) + 1) % len(seats)]))
        else:
            draft.emit(Ended((draft.seat,), "last_match"))


def candidates(state: Nim, seats: tuple[int, ...]) -> Iterator[Take]:
    for row, left in state.rows.items():
        yield from (Take(row, count, seat=state.turn) for count in range(1, left + 1))
