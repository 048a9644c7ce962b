"""The database. Reads are made in place; writes wait their turn on one thread."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final, TypeVar

from eventsourcing.persistence import IntegrityError, PersistenceError
from gevent.threadpool import ThreadPool
from gevent.util import wrap_errors

from tablee_server.errors import Unavailable
from tablee_server.jobs.slices import right_of_way
from tablee_server.store.engine import Engine, Parameters, Statement
from tablee_server.store.kept_backups import KeptBackups
from tablee_server.store.schema import UnusableDatabase
from tablee_server.store.sqlite import Sqlite

T = TypeVar("T")

_FAILURES: Final = (PersistenceError, sqlite3.Error)


def _engine(place: Path | str) -> Engine:
    if isinstance(place, Path):
        kept = KeptBackups(place)
        kept.make_before_upgrade()
        return Sqlite(place, drop_copies=kept.drop_automatic)
    from tablee_server.store.postgres import Postgres  # It needs the `cluster` extra.

    return Postgres(place)


class Database:
    def __init__(self, place: Path | str) -> None:
        """Open the SQLite file of a folder, or the PostgreSQL database at a URL."""
        self.place = place
        try:
            self.engine = _engine(place)
        except _FAILURES as error:
            raise UnusableDatabase(str(error)) from error
        # A database call blocks every greenlet, and a write waits for the disk.
        self._thread = ThreadPool(1)

    def write(self, work: Callable[[], T]) -> T:
        """Run `work`, which uses the engine's writers, and return once it is on disk."""
        with right_of_way.taken():
            # The pool would print an exception that crossed it, so a failure is returned.
            outcome = self._thread.apply(wrap_errors(_FAILURES, work))
        if isinstance(outcome, IntegrityError):
            raise outcome
        if isinstance(outcome, Exception):
            raise Unavailable(self.engine.trouble(outcome) or "not_saved") from outcome
        return outcome

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            yield
        except _FAILURES as error:
            raise Unavailable(self.engine.trouble(error) or "not_readable") from error

    def query(self, statement: str, *parameters: object) -> list[Any]:
        with self.reading():
            return self.engine.query(statement, parameters)

    def value(self, statement: str, *parameters: object) -> Any:
        """The first column of the first row, if there is one."""
        rows = self.query(statement, *parameters)
        return rows[0][0] if rows else None

    def execute(self, statement: str, *parameters: object) -> int:
        """Gives the number of rows changed."""
        return self._transact((statement, [parameters]))

    def execute_many(self, statement: str, rows: Sequence[Parameters]) -> None:
        self._transact((statement, rows))

    def execute_together(self, statements: Sequence[str], **parameters: object) -> int:
        """Gives the number of rows that the last statement changed."""
        return self._transact(*((statement, [parameters]) for statement in statements))

    def _transact(self, *steps: Statement) -> int:
        """All or none."""
        return self.write(lambda: self.engine.transact(steps))

    def close(self) -> None:
        self._thread.join()
        self._thread.kill()
        self.engine.close()
