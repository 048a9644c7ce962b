"""The geometry of our ornaments, as SVG path data."""

from collections.abc import Iterable
from math import ceil, cos, pi, radians, sin


def polar(x: float, y: float, radius: float, degrees: float) -> tuple[float, float]:
    """Clockwise from twelve o'clock."""
    angle = radians(degrees)
    return round(x + radius * sin(angle), 2), round(y - radius * cos(angle), 2)


def _polygon(points: Iterable[tuple[float, float]]) -> str:
    return "M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in points) + "Z"


def star(x: float, y: float, radius: float, points: int = 8, skip: int = 2, turn: float = 0) -> str:
    """The outline left by joining every `skip`th point. By default, two crossed squares."""
    inner = radius * cos(pi * skip / points) / cos(pi * (skip - 1) / points)
    return _polygon(
        polar(x, y, inner if n % 2 else radius, turn + 180 * n / points) for n in range(2 * points)
    )


def lattice(width: float, height: float, step: float) -> list[tuple[float, float]]:
    """The nodes of a square grid that is centred on an area and covers it."""
    across, down = ceil(width / step / 2), ceil(height / step / 2)
    return [
        (width / 2 + column * step, height / 2 + row * step)
        for row in range(-down, down + 1)
        for column in range(-across, across + 1)
    ]


def arch(x: float, y: float, width: float, height: float, rise: float) -> str:
    """A doorway whose two curves meet in a point."""
    middle, right, spring = x + width / 2, x + width, y + rise
    shoulder, crown, reach = y + rise * 0.38, y + rise * 0.36, width * 0.14
    return (
        f"M{x} {y + height}V{spring}C{x} {shoulder} {middle - reach} {crown} {middle} {y}"
        f"C{middle + reach} {crown} {right} {shoulder} {right} {spring}V{y + height}Z"
    )


def meander(x: float, y: float, length: float, height: float) -> str:
    """A Greek key, stretched a little so that it ends on a whole turn."""
    turns = max(1, round(length / height / 1.25))
    across, down = length / turns / 4, height / 3
    key = f"v{-3 * down:.3f}h{3 * across:.3f}v{2 * down:.3f}h{-across:.3f}v{-down:.3f}"
    key += f"h{-across:.3f}v{2 * down:.3f}h{3 * across:.3f}"
    return f"M{x} {y + height}{key * turns}"


def laurel(x: float, y: float, radius: float, pairs: int = 9) -> str:
    """The leaves of a wreath, open at the top."""
    length = radius * 3.3 / pairs
    leaves = []
    for side in (1, -1):
        for n in range(pairs):
            around = side * (174 - n * 142 / pairs)
            stem = polar(x, y, radius, around)
            for lean in (58, 132):
                way = around - side * lean
                tip = polar(*stem, length, way)
                one, other = (polar(*stem, length * 0.6, way + bulge) for bulge in (32, -32))
                leaves.append(
                    "M{} {}Q{} {} {} {}Q{} {} {} {}Z".format(*stem, *one, *tip, *other, *stem)
                )
    return "".join(leaves)
