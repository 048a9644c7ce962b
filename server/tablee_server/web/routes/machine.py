"""The page about the computer that runs the server: backups, the log, and quitting."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from flask import Blueprint, Response, request, send_file
from werkzeug.exceptions import RequestEntityTooLarge

from tablee_server.engine.sizes import MB
from tablee_server.errors import Missing, TooLarge, Unavailable
from tablee_server.store.backups import dated_name
from tablee_server.store.kept_backups import DAYS_KEPT
from tablee_server.web.bodies import reply
from tablee_server.web.context import machine, server
from tablee_server.web.downloads import download
from tablee_server.web.identity import require_operator
from tablee_server.web.rendering import page
from tablee_server.web.spaces.own import has_spaces, own_space

LARGEST_BACKUP_MB: Final = 2000

routes = Blueprint("machine", __name__, url_prefix="/machine")
routes.before_request(require_operator)


@routes.get("")
def overview() -> Response:
    return page(
        "machine.html",
        folder=machine().folder,
        log=machine().log,
        hosted=server().hosted,
        kept={backup: backup.count_games() for backup in machine().kept()},
        own=own_space(),
        has_spaces=has_spaces(),
        days=DAYS_KEPT,
        most=LARGEST_BACKUP_MB,
        restored="restored" in request.args,
    )


@routes.get("/backup")
def back_up() -> Response:
    return send_file(
        machine().back_up(), "application/vnd.sqlite3", True, dated_name(), conditional=False
    )


@routes.post("/restore")
def restore_upload() -> Response:
    request.max_content_length = LARGEST_BACKUP_MB * MB
    with TemporaryDirectory() as scratch:
        upload = Path(scratch) / "upload"
        try:
            with upload.open("wb") as file:
                shutil.copyfileobj(request.stream, file)
        except RequestEntityTooLarge as error:
            raise TooLarge("backup_too_large", most=LARGEST_BACKUP_MB) from error
        except OSError as error:
            raise Unavailable("not_restored", cause=error.strerror or str(error)) from error
        return _then_stop(ticket=machine().restore(upload))


@routes.post("/backups/<name>/restore")
def restore_kept(name: str) -> Response:
    return _then_stop(ticket=machine().restore(machine().find_kept(name)))


@routes.delete("/backups/<name>")
def delete_kept(name: str) -> Response:
    machine().find_kept(name).unlink()
    return reply({})


@routes.get("/log")
def log() -> Response:
    file = machine().log
    if not (file and file.is_file()):
        raise Missing("not_found")
    return download(file.read_bytes(), file.name, "text/plain")


@routes.post("/quit")
def quit_() -> Response:
    machine().quit()
    return _then_stop()


def _then_stop(**answer: str) -> Response:
    response = reply(answer)
    response.call_on_close(machine().stop)
    return response
