"""For the teacher: the questions that each player was asked, and those they missed."""

from msgspec import Struct

from tablee_projections.monovide.reading import Verdict, verdict_on
from tablee_projections.monovide.state import Monovide


class SeatReport(Struct, frozen=True):
    seat: int
    asked: list[Verdict]

    @property
    def missed(self) -> list[Verdict]:
        return [verdict for verdict in self.asked if not verdict.correct]


def report(state: Monovide) -> list[SeatReport]:
    verdicts = [verdict_on(state.edition, answered) for answered in state.answers]
    return [SeatReport(seat, [v for v in verdicts if v.seat == seat]) for seat in state.turns.order]
