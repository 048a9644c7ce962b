"""A game's rules, with the usual options or with those of a table."""

from typing import Any, Final

from flask import Blueprint, Response

from tablee_server.app.facts import facts_at, facts_of
from tablee_server.errors import Missing
from tablee_server.registry import RULEBOOKS
from tablee_server.web import identity, locale
from tablee_server.web.bodies import number_argument
from tablee_server.web.identity import space
from tablee_server.web.rendering import page
from tablee_templates.environment import exports_of
from tablee_templates.rules import Facts, has_rules

routes = Blueprint("rules", __name__)

_USUAL_PLAYERS: Final = 4


@routes.get("/rules/<game>")
def of_game(game: str) -> Response:
    if game not in RULEBOOKS:
        raise Missing("unknown_game", name=game[:40], known=", ".join(RULEBOOKS))
    options = _look(game).get("options", {})
    players = number_argument("players") or _USUAL_PLAYERS
    return _page(game, facts_of(RULEBOOKS[game], options, players), None)


@routes.get("/t/<table_id>/rules")
def of_table(table_id: str) -> Response:
    table, _ = identity.visit(table_id)
    return _page(table.game, facts_at(space(), table_id, table), table_id)


def _look(game: str) -> dict[str, Any]:
    look: dict[str, Any] = exports_of(f"{game}/parts.html")["look"]
    return look


def _page(game: str, facts: Facts, table_id: str | None) -> Response:
    if not has_rules(game):
        raise Missing("no_rules")
    sheets, say = _look(game).get("sheets", []), locale.translator().marking(game)
    return page("rules/page.html", game=game, facts=facts, table_id=table_id, sheets=sheets, t=say)
