"""QR codes, for a page and for a terminal."""

import io
import re
from functools import lru_cache
from itertools import groupby
from typing import Any

from qrcode import ERROR_CORRECT_M, QRCode


def _code(text: str, border: int, correction: int = ERROR_CORRECT_M) -> "QRCode[Any]":
    code = QRCode(border=border, error_correction=correction)
    code.add_data(text)
    return code


def uncached_qr_svg(text: str, border: int = 4, correction: int = ERROR_CORRECT_M) -> str:
    """Black on white with its quiet zone, as one path: many small shapes are slow to print."""
    matrix = _code(text, border, correction).get_matrix()
    runs = []
    for y, row in enumerate(matrix):
        x = 0
        for dark, cells in groupby(row):
            width = len(list(cells))
            if dark:
                runs.append(f"M{x} {y}h{width}v1h-{width}z")
            x += width
    size = len(matrix)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size} {size}"'
        f' shape-rendering="crispEdges"><path fill="#fff" d="M0 0h{size}v{size}H0z"/>'
        f'<path d="{"".join(runs)}"/></svg>'
    )


#: For all but secrets.
qr_svg = lru_cache(maxsize=256)(uncached_qr_svg)


def qr_text(text: str) -> str:
    """In block characters, with both colours set so that it scans on any terminal theme."""
    drawn = io.StringIO()
    _code(text, border=2).print_ascii(out=drawn)
    return "\n".join(f"\x1b[30;107m{line}\x1b[0m" for line in drawn.getvalue().splitlines())


def wifi_link(name: str, password: str) -> str:
    """The text with which a camera joins a network, in ZXing's "Wi-Fi Network config" format.

    That format would quote a value that looks like hexadecimal. ZXing's own reader keeps such
    quotes as part of the value, so we write none.
    """
    name, password = (re.sub(r'[\\;,":]', r"\\\g<0>", text) for text in (name, password))
    return f"WIFI:T:WPA;S:{name};P:{password};;" if password else f"WIFI:T:nopass;S:{name};;"
