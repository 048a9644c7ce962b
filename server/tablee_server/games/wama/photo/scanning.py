"""Reading the cards' codes: all over the photo, then closely where one was missed."""

from collections.abc import Iterator
from typing import Final, NamedTuple

import numpy as np
import zxingcpp
from PIL import Image, ImageFilter, ImageOps

from tablee_printables.wama.codes import Code, parse
from tablee_server.games.wama.photo.speckles import speckled
from tablee_server.games.wama.photo.tabletop import Points, Pose, Tabletop

#: A close look takes in 45 mm, at 6 pixels to a module.
_CLOSE_PIXELS: Final = 270
_CLOSE_PER_MM: Final = 6
#: The radius and the percentage of each sharpening to try.
_SHARPENINGS: Final = ((3, 200), (4, 400), (3, 700), (5, 900))
_QR_ONLY: Final = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
_BINARIZERS: Final = (zxingcpp.Binarizer.LocalAverage, zxingcpp.Binarizer.GlobalHistogram)


class Sighting(NamedTuple):
    code: Code
    #: In the photo, clockwise from the code's own top left.
    corners: Points

    def coincides(self, other: "Sighting") -> bool:
        apart = np.linalg.norm(self.corners.mean(axis=0) - other.corners.mean(axis=0))
        return bool(apart < np.linalg.norm(self.corners[1] - self.corners[0]) / 2)


def scan(photo: Image.Image) -> list[Sighting]:
    """One code read is enough to start from: it shows the others' size and slant."""
    found = next(filter(None, (list(_decode(one)) for one in _attempts(photo))), [])
    if not found:
        return []
    for middle in speckled(photo, [one.corners for one in found]):
        table = Tabletop(photo, [one.corners for one in found])
        if (new := _look_closely(table, middle)) and not any(map(new.coincides, found)):
            found.append(new)
    return found


def _attempts(photo: Image.Image) -> Iterator[Image.Image]:
    """As it is; sharpened, for blur; then enlarged, for modules of two or three pixels."""
    yield photo
    yield photo.filter(ImageFilter.UnsharpMask(2, 250, 0))
    yield ImageOps.scale(photo, 1.5).filter(ImageFilter.UnsharpMask(2.5, 500, 0))


def _look_closely(table: Tabletop, middle: Points) -> Sighting | None:
    view = table.view(Pose(table.point(middle), 1), (_CLOSE_PIXELS, _CLOSE_PIXELS), _CLOSE_PER_MM)
    plain = ImageOps.autocontrast(view.picture, cutoff=2)
    sharpened = (plain.filter(ImageFilter.UnsharpMask(*how, 0)) for how in _SHARPENINGS)
    for picture in (plain, *sharpened):
        for binarizer in _BINARIZERS:
            for code, corners in _decode(picture, binarizer):
                return Sighting(code, view.in_photo(corners))
    return None


def _decode(
    picture: Image.Image, binarizer: zxingcpp.Binarizer = _BINARIZERS[0]
) -> Iterator[Sighting]:
    for found in zxingcpp.read_barcodes(picture, _QR_ONLY, try_invert=False, binarizer=binarizer):
        if code := parse(found.text):
            at = found.position
            corners = (at.top_left, at.top_right, at.bottom_right, at.bottom_left)
            yield Sighting(code, np.array([(corner.x, corner.y) for corner in corners], float))
