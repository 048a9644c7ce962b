"""Opening a picture that someone sent."""

import io
import warnings
from contextlib import suppress
from importlib import import_module
from typing import Final

from PIL import Image, ImageFile

#: How a HEIC file names its kind, from its fifth byte on.
_HEIC_BRANDS: Final = (b"ftyphei", b"ftyphev")


class NoHeicDecoder(Exception):
    """The picture is a HEIC, and this installation cannot read those."""


def _register_heic_decoder() -> None:
    """pi-heif is installed where it has wheels. Elsewhere, the extra `heic` brings pillow-heif."""
    for name in ("pi_heif", "pillow_heif"):
        with suppress(ImportError):
            decoder = import_module(name)
            decoder.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
            return


_register_heic_decoder()


def open_image(content: bytes, formats: tuple[str, ...], most_pixels: int) -> Image.Image:
    """Reads its header alone. Beyond `most_pixels`, raises `DecompressionBombError`."""
    if "HEIF" in formats and "HEIF" not in Image.OPEN:
        if content.startswith(_HEIC_BRANDS, 4):
            raise NoHeicDecoder
        formats = tuple(name for name in formats if name != "HEIF")
    # WeasyPrint, once imported, has Pillow fill a picture that was cut short with grey.
    ImageFile.LOAD_TRUNCATED_IMAGES = False
    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        image = Image.open(io.BytesIO(content), formats=formats)
    if image.width * image.height > most_pixels:
        raise Image.DecompressionBombError
    return image
