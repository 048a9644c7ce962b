"""The API's description in OpenAPI 3.1, made from the routes and the installed games."""

from importlib.metadata import version
from typing import Any, Final

from flask import Flask

from tablee_server.web.api.openapi.games import game_schemas
from tablee_server.web.api.openapi.paths import PREFIX, paths_of
from tablee_server.web.api.openapi.schemas import Schemas

_ABOUT: Final = """\
Tablée keeps the books for games played with real cards at a real table.

A token says which device is speaking, and the owner's key is one too. Texts follow \
`Accept-Language`: French by default, or English. Socket.IO carries the same commands and views."""


def describe(app: Flask) -> dict[str, Any]:
    schemas = Schemas()
    paths, of_games = paths_of(app, schemas), game_schemas(schemas)
    components = schemas.resolve()
    return {
        "openapi": "3.1.0",
        "info": {"title": "Tablée", "version": version("tablee"), "description": _ABOUT},
        "servers": [{"url": PREFIX}],
        "security": [{"token": []}, {}],
        "paths": paths,
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "schemas": dict(sorted((components | of_games).items())),
        },
    }
