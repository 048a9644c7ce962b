"""Ids. A table's says where it came from and whose it is, which no cache or crash can undo."""

import re
import secrets
from typing import Final, Literal

#: A table that was not `played` here is for reading only.
Origin = Literal["played", "imported", "demo"]

#: The space that every server has. Its ids name no space, like those of format 1.
FIRST_SPACE: Final = "first"

_KINDS: Final = ("", "imported-", "demo-", "class-")
_IN_A_SPACE: Final = re.compile(f"(?:{'|'.join(_KINDS)})([0-9a-f]{{12}})_")

#: The ids that a class and a table other than a demo can have, as patterns.
CLASS_ID: Final = "(?:[0-9a-f]{12}_)?[0-9a-f]{12}"
TABLE_ID: Final = (
    f"(?:(?:imported-)?(?:[0-9a-f]{{12}}_)?|class-{CLASS_ID}-[1-9][0-9]?-)[0-9a-f]{{24}}"
)


def new_space_id() -> str:
    return secrets.token_hex(6)


def new_table_id(space: str, origin: Origin = "played") -> str:
    kind = "" if origin == "played" else f"{origin}-"
    return kind + _mark(space) + secrets.token_hex(12)


def new_class_id(space: str, digest: str = "") -> str:
    """The ids of its tables begin with it. The same digest gives the same id."""
    return _mark(space) + (digest[:12] or secrets.token_hex(6))


def name_in_space(space: str, name: str) -> str:
    """A name that differs from one space to another."""
    return _mark(space) + name


def origin_of(table_id: str) -> Origin:
    if table_id.startswith("demo-"):
        return "demo"
    return "imported" if table_id.startswith("imported-") else "played"


def space_of(table_id: str) -> str:
    found = _IN_A_SPACE.match(table_id)
    return found[1] if found else FIRST_SPACE


def ranges_of(space: str) -> list[tuple[str, str]]:
    """Bounds between which all its tables' ids lie. The first space's take in the others'."""
    return [(start, f"{start}~") for start in _starts(space)]


def _starts(space: str) -> list[str]:
    return [""] if space == FIRST_SPACE else [kind + _mark(space) for kind in _KINDS]


def _mark(space: str) -> str:
    return "" if space == FIRST_SPACE else f"{space}_"
