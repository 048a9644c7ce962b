"""The columns and the words that several games share."""

from typing import Any, Final, get_args

from msgspec import Struct
from msgspec.structs import asdict

from tablee_printables.editions import cells
from tablee_printables.editions.assembly import Values
from tablee_printables.editions.cells import PROSE, Choice, Whole
from tablee_printables.editions.layout import Column, column
from tablee_printables.spreadsheets.names import names

_COLOURS: Final = names(
    brown=("brun|marron|brune", "brown"),
    sky=("bleu ciel|ciel|bleu clair", "sky blue|light blue"),
    pink=("rose", "pink"),
    orange=("orange", "orange"),
    red=("rouge", "red"),
    yellow=("jaune", "yellow"),
    green=("vert|verte", "green"),
    blue=("bleu|bleue|bleu foncé", "blue|dark blue"),
    grey=("gris|grise", "grey|gray"),
    purple=("violet|violette|mauve", "purple"),
    teal=("turquoise", "teal"),
    lime=("anis|vert anis|vert clair", "lime|light green"),
    navy=("marine|bleu marine", "navy|navy blue"),
    black=("noir|noire", "black"),
)

NAME: Final = column("name", "Nom|Titre", "Name|Title", required=True)
DESCRIPTION: Final = column("description", "Description", "Description", PROSE)
REFERENCE: Final = column("reference", "Référence|Références|Réf", "Reference|References|Source")
PICTURE: Final = column(
    "picture", "Image|Illustration|Photo|Dessin", "Picture|Emoji", cells.PICTURE
)


def number(most: int = 9999) -> Column:
    return column("number", "Numéro|N°|No|Num|#", "Number|Nr|Id", Whole(1, most))


def colours(literal: Any) -> Choice:
    """Those that an edition's type allows."""
    return Choice(tuple(name for key in get_args(literal) for name in _COLOURS if name.key == key))


def filled(struct: Struct, **more: Any) -> Values:
    """A row with its fields, and more, less those that are empty."""
    return {key: value for key, value in (asdict(struct) | more).items() if value not in (None, "")}
