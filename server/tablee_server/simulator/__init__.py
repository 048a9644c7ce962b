"""Stands in for the cardboard and the people, and sends the commands that phones would."""

from collections.abc import Callable
from importlib import import_module

from tablee_server.games import GAMES
from tablee_server.simulator.sitting import Sitting


def play(
    game: str, players: int, seed: str, watch: Callable[[Sitting], None] | None = None
) -> Sitting:
    """Play one whole game. Each game's players are in the module that has its name."""
    sitting = Sitting(GAMES[game], seed, watch)
    import_module(f"{__name__}.{game.replace('-', '_')}").play(sitting, players)
    sitting.measures["events"] = sitting.table.version
    return sitting
