"""Each seat's money or score through a game, reduced to what a chart can draw."""

from itertools import count, groupby
from operator import itemgetter
from typing import Final

from msgspec import Struct

from tablee_projections.timeline import Timeline

#: A longer game is sampled: a chart is about this many pixels wide.
MOST_SAMPLES: Final = 300
MOST_GAPS: Final = 5


class Curve(Struct, frozen=True):
    seat: int
    #: Each version at which the score changed, with the new score.
    points: list[tuple[int, int]]

    def at(self, version: float) -> int | None:
        return next((score for since, score in reversed(self.points) if since <= version), None)


class Chart(Struct, frozen=True):
    """Versions run along it, as they do along the replay's slider."""

    first: int
    last: int
    curves: list[Curve]
    #: Round figures, from the lowest, between which every curve stays.
    ticks: range

    def across(self, version: float) -> float:
        """From the left, in percent."""
        return round(100 * (version - self.first) / max(self.last - self.first, 1), 2)

    def down(self, score: int) -> float:
        """From the top, in percent."""
        return round(100 * (self.ticks[-1] - score) / (self.ticks[-1] - self.ticks[0]), 2)

    def path(self, curve: Curve) -> str:
        """A curve as steps, in SVG's notation and in percent."""
        (left, top), *corners = ((self.across(v), self.down(score)) for v, score in curve.points)
        return f"M{left} {top}{''.join(f'H{x}V{y}' for x, y in corners)}H100"


def chart_of(timeline: Timeline, first: int) -> Chart:
    """From the move at this index to the last."""
    last = len(timeline.moves) - 1
    indexes = [*range(first, last, (last - first) // MOST_SAMPLES + 1), last]
    samples = [(timeline.moves[i].end, timeline.moments[i].scores) for i in indexes]
    curves = []
    for seat in timeline.table.roster.numbers:
        held = ((version, scores[seat]) for version, scores in samples if seat in scores)
        if points := [next(run) for _, run in groupby(held, itemgetter(1))]:
            curves.append(Curve(seat, points))
    figures = [0, *(score for curve in curves for _, score in curve.points)]
    return Chart(samples[0][0], samples[-1][0], curves, round_figures(min(figures), max(figures)))


def round_figures(low: int, high: int) -> range:
    """A few multiples of 1, 2, 5, 10, 20… that take in both figures."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * MOST_GAPS >= high - low)
    return range(low // step * step, max(high, low + 1) + step, step)
