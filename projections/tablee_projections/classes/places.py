"""Where a table stands in a class. Its id says so, so that privacy depends on no look-up."""

import re
from typing import Final, NamedTuple

_PLACE: Final = re.compile(r"class-([0-9a-f_]+)-([0-9]{1,2})(?:-[0-9a-f]+)?")


class Place(NamedTuple):
    """A table of the classroom, at which one game follows another."""

    class_id: str
    #: From 1.
    number: int

    @property
    def key(self) -> str:
        """What its short code names, and what the id of each of its games begins with."""
        return f"class-{self.class_id}-{self.number}"


def place_of(table_id: str) -> Place | None:
    """A place's key will do as well as a table's id."""
    found = _PLACE.fullmatch(table_id)
    return Place(found[1], int(found[2])) if found else None
