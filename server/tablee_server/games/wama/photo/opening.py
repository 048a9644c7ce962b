"""From the bytes that a phone sent to a grey picture of a workable size."""

from math import ceil, sqrt
from typing import Final

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from tablee_printables.images import NoHeicDecoder, open_image
from tablee_server.errors import Malformed, TooLarge
from tablee_server.games.wama.photo.reading import MOST_MEGAPIXELS

#: A phone's usual 12 or 16 megapixels are read as they are. More would only take longer.
_ENOUGH_PIXELS: Final = 17_000_000
_MIRRORED: Final = (2, 4, 5, 7)


def open_photo(content: bytes) -> Image.Image:
    """Each code tells which way up its card lies, so of EXIF's orientations only mirrors matter."""
    try:
        photo = open_image(content, ("JPEG", "PNG", "AVIF", "HEIF"), MOST_MEGAPIXELS * 1_000_000)
        factor = _excess(photo)
        photo.draft("L", (photo.width // factor, photo.height // factor))
        grey = _grey(photo)
        if photo.getexif().get(ExifTags.Base.Orientation) in _MIRRORED:
            grey = ImageOps.mirror(grey)
    except NoHeicDecoder as error:
        raise Malformed("photo_no_heic") from error
    except UnidentifiedImageError as error:
        raise Malformed("photo_not_picture") from error
    except Image.DecompressionBombError as error:
        raise TooLarge("photo_too_many_pixels", most=MOST_MEGAPIXELS) from error
    except (OSError, ValueError, EOFError, SyntaxError, RuntimeError) as error:
        raise Malformed("photo_damaged") from error
    return grey.reduce(_excess(grey))


def _excess(picture: Image.Image) -> int:
    return ceil(sqrt(picture.width * picture.height / _ENOUGH_PIXELS))


def _grey(photo: Image.Image) -> Image.Image:
    if photo.mode == "I;16":  # Converting would clip it to white.
        return photo.point(lambda value: value / 257).convert("L")
    return photo.convert("L")
