"""The computer that a server runs on: its files, and stopping. All of it is the operator's."""

import logging
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Final, Literal, TypeVar, cast

import gevent
from gevent.util import wrap_errors

from tablee_server.app.moving.file import is_space_file
from tablee_server.app.server import Server
from tablee_server.errors import Malformed, Missing, Refusal, Unavailable
from tablee_server.store import backups, tickets
from tablee_server.store.kept_backups import KeptBackup, KeptBackups
from tablee_server.store.schema import NewerDatabase, UnusableDatabase
from tablee_server.store.sqlite import Sqlite

T = TypeVar("T")

_FAILURES: Final = (OSError, UnusableDatabase)

logger = logging.getLogger("tablee")


@dataclass
class Machine:
    server: Server
    log: Path | None = None
    stop: Callable[[], object] = lambda: None
    #: Set once the server has been asked to stop from its page.
    ending: Literal["quit", "restart"] | None = None

    @property
    def folder(self) -> Path | None:
        """The data folder. There is none with PostgreSQL."""
        place = self.server.database.place
        return place if isinstance(place, Path) else None

    def kept(self) -> list[KeptBackup]:
        return KeptBackups(self.folder).listed() if self.folder else []

    def find_kept(self, name: str) -> Path:
        for backup in self.kept():
            if backup.file.name == name:
                return backup.file
        raise Missing("unknown_backup")

    def back_up(self) -> IO[bytes]:
        """A fresh backup, in a file that goes when it is closed."""

        def copy() -> IO[bytes]:
            with TemporaryDirectory() as scratch:
                back_up(self.server.database.place, file := Path(scratch) / "backup")
                return _unnamed_copy(file)

        return _or_refuse("not_backed_up", copy)

    def back_up_daily(self) -> None:
        if self.folder and self.ending != "restart":
            try:
                # In turn with the writes, so that a copy cannot outlive an erasure that it missed.
                _or_refuse(
                    "not_backed_up", KeptBackups(self.folder).make_daily, self.server.database.write
                )
            except Unavailable as failure:
                logger.error("no daily backup: %s", failure.__cause__)

    def restore(self, backup: Path) -> str:
        """Put a backup in place of the games, which are set aside. The server must then restart.

        Gives a ticket with which to sign in afterwards, since the backup may not know the caller.
        """
        self._require_may_stop()
        if is_space_file(backup):
            raise Malformed("backup_is_moving_file")
        with TemporaryDirectory() as scratch:
            self._rehearse(backup, Path(scratch))
            self._require_may_stop()  # Someone may have quit meanwhile.
            self.ending = "restart"
            try:
                replace = partial(self._replace_games, Path(scratch))
                return _or_refuse("not_restored", replace, self.server.database.write)
            except Refusal:
                self.ending = None
                raise

    def quit(self) -> None:
        self._require_may_stop()
        self.ending = "quit"

    def redeem(self, ticket: str) -> None:
        """A server that is stopping leaves the ticket to the next."""
        if self.ending or not (self.folder and tickets.redeem(self.folder, ticket)):
            raise Missing("not_found")

    def _rehearse(self, backup: Path, scratch: Path) -> None:
        try:
            _or_refuse("not_restored", partial(backups.rehearse, backup, scratch))
        except Unavailable as failure:
            cause, engine = failure.__cause__, self.server.database.engine
            if isinstance(cause, NewerDatabase):
                raise Malformed("backup_too_new") from cause
            if isinstance(cause, UnusableDatabase) and not engine.trouble(cause):
                raise Malformed("not_a_backup") from cause
            raise

    def _replace_games(self, rehearsed: Path) -> str:
        """One turn of the writer, so that each move is either in the copy set aside or refused."""
        folder = self._require_folder()
        KeptBackups(folder).make_before_restore()
        ticket = tickets.issue(folder)
        backups.overwrite(folder, rehearsed)
        cast(Sqlite, self.server.database.engine).refuse_writes()
        return ticket

    def _require_folder(self) -> Path:
        if self.folder is None:
            raise Missing("not_found")
        return self.folder

    def _require_may_stop(self) -> None:
        """Only an owner who sits at the machine can start the server again."""
        if self.server.hosted:
            raise Missing("not_found")
        if self.ending:
            raise Refusal("stopping")


def back_up(place: Path | str, copy: Path) -> int:
    """`place` is a folder, or the URL of a PostgreSQL database. Gives the number of tables."""
    if isinstance(place, Path):
        return backups.back_up(place, copy)
    from tablee_server.store import postgres_backups  # It needs the `cluster` extra.

    return postgres_backups.back_up(place, copy)


def _unnamed_copy(file: Path) -> IO[bytes]:
    copy = TemporaryFile()  # noqa: SIM115 - whoever sends it closes it
    with file.open("rb") as original:
        shutil.copyfileobj(original, copy)
    copy.seek(0)
    return copy


def _on_a_thread(work: Callable[[], T]) -> T:
    """Like `Database.write`, for work that must not hold the writes up."""
    outcome = gevent.get_hub().threadpool.apply(work)
    if isinstance(outcome, Exception):
        raise Unavailable("not_saved") from outcome
    return outcome


def _or_refuse(
    code: str, work: Callable[[], T], run: Callable[[Callable[[], T]], T] = _on_a_thread
) -> T:
    try:
        # A pool would print an exception that crossed it, so a failure is returned.
        return run(wrap_errors(_FAILURES, work))
    except Unavailable as failure:
        cause = failure.__cause__
        raise Unavailable(code, cause=getattr(cause, "strerror", None) or str(cause)) from cause
