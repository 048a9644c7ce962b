"""What every event has in common, and the table of permanent names."""

from collections.abc import Callable
from typing import ClassVar, TypeVar

from msgspec import Struct


class Event(Struct, frozen=True):
    """Something that happened at a table. It states an outcome, never a formula."""

    type: ClassVar[str]
    schema: ClassVar[int] = 1
    #: The server showed something that nobody can unsee, so only the host may undo it.
    reveals: ClassVar[bool] = False


class TableEvent(Event, frozen=True):
    """An event about the table and its people. Undo never rewinds these."""


class Started(Event, frozen=True):
    """The first event of play. Each game's own pins its options and its whole edition."""

    #: The seats that play, in turn order.
    seats: tuple[int, ...]


class Prompt(Event, frozen=True, tag_field="awaits"):
    """The game now waits for this seat. An answer may name the version of its prompt.

    Each kind has a tag, which says in one word what is awaited.
    """

    seat: int

    @property
    def awaits(self) -> str:
        return str(self.__struct_config__.tag)


EVENT_TYPES: dict[str, type[Event]] = {}

E = TypeVar("E", bound=type[Event])


def named(name: str) -> Callable[[E], E]:
    """Give an event type the name it is stored under for good, wherever the class moves."""

    def register(kind: E) -> E:
        if name in EVENT_TYPES:
            raise ValueError(f"two event types are named {name}")
        kind.type = name
        EVENT_TYPES[name] = kind
        return kind

    return register
