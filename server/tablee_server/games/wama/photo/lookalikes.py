"""Finds cards whose code was not read, by their likeness to those in the same photo that were.

So it knows nothing of the cards' design, and suits any edition, ink and light.
"""

import cmath
from collections.abc import Iterator, Sequence
from math import radians
from typing import Final

import numpy as np
from numpy.typing import NDArray

from tablee_server.games.wama.photo.tabletop import Pose, Tabletop

Grid = NDArray[np.float64]

#: So coarse that portraits and codes blur into the same patches on every card.
_PER_MM: Final = 1 / 4
_CARD: Final = (15, 21)
#: A square metre of table holds any tree.
_FIELD: Final = (256, 256)
_TURN: Final = radians(10)
#: The correlation from which a patch of table counts as a card.
_ALIKE: Final = 0.55
#: Below this spread of greys a patch is blank, whatever its noise resembles.
_FAINT: Final = 4.0
_MOST: Final = 30


def lookalikes(table: Tabletop, read: Sequence[Pose]) -> list[Pose]:
    """The likeliest first."""
    cards = [_standard(_seen(table, pose, _CARD)) for pose in read]
    pattern = _standard(np.mean(cards, axis=0))
    turns = {round(cmath.phase(pose.across) / _TURN) + n for pose in read for n in (-1, 0, 1)}
    fields = (Pose(table.middle, cmath.rect(1, turn * _TURN)) for turn in turns)
    first = (complex(*_CARD) - complex(*_FIELD)) / 2
    matches = [
        (likeness, field.at((first + corner) / _PER_MM))
        for field in fields
        for likeness, corner in _matches(_seen(table, field, _FIELD), pattern)
    ]
    found: list[Pose] = []
    for _, pose in sorted(matches, key=lambda match: -match[0]):
        if len(found) < _MOST and not any(pose.overlaps(other) for other in (*read, *found)):
            found.append(pose)
    return found


def _matches(greys: Grid, pattern: Grid) -> Iterator[tuple[float, complex]]:
    """By normalised cross-correlation: how alike, and where the pattern's top left corner is."""
    evenly = np.full_like(pattern, 1 / pattern.size)
    variance = _slide(greys**2, evenly) - _slide(greys, evenly) ** 2
    likeness = _slide(greys, pattern * evenly) / np.sqrt(np.maximum(variance, _FAINT**2))
    for row, column in np.argwhere(likeness > _ALIKE).tolist():
        yield likeness[row, column], complex(column, row)


def _slide(greys: Grid, weights: Grid) -> Grid:
    """The weighted sum of each patch that lies wholly within the greys, by its top left corner."""
    spectrum = np.fft.rfft2(greys) * np.fft.rfft2(weights, greys.shape).conj()
    return np.fft.irfft2(spectrum)[: 1 - weights.shape[0], : 1 - weights.shape[1]]


def _seen(table: Tabletop, pose: Pose, size: tuple[int, int]) -> Grid:
    return np.asarray(table.view(pose, size, _PER_MM).picture, float)


def _standard(greys: Grid) -> Grid:
    return np.asarray((greys - greys.mean()) / max(float(greys.std()), 1e-6))
