"""What goes on paper, and where. Lengths are millimetres, from the top left corner."""

from collections.abc import Hashable, Iterator
from typing import Final, Literal, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import astuple

#: How far a face's background runs past its edge.
BLEED: Final = 3.0

Name = tuple[str, int | str]
UNNAMED: Final[Name] = ("page", "")


class Size(NamedTuple):
    width: float
    height: float

    def turned(self, degrees: int) -> "Size":
        return Size(self.height, self.width) if degrees % 180 else self


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def at(cls, x: float, y: float, size: Size) -> Self:
        return cls(x, y, x + size.width, y + size.height)

    def grown(self, by: float) -> "Rect":
        return Rect(self.left - by, self.top - by, self.right + by, self.bottom + by)


class Face(Struct, frozen=True, cache_hash=True):
    """One call of a macro of the print templates. Equal faces are drawn once."""

    #: A template and one of its macros, such as `GAME/cards.title`.
    macro: str
    size: Size
    arguments: tuple[Hashable, ...] = ()
    #: What an error calls it: a kind of piece, and which one. Only an edition's texts need one.
    name: Name = UNNAMED
    #: Its texts are so short that they need not be laid out to know that they fit.
    roomy: bool = False

    def texts(self) -> list[str]:
        return list(dict.fromkeys(_strings(self.arguments)))


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Struct | tuple):
        for inner in astuple(value) if isinstance(value, Struct) else value:
            yield from _strings(inner)


class Stroke(Struct, frozen=True):
    start: tuple[float, float]
    end: tuple[float, float]
    style: Literal["mark", "cut", "fold"] = "mark"


class Placed(Struct, frozen=True):
    art: "Art"
    #: The top left corner of the room that it takes once turned.
    x: float = 0
    y: float = 0
    #: Clockwise, in right angles only.
    turn: int = 0
    scale: float = 1
    #: All that shows of it, in the coordinates of what it is placed on.
    window: Rect | None = None

    @property
    def rect(self) -> Rect:
        width, height = self.art.size.turned(self.turn)
        return Rect.at(self.x, self.y, Size(width * self.scale, height * self.scale))


class Collage(Struct, frozen=True, cache_hash=True):
    size: Size
    #: From the bottom up.
    layers: tuple[Placed | Stroke, ...]


Art = Face | Collage


class Printout(Struct, frozen=True):
    front: Collage
    back: Collage | None = None


def stacked(*arts: Art) -> Collage:
    """One over the other, so that an ornate ground is drawn once for a whole deck."""
    return Collage(arts[0].size, tuple(map(Placed, arts)))


def scaled(art: Art, scale: float) -> Collage:
    size = Size(art.size.width * scale, art.size.height * scale)
    return Collage(size, (Placed(art, scale=scale),))


def centred(art: Art, on: Size) -> Placed:
    return Placed(art, (on.width - art.size.width) / 2, (on.height - art.size.height) / 2)


def faces_in(art: Art) -> list[Face]:
    if isinstance(art, Face):
        return [art]
    inner = dict.fromkeys(layer.art for layer in art.layers if isinstance(layer, Placed))
    return [face for one in inner for face in faces_in(one)]
