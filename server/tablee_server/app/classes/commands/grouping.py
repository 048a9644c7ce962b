"""How many tables a class needs, and who sits at which."""

from collections.abc import Sequence
from typing import Any, Final

from msgspec.structs import replace

from tablee_projections.classes.classroom import Pupil
from tablee_server.engine.command import Rulebook
from tablee_server.errors import Refusal

MOST_TABLES: Final = 12
USUAL_SIZE: Final = 6


def fitting(rulebook: Rulebook[Any], pupils: int) -> range:
    """The numbers of tables at which so many can play."""
    least, most = rulebook.players[0], rulebook.players[-1]
    return range(-(-pupils // most), min(pupils // least, MOST_TABLES) + 1)


def _sizes(rulebook: Rulebook[Any], pupils: int) -> dict[str, int]:
    least, most = rulebook.players[0], rulebook.players[-1]
    return {"count": pupils, "least": least, "most": most, "limit": most * MOST_TABLES}


def require_playable(rulebook: Rulebook[Any], pupils: int) -> None:
    sizes = _sizes(rulebook, pupils)
    if not pupils:
        raise Refusal("class_empty", **sizes)
    if pupils < sizes["least"]:
        raise Refusal("class_too_small", **sizes)
    if pupils > sizes["limit"]:
        raise Refusal("class_too_large", **sizes, tables=MOST_TABLES)


def tables_for(rulebook: Rulebook[Any], pupils: int, wanted: int | None) -> int:
    """The number wanted, or else a comfortable one; or a refusal that says what would fit."""
    require_playable(rulebook, pupils)
    fits, sizes = fitting(rulebook, pupils), _sizes(rulebook, pupils)
    if wanted is None:
        return min(-(-pupils // USUAL_SIZE), fits[-1])
    if wanted not in fits:
        code = "too_few_tables" if wanted < fits[0] else "too_many_tables"
        advice = "one" if len(fits) == 1 else "range"
        raise Refusal(f"{code}_{advice}", **sizes, tables=wanted, first=fits[0], last=fits[-1])
    return wanted


def spread(pupils: Sequence[Pupil], tables: int) -> dict[int, int]:
    """Each pupil's table: neighbours in the list sit together, and the absent are shared out."""
    here = [pupil.number for pupil in pupils if not pupil.absent]
    away = [pupil.number for pupil in pupils if pupil.absent]
    places = [1 + index % tables for index in range(len(pupils))]
    return dict(zip(here + away, sorted(places[: len(here)]) + places[len(here) :], strict=True))


def seated(pupils: Sequence[Pupil], tables: dict[int, int]) -> tuple[Pupil, ...]:
    return tuple(replace(pupil, table=tables[pupil.number]) for pupil in pupils)


def misfit(rulebook: Rulebook[Any], number: int, pupils: int) -> Refusal | None:
    """Moves may leave a table too full or too empty for a while, or no two could change places."""
    if pupils in rulebook.players:
        return None
    return Refusal("table_misfit", number=number, **_sizes(rulebook, pupils))
