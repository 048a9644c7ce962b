"""The editor's requests, which alone may be larger than a command."""

from typing import Final, TypeVar

import msgspec
from flask import Response, request
from msgspec import Raw, Struct
from werkzeug.exceptions import RequestEntityTooLarge

from tablee_printables.spreadsheets import limits
from tablee_server.editor.drafts import EditionDraft
from tablee_server.engine.fields import decode
from tablee_server.errors import Malformed, TooLarge
from tablee_server.registry import LAYOUTS
from tablee_server.web import identity
from tablee_server.web.bodies import reply
from tablee_server.web.context import services
from tablee_server.web.errors import explain

#: Files come with the draft that they are read into.
LARGEST_BODY: Final = limits.UPLOAD + limits.TEXT

S = TypeVar("S", bound=Struct)


def allow_large_body() -> None:
    request.max_content_length = LARGEST_BODY
    request.max_form_parts = limits.FILES + 10


def refuse_larger(_error: RequestEntityTooLarge) -> Response:
    return reply(*explain(TooLarge("upload_too_large", most=limits.UPLOAD // limits.MEGA)))


def sent_with_tables(kind: type[S]) -> tuple[S, bytes]:
    """The small fields, decoded; and the tables still as JSON, for a worker to decode."""
    try:
        fields = msgspec.json.decode(request.get_data(), type=dict[str, Raw])
        tables = fields.pop("tables", None)
        small = {name: msgspec.json.decode(value) for name, value in fields.items()}
    except (ValueError, RecursionError) as error:
        raise Malformed("not_json") from error
    if tables is None:
        raise Malformed("field_missing", field="tables")
    return decode(kind, small), bytes(tables)


def sent_files() -> list[tuple[str, bytes]]:
    """A browser calls pasted text `blob`, which is no name of the user's."""
    files = request.files.getlist("file")
    if not files:
        raise Malformed("field_missing", field="file")
    return [("" if file.filename == "blob" else file.filename or "", file.read()) for file in files]


def draft_of(game: str, tables: bytes) -> EditionDraft:
    LAYOUTS.asked_for(game)
    if len(tables) > limits.TEXT:
        raise TooLarge("upload_too_large", most=limits.TEXT // limits.MEGA)
    return EditionDraft(game, tables, services().pictures.known(), identity.language())
