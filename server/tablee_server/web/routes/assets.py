"""Styles, scripts, fonts and pictures, compressed once and cached by the browser."""

from functools import cache
from typing import Any, Final, cast

import gevent
from flask import Blueprint, Flask, Response, g, request
from flask.blueprints import BlueprintSetupState
from flask_compress import Compress, DictCache
from werkzeug.http import generate_etag

from tablee_events.pictures import media_type
from tablee_server.errors import Missing
from tablee_server.store.pictures import picture_anywhere
from tablee_server.web.context import server
from tablee_server.web.downloads import qr_picture
from tablee_server.web.identity import space
from tablee_server.web.links import join_url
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
_compress: Final = Compress()


@routes.record_once
def _set_up(setup: BlueprintSetupState) -> None:
    setup.app.config.update(
        COMPRESS_REGISTER=False,  # The size of a compressed page would give its secrets away.
        COMPRESS_ALGORITHM="gzip",
        COMPRESS_CACHE_BACKEND=DictCache,
        COMPRESS_CACHE_KEY=lambda _: g.etag,
    )
    _compress.init_app(cast(Flask, setup.app))


@cache
def _making_font() -> Any:
    """On a thread, so that no game waits for it."""
    return gevent.get_hub().threadpool.spawn(latin_nunito)


@routes.get("/static/fonts/nunito-latin.ttf")
def everyday_font() -> Response:
    return _cacheable(_making_font().get(), ".ttf")


@routes.get("/static/css/palettes.css")
def all_palettes() -> Response:
    return _cacheable(palettes(), ".css")


@routes.get("/static/<path:name>")
def asset(name: str) -> Response:
    path = find_asset(name)
    if path is None:
        raise Missing("not_found")
    return _cacheable(path.read_bytes(), path.suffix)


def _cacheable(content: bytes, suffix: str) -> Response:
    response, g.etag = Response(content, mimetype=_TYPES[suffix]), generate_etag(content)
    response.headers["Cache-Control"] = "no-cache" if suffix in (".css", ".js") else "max-age=86400"
    response.set_etag(g.etag, weak=True)
    response.make_conditional(request)
    return _compress.after_request(response)


@routes.get("/pictures/<code>")
def uploaded_picture(code: str) -> Response:
    content = picture_anywhere(server().database, code)
    if content is None or (kind := media_type(content)) is None:
        raise Missing("not_found")
    return Response(content, headers={"Cache-Control": "private, max-age=86400"}, mimetype=kind)


@routes.get("/t/<table_id>/qr.svg")
def join_qr(table_id: str) -> Response:
    space().tables.now(table_id)
    return qr_picture(join_url(table_id))
