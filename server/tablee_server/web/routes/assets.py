"""Styles, scripts, fonts and pictures, compressed once and cached by the browser."""

import gzip
import hashlib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Final

import gevent
from flask import Blueprint, Response, request

from tablee_events.pictures import media_type
from tablee_printables.qr import qr_svg
from tablee_server.errors import Missing
from tablee_server.web import identity
from tablee_server.web.context import services
from tablee_templates.assets import find_asset, palettes
from tablee_templates.fonts import latin_nunito

#: Not left to `mimetypes`, which on Windows may call a script plain text.
_TYPES: Final = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}

routes = Blueprint("assets", __name__)


def _pack(content: bytes) -> tuple[bytes, str]:
    return gzip.compress(content, mtime=0), hashlib.sha256(content).hexdigest()[:16]


@lru_cache(maxsize=512)
def _packed_file(path: Path) -> tuple[bytes, str]:
    return _pack(path.read_bytes())


@cache
def _packing_font() -> Any:
    """On a thread, so that no game waits for it."""
    return gevent.get_hub().threadpool.spawn(lambda: _pack(latin_nunito()))


@routes.get("/static/fonts/nunito-latin.ttf")
def everyday_font() -> Response:
    packed: tuple[bytes, str] = _packing_font().get()
    return _cacheable(*packed, ".ttf")


@routes.get("/static/css/palettes.css")
def all_palettes() -> Response:
    return _cacheable(*_pack(palettes()), ".css")


@routes.get("/static/<path:name>")
def asset(name: str) -> Response:
    path = find_asset(name)
    if path is None:
        raise Missing("not_found")
    return _cacheable(*_packed_file(path), path.suffix)


def _cacheable(packed: bytes, etag: str, suffix: str) -> Response:
    zipped = request.accept_encodings.quality("gzip") > 0
    response = Response(packed if zipped else gzip.decompress(packed), mimetype=_TYPES[suffix])
    if zipped:
        response.content_encoding = "gzip"
    response.vary.add("Accept-Encoding")
    response.headers["Cache-Control"] = "no-cache" if suffix in (".css", ".js") else "max-age=86400"
    response.set_etag(etag, weak=True)
    response.make_conditional(request)
    return response


@routes.get("/pictures/<code>")
def uploaded_picture(code: str) -> Response:
    """Players need it, and nobody can ask for it who has not been shown its hash."""
    content = services().pictures.get(code)
    if content is None or (kind := media_type(content)) is None:
        raise Missing("not_found")
    return Response(content, headers={"Cache-Control": "private, max-age=86400"}, mimetype=kind)


@routes.get("/t/<table_id>/qr.svg")
def join_qr(table_id: str) -> Response:
    services().tables.now(table_id)
    return Response(qr_svg(identity.join_url(table_id)), mimetype=_TYPES[".svg"])
