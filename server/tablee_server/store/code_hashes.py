"""A cache of folded state must not outlive the code that folded it."""

import hashlib
import sys
from functools import cache
from pathlib import Path

from tablee_events.event import SCHEMAS
from tablee_server.registry import RULEBOOKS


def game_code_hash(game: str) -> str:
    """It covers the shared folds, and the whole packages of the game's state and events."""
    events = (cls for (name, _), cls in SCHEMAS.items() if name.startswith(f"{game}."))
    own = {cls.__module__.partition(".")[0] for cls in (RULEBOOKS[game].state, *events)}
    return code_hash(*sorted(own | {"tablee_events", "tablee_projections"}))


@cache
def code_hash(*modules: str) -> str:
    """Changes with the source of these imported modules, or of these whole packages."""
    digest = hashlib.sha256()
    for module in map(sys.modules.__getitem__, modules):
        inside = [
            one for path in vars(module).get("__path__", ()) for one in Path(path).rglob("*.py")
        ]
        for source in sorted(inside) or [Path(str(module.__file__))]:
            digest.update(source.read_bytes())
    return digest.hexdigest()[:16]
