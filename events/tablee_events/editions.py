"""Every game pins its whole edition. In memory, those that pinned equal ones hold the same one."""

from collections.abc import Hashable
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

Edition = TypeVar("Edition")
Holder = TypeVar("Holder", bound=Struct)


class HoldsEdition:
    """A base for a start event or a state that has this field, under a type of its game's own."""

    __slots__ = ()

    edition: Hashable


def edition_in(holder: object) -> Hashable | None:
    return holder.edition if isinstance(holder, HoldsEdition) else None


@lru_cache(maxsize=16)
def shared(edition: Edition) -> Edition:
    return edition


def sharing(holder: Holder) -> Holder:
    """An event or a game's state, with the shared copy of its edition if it has one."""
    edition = edition_in(holder)
    return holder if edition is None else replace(holder, edition=shared(edition))
