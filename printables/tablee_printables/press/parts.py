"""How a game describes its box to the engine."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Final, Generic, Literal, TypeVar

from msgspec import Struct

from tablee_printables.press.art import UNNAMED, Art, Face, Size, faces_in
from tablee_printables.press.choices import BoxChoice, settle

POKER: Final = Size(63, 88)
#: What can be printed on a page of either paper.
PAGE: Final = Size(186, 256)
BOOKLET_PAGE: Final = Size(131, 186)
#: A strip that folds into a tent: a foot, two faces and another foot.
PAWN: Final = Size(22, 104)

E = TypeVar("E")


class Piece(Struct, frozen=True):
    #: What it is counted as: a message under `print.piece`.
    kind: str
    front: Art
    back: Art | None = None
    #: A card's number, by which it can be printed alone.
    number: int | None = None
    #: What names a playing card, on which no number is printed, such as `7H`.
    code: str = ""
    #: What people call it, where that says more than its number.
    label: str = ""


class Part(Struct, frozen=True):
    #: What `--part` calls it, and a message under `print.part`.
    name: str
    layout: Literal["deck", "tokens", "board", "pages", "booklet"]
    pieces: tuple[Piece, ...]
    stock: Literal["paper", "card"] = "card"
    #: Not needed when the server banks.
    money: bool = False
    #: Shows answers, which players must not get from the server.
    secret: bool = False

    @property
    def counts(self) -> tuple[tuple[str, int], ...]:
        return tuple(Counter(piece.kind for piece in self.pieces).items())

    @property
    def distinct(self) -> list[Piece]:
        """The first of each set of identical pieces."""
        first: dict[Art, Piece] = {}
        return [one for one in self.pieces if first.setdefault(one.front, one) is one]


def leaflet(*pages: Face) -> Part:
    return Part("rules", "pages", tuple(Piece("page", page) for page in pages), stock="paper")


def _no_choices(edition: object) -> list[BoxChoice]:
    return []


@dataclass(frozen=True)
class Box(Generic[E]):
    """It is sent to workers, so its functions are a module's own."""

    #: Its print templates include a `palette.toml`, a `style.css` and a `cover.html`.
    game: str
    #: Takes the edition, then the values picked in each choice, as an argument of that name.
    parts: Callable[..., list[Part]]
    choices: Callable[[E], list[BoxChoice]] = _no_choices

    def chosen_parts(self, edition: E, choose: Sequence[str]) -> list[Part]:
        return self.parts(edition, **settle(self.choices(edition), choose))

    def faces(self, edition: E) -> list[Face]:
        """All those that carry the edition's texts, in the box as it comes by default."""
        pieces = (piece for part in self.chosen_parts(edition, ()) for piece in part.pieces)
        sides = dict.fromkeys(
            side for piece in pieces for side in (piece.front, piece.back) if side
        )
        return [f for f in dict.fromkeys(chain(*map(faces_in, sides))) if f.name != UNNAMED]
