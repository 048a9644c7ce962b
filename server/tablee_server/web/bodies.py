"""JSON in and out of HTTP."""

from typing import Final, TypeVar

import msgspec
from flask import Response, request
from msgspec import Struct

from tablee_server.engine.fields import decode
from tablee_server.errors import Malformed

MOST_LEVELS: Final = 20

S = TypeVar("S", bound=Struct)


def sent() -> object:
    try:
        return shallow(msgspec.json.decode(request.get_data() or b"{}"))
    except RecursionError as error:
        raise Malformed("too_deep", most=MOST_LEVELS) from error
    except ValueError as error:
        raise Malformed("not_json") from error


def shallow(content: object) -> object:
    level = [content]
    for _ in range(MOST_LEVELS + 1):
        nests = [
            n.values() if isinstance(n, dict) else n for n in level if isinstance(n, dict | list)
        ]
        if not nests:
            return content
        level = [inner for nest in nests for inner in nest]
    raise Malformed("too_deep", most=MOST_LEVELS)


def sent_as(kind: type[S]) -> S:
    return decode(kind, sent())


def reply(content: object, status: int = 200) -> Response:
    body = content if isinstance(content, bytes) else msgspec.json.encode(content)
    return Response(body, status, mimetype="application/json")


def number_argument(name: str) -> int | None:
    text = request.args.get(name)
    if text is not None and not (text.isdecimal() and len(text) < 10):
        raise Malformed("field_invalid", field=name)
    return None if text is None else int(text)
