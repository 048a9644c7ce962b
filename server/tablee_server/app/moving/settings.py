"""The settings that move with a space. No other leaves it, or comes in."""

from collections.abc import Callable, Mapping

from tablee_server.errors import Malformed
from tablee_server.registry import Parts
from tablee_server.store.directory import GUESTS

#: From the value that is here, if any, and one that a stranger wrote, the value to keep.
Merger = Callable[[str | None, str], str]


def mergers() -> dict[str, Merger]:
    of_games: Parts[Mapping[str, Merger]] = Parts(lambda game: game.settings)
    return {GUESTS: _guests} | {name: one[name] for one in of_games.values() for name in one}


def _guests(here: str | None, brought: str) -> str:
    if brought not in ("yes", "no"):
        raise Malformed("field_invalid", field=GUESTS)
    return here or brought
