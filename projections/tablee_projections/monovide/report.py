"""For the teacher: the questions that each player was asked, and those they missed."""

from msgspec import Struct

from tablee_projections.monovide.reading import Verdict, verdict_on
from tablee_projections.monovide.state import Monovide


class Tally(Struct, frozen=True):
    seat: int
    asked: list[Verdict]

    @property
    def missed(self) -> list[Verdict]:
        return [verdict for verdict in self.asked if not verdict.correct]


def report(game: Monovide) -> list[Tally]:
    verdicts = [verdict_on(game.edition, answered) for answered in game.answers]
    return [Tally(seat, [v for v in verdicts if v.seat == seat]) for seat in game.turns.order]
