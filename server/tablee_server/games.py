"""The games that this server referees."""

from typing import Any, Final

from tablee_server.rules import bank
from tablee_server.rules.command import Rulebook
from tablee_server.rules.refusal import Malformed

GAMES: Final[dict[str, Rulebook[Any]]] = {rulebook.name: rulebook for rulebook in (bank.RULEBOOK,)}


def rulebook_of(game: str) -> Rulebook[Any]:
    if game not in GAMES:
        raise Malformed("unknown_game", name=game[:40], known=", ".join(GAMES))
    return GAMES[game]
