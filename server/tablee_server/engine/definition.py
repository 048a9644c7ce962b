"""A game as one object. Shared code asks it, and names no game."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pkgutil import iter_modules, resolve_name
from typing import Any

from msgspec import Struct

from tablee_server.engine.command import Command, Rulebook


@dataclass(frozen=True, kw_only=True)
class GameDefinition:
    """What an entry point of the group `tablee.games` names.

    Each optional part is given as `module:name`, and is imported only when it is needed.
    """

    rulebook: Rulebook[Any]
    #: The package that holds its `screens`, `print`, `messages` and `static` folders.
    templates: str
    #: Games are offered from the lowest, and then by name.
    rank: int = 100
    #: A `Simulator`, for its honest players.
    simulator: str = ""
    #: The `Policy` of its computer players, if its rulebook has them.
    policy: str = ""
    #: Whether the home page offers to watch them play.
    has_demo: bool = True
    #: The `Layout` of its editions.
    layout: str = ""
    #: The `Box` that it prints.
    box: str = ""
    #: A `Lesson`, if a class can play it.
    lesson: str = ""
    #: A Flask `Blueprint` of its own routes.
    routes: str = ""
    #: The settings that it keeps in a space and that move with it, each with its `Merger`.
    settings: str = ""


def commands_in(package: str, base: type[Struct] = Command) -> tuple[Any, ...]:
    """Those that its modules define. A base class has no tag but its own name, and is left out."""
    names = (f"{package}.{found.name}" for found in iter_modules(import_module(package).__path__))
    return tuple(
        kind
        for name in names
        for kind in vars(import_module(name)).values()
        if isinstance(kind, type) and issubclass(kind, base) and kind.__module__ == name
        if kind.__struct_config__.tag != kind.__name__
    )


def our_edition(layout: str) -> Callable[[], Any]:
    """For a rulebook's `edition`: the one that comes with this layout, read on first use."""
    return lambda: resolve_name(layout).ours()
