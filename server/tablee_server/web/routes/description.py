"""What a program asks first: whether the server is up, what it plays, and how to talk to it."""

from typing import Annotated, Any, Literal

import msgspec
from flask import Blueprint, current_app
from msgspec import Meta, Raw, Struct

from tablee_server.registry import RULEBOOKS
from tablee_server.web.api.openapi import describe
from tablee_server.web.api.openapi.schemas import standalone
from tablee_server.web.api.operations import GameName, operation

routes = Blueprint("description", __name__, url_prefix="/api/v1")


class Health(Struct):
    status: Literal["ok"]


class InstalledGame(Struct):
    game: GameName
    players: Annotated[list[int], Meta(description="Each number of players that it takes.")]
    options: Annotated[dict[str, Any], Meta(description="A JSON Schema.")]


class InstalledGames(Struct):
    games: list[InstalledGame]


@routes.get("/health")
@operation()
def health() -> Health:
    """Say that the server is up."""
    return Health("ok")


@routes.get("/games")
@operation()
def games() -> InstalledGames:
    """List the installed games."""
    return InstalledGames(
        [
            InstalledGame(game, list(rulebook.players), standalone(rulebook.options))
            for game, rulebook in RULEBOOKS.items()
        ]
    )


@routes.get("/openapi.json")
@operation()
def openapi() -> Annotated[Raw, Meta(extra_json_schema={"type": "object"})]:
    """Give this description."""
    kept = current_app.extensions
    if "openapi" not in kept:
        kept["openapi"] = msgspec.json.encode(describe(current_app))
    return Raw(kept["openapi"])
