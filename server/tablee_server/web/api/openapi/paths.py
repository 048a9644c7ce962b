"""Each route of the API, as its signature declares it."""

import re
from collections.abc import Iterator
from http import HTTPStatus
from inspect import getdoc
from types import NoneType, UnionType
from typing import Any, Final, Union, get_args, get_origin

import msgspec
from flask import Flask
from werkzeug.routing import Rule

from tablee_server.web.api.openapi.schemas import Schema, Schemas, reference
from tablee_server.web.api.operations import (
    BINARY,
    BYTES,
    JSON,
    Body,
    Media,
    Operation,
    Parameter,
    WithStatus,
    operation_of,
)
from tablee_server.web.errors import Refused

PREFIX: Final = "/api/v1"

_ARGUMENT = re.compile(r"<(?:(\w+)(?:\((.*)\))?:)?(\w+)>")
#: Two paths of one shape must give their arguments the same names.
_SYNONYMS: Final = {"deleted_id": "table"}
_WHOLE: Final = {"type": "integer", "minimum": 0}


def paths_of(app: Flask, schemas: Schemas) -> dict[str, Any]:
    paths: dict[str, Any] = {}
    for rule in app.url_map.iter_rules():
        declared = operation_of(app.view_functions[rule.endpoint])
        if declared and rule.rule.startswith(PREFIX):
            path = _ARGUMENT.sub(lambda found: f"{{{_public(found[3])}}}", rule.rule)
            for method in (rule.methods or set()) - {"HEAD", "OPTIONS"}:
                described = _operation(rule, declared, schemas)
                paths.setdefault(path.removeprefix(PREFIX), {})[method.lower()] = described
    return dict(sorted(paths.items()))


def _public(name: str) -> str:
    return _SYNONYMS.get(name, name.removesuffix("_id"))


def _operation(rule: Rule, declared: Operation, schemas: Schemas) -> dict[str, Any]:
    summary, _, description = (getdoc(declared.route) or "").partition("\n\n")
    tag, *_, name = rule.endpoint.split(".")
    described = {
        "operationId": f"{tag}_{name}",
        "tags": [tag],
        "summary": summary,
        "description": description,
        "parameters": list(_in_path(rule)),
        "responses": dict(_responses(declared.answer, schemas)),
    }
    for parameter in declared.parameters:
        if isinstance(parameter.source, Body):
            described["requestBody"] = _body(parameter.kind, parameter.source, schemas)
        elif parameter.name not in rule.arguments:
            described["parameters"] = [*described["parameters"], *_in_query(parameter, schemas)]
    return {key: value for key, value in described.items() if value}


def _in_path(rule: Rule) -> Iterator[dict[str, Any]]:
    for converter, choices, name in _ARGUMENT.findall(rule.rule):
        schema = _WHOLE if converter == "int" else {"type": "string"}
        if converter == "any":
            schema = {"type": "string", "enum": choices.split(", ")}
        elif name == "game":
            schema = reference("GameName")
        yield {"name": _public(name), "in": "path", "required": True, "schema": schema}


def _in_query(parameter: Parameter, schemas: Schemas) -> Iterator[dict[str, Any]]:
    kinds = {parameter.name: parameter.kind}
    if parameter.source:
        kinds = {one.encode_name: one.type for one in msgspec.structs.fields(parameter.kind)}
    for name, kind in kinds.items():
        # A query has no null: what is not asked is left out.
        given = next(one for one in _members(kind) if one is not NoneType)
        schema = _WHOLE if kind == int | None else schemas.of(given)
        yield {"name": name, "in": "query", "schema": schema}


def _body(kind: Any, body: Body, schemas: Schemas) -> dict[str, Any]:
    schema = BINARY if body.media == BYTES else schemas.of(body.shape or kind)
    return {"required": True, "content": {body.media: {"schema": schema}}}


def _responses(answer: Any, schemas: Schemas) -> Iterator[tuple[str, dict[str, Any]]]:
    for kind in _members(answer):
        status, wrapper = HTTPStatus.OK, get_origin(kind)
        if isinstance(wrapper, type) and issubclass(wrapper, WithStatus):
            status, kind = HTTPStatus(wrapper.status), get_args(kind)[0]
        content = {media: {"schema": schema} for media, schema in _contents(kind, schemas)}
        yield str(status.value), {"description": status.phrase, "content": content}
    refused = {JSON: {"schema": schemas.of(Refused)}}
    yield "4XX", {"description": "Refused, and nothing is stored", "content": refused}
    yield "503", {"description": "Not saved, or not readable", "content": refused}


def _contents(kind: Any, schemas: Schemas) -> list[tuple[str, Schema]]:
    for mark in getattr(kind, "__metadata__", ()):
        if isinstance(mark, Media):
            return [(media, BINARY) for media in mark.types]
    return [(JSON, {"type": "object"} if kind is NoneType else schemas.of(kind))]


def _members(kind: Any) -> tuple[Any, ...]:
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)
