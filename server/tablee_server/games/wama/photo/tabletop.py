"""The table as if seen from straight above, worked out from the codes, which are equal squares.

A point is a complex number of millimetres. As in a picture, the imaginary axis points down.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from tablee_printables.press.parts import POKER
from tablee_printables.wama import codes

#: Rows of x and y.
Points = NDArray[np.float64]

#: From a card's middle to the middle of its code.
_TO_CODE: Final = complex(
    codes.LEFT + (codes.SIDE - POKER.width) / 2, codes.TOP + (codes.SIDE - POKER.height) / 2
)
_FINGER: Final = 14
#: Pulls the tilt towards none in a direction along which the codes do not spread.
_CAUTION: Final = 0.02


class Pose(NamedTuple):
    """How a card lies."""

    middle: complex
    #: Of length 1, along its top edge from left to right.
    across: complex

    def at(self, offset: complex) -> "Pose":
        """Moved by so much to its own right and down."""
        return Pose(self.middle + offset * self.across, self.across)

    def offset_of(self, point: complex) -> complex:
        return (point - self.middle) / self.across

    def overlaps(self, other: "Pose") -> bool:
        """By more than people let cards overlap."""
        offset = self.offset_of(other.middle)
        return abs(offset.real) < 0.7 * POKER.width and abs(offset.imag) < 0.6 * POKER.height

    def touches(self, other: "Pose") -> bool:
        """Give or take a finger's width."""
        offset = self.offset_of(other.middle)
        return (
            abs(offset.real) < POKER.width + _FINGER and abs(offset.imag) < POKER.height + _FINGER
        )


class Tabletop:
    def __init__(self, photo: Image.Image, squares: Sequence[Points]) -> None:
        """Each square is a code's corners in the photo, clockwise from its own top left."""
        corners = np.array(squares)
        flattening = _flattening(corners, max(photo.size))
        self._from_photo = _squaring(_through(flattening, corners)) @ flattening
        self._pixels_per_mm = float(np.sqrt(abs(np.linalg.det(_sides(corners)))).mean())
        self._reduced = {1: photo}
        #: What the camera was aimed at.
        self.middle = self.point(np.array(photo.size) / 2)

    def point(self, pixel: Points) -> complex:
        return complex(*_through(self._from_photo, pixel))

    def pose(self, square: Points) -> Pose:
        """Of the card that bears this code."""
        a, b, c, d = map(self.point, square)
        across = (b - a + c - d) + (d - a + c - b) / 1j
        return Pose((a + b + c + d) / 4, across / abs(across)).at(-_TO_CODE)

    def view(self, pose: Pose, size: tuple[int, int], per_mm: float) -> "OverheadView":
        """An upright picture of so many pixels, centred on a pose."""
        step = pose.across / per_mm
        corner = pose.middle - step * complex(*size) / 2
        onto_table = [[step.real, -step.imag, corner.real], [step.imag, step.real, corner.imag]]
        to_photo = np.linalg.inv(self._from_photo) @ np.array([*onto_table, [0, 0, 1]])
        # Pillow does not average what it skips, so a coarse view starts from a smaller photo.
        factor = max(1, int(self._pixels_per_mm / per_mm))
        if factor not in self._reduced:
            self._reduced[factor] = self._reduced[1].reduce(factor)
        matrix = np.diag([1 / factor, 1 / factor, 1]) @ to_photo
        picture = self._reduced[factor].transform(
            size,
            Image.Transform.PERSPECTIVE,
            (matrix / matrix[2, 2]).ravel()[:8].tolist(),
            Image.Resampling.BICUBIC,
            fillcolor=128,
        )
        return OverheadView(picture, to_photo)


class OverheadView(NamedTuple):
    picture: Image.Image
    to_photo: Points

    def in_photo(self, points: Points) -> Points:
        return _through(self.to_photo, points)


def _through(homography: Points, points: Points) -> Points:
    moved = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(moved[..., :2] / moved[..., 2:])


def _sides(corners: Points) -> Points:
    """For each code, a matrix whose columns are a millimetre across it and one down it."""
    a, b, c, d = corners.transpose(1, 0, 2)
    return np.asarray(np.stack([b - a + c - d, d - a + c - b], axis=-1) / (2 * codes.SIDE))


def _flattening(corners: Points, extent: float) -> Points:
    """Undoes the perspective, under which the cube root of a code's area is linear in its place."""
    middles = corners.mean(axis=1)
    origin = middles.mean(axis=0)
    spread = (middles - origin) / extent
    roots = np.cbrt(abs(np.linalg.det(_sides(corners))))
    normal = spread.T @ spread + _CAUTION**2 * np.eye(2)
    tilt = np.linalg.solve(normal, spread.T @ (roots / roots.mean() - 1)) / extent
    return np.array([[1, 0, -origin[0]], [0, 1, -origin[1]], [*tilt, 1 - tilt @ origin]])


def _squaring(corners: Points) -> Points:
    """Makes the codes square and true to size."""
    sides = _sides(corners)
    stretch = np.linalg.cholesky((sides @ sides.transpose(0, 2, 1)).mean(axis=0))
    squaring = np.eye(3)
    squaring[:2, :2] = np.linalg.inv(stretch)
    return squaring
