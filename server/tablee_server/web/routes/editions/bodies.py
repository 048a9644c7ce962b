"""The editor's requests, which alone may be larger than a command."""

from typing import Annotated, Any, Final, TypeVar

import msgspec
from flask import Response, request
from msgspec import Meta, Raw, Struct
from werkzeug.exceptions import RequestEntityTooLarge

from tablee_printables.editions.layout import Grids
from tablee_printables.spreadsheets import limits
from tablee_server.editor.drafts import EditionDraft
from tablee_server.engine.fields import decode
from tablee_server.errors import Malformed, TooLarge
from tablee_server.registry import LAYOUTS
from tablee_server.web import locale
from tablee_server.web.api.operations import BINARY, Body
from tablee_server.web.bodies import reply
from tablee_server.web.errors import explain
from tablee_server.web.identity import space

#: Files come with the draft that they are read into.
LARGEST_BODY: Final = limits.UPLOAD + limits.TEXT

S = TypeVar("S", bound=Struct)


def allow_large_body() -> None:
    request.max_content_length = LARGEST_BODY
    request.max_form_parts = limits.FILES + 10


def refuse_larger(_error: RequestEntityTooLarge) -> Response:
    return reply(*explain(TooLarge("upload_too_large", most=limits.UPLOAD // limits.MEGA)))


def _read_with_tables(kind: type[S]) -> S:
    try:
        fields = msgspec.json.decode(request.get_data(), type=dict[str, Raw])
        body = {n: raw if n == "tables" else msgspec.json.decode(raw) for n, raw in fields.items()}
    except (ValueError, RecursionError) as error:
        raise Malformed("not_json") from error
    return decode(kind, body)


def _read_form(kind: type[S]) -> S:
    """A browser calls pasted text `blob`, which is no name of the user's."""
    texts = set(kind.__struct_fields__) - {"file", "draft"}
    fields: dict[str, object] = {name: request.form[name] for name in texts & request.form.keys()}
    if "draft" in request.files:
        fields["draft"] = request.files["draft"].read()
    if files := request.files.getlist("file"):
        fields["file"] = [
            ("" if file.filename == "blob" else file.filename or "", file.read()) for file in files
        ]
    return decode(kind, fields)


#: They stay JSON here, for a worker to decode.
Tables = Annotated[Raw, Meta(extra_json_schema=msgspec.json.schema(Grids))]
#: Each with its name.
Files = Annotated[Any, Meta(extra_json_schema={"type": "array", "items": BINARY, "minItems": 1})]
DraftFile = Annotated[Any, Meta(extra_json_schema=BINARY)]
WithTables = Annotated[S, Body(_read_with_tables)]
Form = Annotated[S, Body(_read_form, "multipart/form-data")]


def draft_of(game: str, tables: bytes | Raw) -> EditionDraft:
    LAYOUTS.asked_for(game)
    if len(tables) > limits.TEXT:
        raise TooLarge("upload_too_large", most=limits.TEXT // limits.MEGA)
    return EditionDraft(game, bytes(tables), space().pictures.known(), locale.language())
