"""People's own pictures: checked, brought down to a card's size, and named by their SHA-256."""

import io
import warnings
from typing import Final

from PIL import ExifTags, Image, ImageOps

from tablee_events.pictures import picture_id
from tablee_printables.images import NoHeicDecoder, open_image
from tablee_printables.spreadsheets import limits
from tablee_printables.spreadsheets.remarks import Location, Unreadable

#: Enough to fill a card at 300 dots an inch.
LONGEST_SIDE: Final = 1000
_FORMATS: Final = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "AVIF", "HEIF")
#: A picture that holds more than this is written again, without it: a photo says where it was
#: taken, and goes into every record of a game.
_HARMLESS: Final = {"dpi", "jfif", "jfif_density", "jfif_unit", "jfif_version"}


def checked_picture(
    name: str, data: bytes, tally: limits.Budget | None = None
) -> tuple[str, bytes]:
    """Its SHA-256 and its bytes, as PNG or JPEG. Checking those again changes nothing."""
    where = Location(sheet=name)
    most = limits.JPEG_PIXELS if data.startswith(b"\xff\xd8") else limits.PIXELS
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = open_image(data, _FORMATS, most)
            fit = _is_fit(picture, len(data))
            picture.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
            if tally:
                tally.add("all_pixels", picture.width * picture.height, where)
            kept = data if fit else _redrawn(picture)
    except Image.DecompressionBombError as error:
        raise limits.exceeded("pixels", most, where) from error
    except NoHeicDecoder as error:
        raise Unreadable(where.remark("picture.no_heic")) from error
    except Unreadable:
        raise
    except Exception as error:  # Each of Pillow's decoders fails in ways of its own.
        raise Unreadable(where.remark("picture.unreadable")) from error
    return picture_id(kept), kept


def _is_fit(picture: Image.Image, length: int) -> bool:
    if picture.format not in ("PNG", "JPEG") or max(picture.size) > LONGEST_SIDE:
        return False
    picture.load()
    lean = length < 5 * picture.width * picture.height + 2_000
    return lean and picture.mode in ("RGB", "RGBA") and picture.info.keys() <= _HARMLESS


def _redrawn(picture: Image.Image) -> bytes:
    photo = picture.format not in ("PNG", "GIF", "BMP") and not picture.has_transparency_data
    orientation = picture.getexif().get(ExifTags.Base.Orientation)
    if picture.mode == "I;16":  # Converting would turn all its greys white.
        picture = picture.point(lambda grey: grey / 256)
    drawn = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    drawn.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    # Pillow writes all the tags again as it turns a picture, and fails on one of the wrong type.
    drawn.info.clear()
    drawn.getexif().clear()
    drawn.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(drawn, in_place=True)
    file = io.BytesIO()
    drawn.save(file, "JPEG" if photo else "PNG", quality=88)
    return file.getvalue()
