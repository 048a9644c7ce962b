"""What every event has in common, and the table of permanent names."""

from collections.abc import Callable
from typing import ClassVar, Final, Literal, TypeVar

from msgspec import Struct

#: What a history can be filtered by, in the order in which readers are offered them.
Kind = Literal[
    "payment", "roll", "property", "auction", "building", "card", "question", "ask", "draw",
    "family", "meld", "discard", "branch", "score", "secret", "correction", "undo", "table",
    "other",
]  # fmt: skip


class Event(Struct, frozen=True):
    """Something that happened at a table. It states an outcome, never a formula."""

    type: ClassVar[str]
    schema: ClassVar[int] = 1
    kind: ClassVar[Kind] = "other"
    #: The server showed something that nobody can unsee, so only the host may undo it.
    reveals: ClassVar[bool] = False

    def upcast(self) -> "Event":
        """The same fact in a later schema. Only a class that has been superseded is asked."""
        raise ValueError(f"{self.type}, schema {self.schema}, has no upcast")


class TableEvent(Event, frozen=True):
    """An event about the table and its people. Undo never rewinds these."""


class Started(Event, frozen=True):
    """The first event of play. Each game's own pins its options and its whole edition."""

    kind = "table"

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


#: By name, the class of the latest schema; and every class, by name and schema.
EVENT_TYPES: Final[dict[str, type[Event]]] = {}
SCHEMAS: Final[dict[tuple[str, int], type[Event]]] = {}

E = TypeVar("E", bound=type[Event])


def named(name: str, kind: Kind | None = None, *, schema: int = 1) -> Callable[[E], E]:
    """Give an event type the name it is stored under for good, wherever the class moves."""

    def register(cls: E) -> E:
        if SCHEMAS.setdefault((name, schema), cls) is not cls:
            raise ValueError(f"two event types are named {name}, schema {schema}")
        cls.type, cls.schema, cls.kind = name, schema, kind or cls.kind
        if schema >= EVENT_TYPES.get(name, cls).schema:
            EVENT_TYPES[name] = cls
        return cls

    return register


def upcast(event: Event) -> Event:
    """An event as folds and rules know it today. Its stored line and its hash stay as they are."""
    while event.schema < EVENT_TYPES[event.type].schema:
        later = event.upcast()
        if later.type != event.type or later.schema <= event.schema:
            raise ValueError(f"{event.type}, schema {event.schema}, upcasts to no later schema")
        event = later
    return event
