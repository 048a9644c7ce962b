"""Downloading a whole space, and adding such a file to one."""

from datetime import datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Final

from flask import Blueprint, Response, request
from msgspec import Struct
from werkzeug.exceptions import RequestEntityTooLarge

from tablee_server.app.moving.bringing import bring, largest_file, require_size
from tablee_server.app.moving.delivery import Brought
from tablee_server.app.moving.file import SUFFIX
from tablee_server.app.moving.packing import pack
from tablee_server.errors import Unavailable
from tablee_server.jobs.slices import in_slices
from tablee_server.web import locale
from tablee_server.web.api.operations import BYTES, File, FileBody, Media, operation
from tablee_server.web.bodies import reply, sent_as
from tablee_server.web.downloads import download
from tablee_server.web.identity import require_owner, space

_CHUNK: Final = 64 * 1024

routes = Blueprint("moving", __name__)
routes.before_request(require_owner)


class Announced(Struct):
    size: int


@routes.get("/api/v1/space/archive")
@operation()
def download_space() -> Annotated[Response, Media((BYTES,))]:
    """Download all that the caller's space holds, without its keys. For the owner."""
    name = f"tablee-{datetime.now(locale.zone()):%Y-%m-%d}{SUFFIX}"
    return download(pack(space()), name, BYTES)


@routes.post("/api/v1/space/archive")
@operation()
def bring_space(archive: File) -> Brought:
    """Add such a file to the caller's space. Nothing there is replaced. For the owner."""
    require_size(space(), request.content_length or 0)
    with space().tables.lock("moving"), TemporaryDirectory() as scratch:
        _receive(archive, path := Path(scratch) / "upload")
        return bring(space(), path, locale.language())


@routes.post("/moving/size")
def check_size() -> Response:
    """The page asks first, since a browser hears no refusal until it has sent the whole file."""
    require_size(space(), sent_as(Announced).size)
    return reply({})


def _receive(archive: FileBody, path: Path) -> None:
    most = largest_file(space())
    try:
        with path.open("wb") as file:
            file.writelines(in_slices(iter(partial(archive.open(most + 1).read, _CHUNK), b"")))
    except RequestEntityTooLarge:  # It gave no length.
        require_size(space(), most + 1)
    except OSError as error:
        raise Unavailable("moving_not_received", cause=error.strerror or str(error)) from error
