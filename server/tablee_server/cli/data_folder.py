"""A data folder has one server at a time. A second launch finds it there."""

import http.client
import json
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Final

from filelock import FileLock, Timeout

from tablee_server.cli.failures import CannotStart
from tablee_server.store import tickets

LOCK_NAME: Final = "server.lock"
ADDRESS_NAME: Final = "server.address"
SCRATCH_NAME: Final = "server.tmp"
#: The folder's server may be starting or stopping, and a large upgrade takes a while.
PATIENCE_SECONDS: Final = 60

_LOOPBACK: Final = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class AlreadyRunning(Exception):
    def __init__(self, link: str) -> None:
        self.link = link


@contextmanager
def holding(folder: Path, port: int | None) -> Iterator[None]:
    """Raises `AlreadyRunning` if the folder has a server, on that port if one is asked for."""
    lock = FileLock(folder / LOCK_NAME, timeout=0.1)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        _acquire(lock, folder, port)
        (folder / ADDRESS_NAME).unlink(missing_ok=True)  # A server that was killed left it.
        _remove(scratch := folder / SCRATCH_NAME)
        scratch.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise unusable(folder, error.strerror) from error
    # A killed server cannot tidy up. Here, unlike in the system's folder, the next one does.
    usual, tempfile.tempdir = tempfile.tempdir, str(scratch)
    try:
        yield
    finally:
        tempfile.tempdir = usual
        _remove(scratch)
        with suppress(OSError):  # Windows refuses while a second launch reads it.
            (folder / ADDRESS_NAME).unlink()
        lock.release()


def publish(folder: Path, listener: Any) -> None:
    """Say where a second launch can reach this server."""
    host, port = listener.getsockname()[:2]
    (folder / ADDRESS_NAME).write_text(json.dumps([_LOOPBACK.get(host, host), port]), "utf-8")


def unusable(folder: Path, cause: object, reason: str = "folder") -> CannotStart:
    problem = f"cannot keep games in {folder} ({cause}): choose another folder with --data"
    return CannotStart(problem, reason, folder=folder)


def _acquire(lock: FileLock, folder: Path, port: int | None) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(Timeout):
            lock.acquire()
            return
        if address := _published(folder):
            link = _ask_for_link(folder, *address)
            if link and port in (None, address[1]):
                raise AlreadyRunning(link)
            if link:
                break
    problem = f"another Tablée is running on {folder}: use that one, or another --data"
    raise CannotStart(problem, "folder_held", folder=folder)


def _published(folder: Path) -> tuple[str, int] | None:
    with suppress(OSError, ValueError):
        host, port = json.loads((folder / ADDRESS_NAME).read_text("utf-8"))
        return host, port
    return None


def _ask_for_link(folder: Path, host: str, port: int) -> str | None:
    ticket = tickets.issue(folder)
    try:
        with closing(http.client.HTTPConnection(host, port, timeout=5)) as server:
            server.request("POST", "/ticket", json.dumps({"ticket": ticket}))
            link: str = json.load(server.getresponse())["link"]
    except (OSError, http.client.HTTPException, ValueError, KeyError):
        return None
    finally:
        tickets.redeem(folder, ticket)
    return link


def _remove(scratch: Path) -> None:
    """On Windows, a worker that is still ending holds its fonts."""
    shutil.rmtree(scratch, ignore_errors=True)
