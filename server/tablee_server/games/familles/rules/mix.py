"""The families that a table is offered when its edition changes.

They are written into its options, so a start depends on nothing but the options and the edition.
"""

from collections.abc import Callable
from typing import Any

from tablee_events.familles.edition import Edition, Family
from tablee_server.games.familles.rules.setup import MOST_FAMILIES, USUAL_FAMILIES, Options, varied


def refit(
    ours: Callable[[], Edition], options: dict[str, Any], old: Edition, new: Edition
) -> dict[str, Any]:
    """Families that someone chose are kept by name, and others replace those that are gone."""
    chosen = options.get("families")
    chosen = None if chosen is None else sorted(chosen)
    if chosen is None or chosen == _suggested(old, ours()):
        numbers = _suggested(new, ours())
    else:
        names = {family.name for family in old.families if family.number in chosen}
        offered = sorted(_by_preference(new, ours()), key=lambda family: family.name not in names)
        numbers = sorted(family.number for family in offered[: len(chosen)])
    return {} if numbers == chosen else {"families": numbers}


def _suggested(edition: Edition, ours: Edition) -> list[int] | None:
    """All of the owner's own that can be played at once. None is the usual seven."""
    count = min(max(len(_own(edition, ours)), USUAL_FAMILIES), MOST_FAMILIES)
    mix = set(_by_preference(edition, ours)[:count])
    return None if mix == set(Options().mix(edition)) else sorted(one.number for one in mix)


def _by_preference(edition: Edition, ours: Edition) -> list[Family]:
    own = _own(edition, ours)
    return varied(own) + varied([family for family in edition.families if family not in own])


def _own(edition: Edition, ours: Edition) -> list[Family]:
    """A family of ours that was only retouched keeps its name."""
    names = {family.name for family in ours.families}
    return [family for family in edition.families if family.name not in names]
