"""Where a code may be: patches of the photo that are as finely speckled as the codes read in it."""

from collections.abc import Iterator, Sequence
from typing import Final

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from tablee_printables.wama import codes
from tablee_server.games.wama.photo.tabletop import Points

#: The share of a read code's speckle from which a patch is worth a close look.
_ENOUGH: Final = 0.4
#: The map of speckle has so many cells to a code's side.
_CELLS: Final = 7
#: Added to the brightness, or noise in the dark would pass for speckle.
_BLACK: Final = 20
_MOST: Final = 40


def speckled(photo: Image.Image, squares: Sequence[Points]) -> Iterator[Points]:
    """The middles of such patches, likeliest first, but for those of the codes themselves."""
    side = float(np.median([np.linalg.norm(square[1] - square[0]) for square in squares]))
    shrink = max(1, int(side / codes.SIDE / 2))
    cell = max(1, round(side / shrink / _CELLS))
    speckle = _speckle(photo.reduce(shrink), side / shrink / codes.SIDE, cell)
    last = np.array(speckle.shape) - 1
    known = [
        (square.mean(axis=0)[::-1] / shrink / cell).astype(int).clip(0, last) for square in squares
    ]
    least = _ENOUGH * np.median([speckle[row, column] for row, column in known])
    for row, column in known:
        _clear(speckle, row, column)
    for _ in range(_MOST):
        row, column = divmod(int(speckle.argmax()), speckle.shape[1])
        if speckle[row, column] <= least:
            return
        _clear(speckle, row, column)
        yield (np.array([column, row]) + 0.5) * shrink * cell


def _speckle(photo: Image.Image, module: float, cell: int) -> Points:
    """Detail the size of a module, against the brightness around it, so that shade is no bar."""
    detail = ImageChops.difference(photo, photo.filter(ImageFilter.BoxBlur(module)))
    over_a_code = ImageFilter.BoxBlur(_CELLS // 2 - 0.5)
    amount, light = (
        np.asarray(one.reduce(cell).filter(over_a_code), float) for one in (detail, photo)
    )
    return np.asarray(amount / (light + _BLACK))


def _clear(speckle: Points, row: int, column: int) -> None:
    speckle[
        max(row - _CELLS, 0) : row + _CELLS + 1, max(column - _CELLS, 0) : column + _CELLS + 1
    ] = 0
