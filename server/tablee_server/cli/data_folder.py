"""A data folder has one server at a time. A second launch finds it there."""

import http.client
import json
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Final

from filelock import FileLock, Timeout

from tablee_server.cli.failures import CannotStart
from tablee_server.cli.scratch import temporary_files_in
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
    with ExitStack() as held:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            _acquire(lock, folder, port)
            held.callback(lock.release)
            _unpublish(folder)  # A server that was killed left its address.
            held.callback(_unpublish, folder)
            # Here, unlike in the system's folder, the next start tidies up after a kill.
            shutil.rmtree(scratch := folder / SCRATCH_NAME, ignore_errors=True)
            scratch.mkdir(mode=0o700, exist_ok=True)
            held.enter_context(temporary_files_in(scratch))
        except OSError as error:
            raise unusable(folder, error.strerror) from error
        yield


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


def _unpublish(folder: Path) -> None:
    with suppress(OSError):  # Windows refuses while a second launch reads it.
        (folder / ADDRESS_NAME).unlink()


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
