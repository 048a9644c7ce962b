"""The schemas that depend on the installed games: their options, commands and views."""

import logging
from inspect import getdoc
from typing import Any, get_type_hints

import msgspec
from msgspec import Struct

from tablee_events.event import EVENT_TYPES, Prompt
from tablee_projections.view import View
from tablee_server.engine.command import Command, Rulebook
from tablee_server.engine.fields import Word
from tablee_server.engine.referee import command_types
from tablee_server.registry import RULEBOOKS
from tablee_server.views.history import WordedLine
from tablee_server.web.api.openapi.schemas import Schema, Schemas, reference

logger = logging.getLogger("tablee")


def game_schemas(schemas: Schemas) -> dict[str, Schema]:
    """`AnyCommand` is that of any game, and `GAME.Command` that of one. So are the others."""
    common = schemas.fields_of(View) | {"history": schemas.of(list[WordedLine])}
    del common["play"]
    found: dict[str, Schema] = {
        "GameName": {"type": "string", "enum": list(RULEBOOKS)},
        "AnyOptions": {"anyOf": _each_game("Options")},
        "AnyCommand": {"anyOf": _each_game("Command")},
        "AnyView": {"oneOf": _each_game("View"), "discriminator": _told_by("game", _view_names())},
        # A view's field of this type holds one of its subclasses.
        "Prompt": {"anyOf": [schemas.of(e) for e in EVENT_TYPES.values() if issubclass(e, Prompt)]},
        "CommonView": {"type": "object", "properties": common, "required": list(common)},
    }
    for game, rulebook in RULEBOOKS.items():
        actions: dict[str, str] = {}
        for tag, kind in command_types(rulebook.commands).items():
            name = f"{game if kind in rulebook.commands else 'table'}.command.{tag}"
            found[name], actions[str(tag)] = _command(kind, schemas), name
        found |= {
            f"{game}.Options": schemas.of(rulebook.options),
            f"{game}.Action": {
                "description": "A command without its `id`, as a view offers it.",
                "oneOf": list(map(reference, actions.values())),
                "discriminator": _told_by("type", actions),
            },
            f"{game}.Command": {"allOf": [reference(f"{game}.Action"), {"required": ["id"]}]},
            f"{game}.View": _view(rulebook, schemas),
        }
    return found


def _each_game(what: str) -> list[Schema]:
    return [reference(f"{game}.{what}") for game in RULEBOOKS]


def _view_names() -> dict[str, str]:
    return {game: f"{game}.View" for game in RULEBOOKS}


def _told_by(field: str, names: dict[str, str]) -> Schema:
    mapping = {value: reference(name)["$ref"] for value, name in names.items()}
    return {"propertyName": field, "mapping": mapping}


def _command(kind: type[Command[Any]], schemas: Schemas) -> Schema:
    """The referee takes the `id` off before it decodes a command, so no command has that field."""
    envelope = {"id": schemas.of(Word), "type": {"const": kind.__struct_config__.tag}}
    required = [one.encode_name for one in msgspec.structs.fields(kind) if one.required]
    return ({"description": getdoc(kind)} if kind.__doc__ else {}) | {
        "type": "object",
        "properties": envelope | schemas.fields_of(kind),
        "required": ["type", *required],
        "additionalProperties": False,
    }


def _view(rulebook: Rulebook[Any], schemas: Schemas) -> Schema:
    game, own = rulebook.name, schemas.fields_of(_view_type(rulebook))
    shared = {
        "game": {"const": game},
        "options": reference(f"{game}.Options"),
        "actions": {"type": "array", "items": reference(f"{game}.Action")},
    }
    return {
        "description": "Some of the game's own fields come only once it has started.",
        "allOf": [reference("CommonView")],
        "properties": shared | own,
        "if": {"properties": {"status": {"enum": ["playing", "paused"]}}},
        "then": {"required": list(own)},
    }


def _view_type(rulebook: Rulebook[Any]) -> type[Struct]:
    """What its state's `view` says that it returns. One game's slip must not cost the others."""
    try:
        kind: type[Struct] = get_type_hints(rulebook.state.view)["return"]
        msgspec.json.schema(kind)
    except (KeyError, NameError, TypeError) as error:
        logger.warning("the view of %s cannot be described: %r", rulebook.name, error)
        return Struct
    return kind
