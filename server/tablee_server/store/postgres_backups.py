"""Backups of PostgreSQL. They are SQLite files like any other, so either engine can restore them.

Every row is copied as it is, and each event keeps its position in the whole log.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final

import psycopg
from eventsourcing.persistence import PersistenceError

from tablee_server.store import backups
from tablee_server.store.engine import ALL_TABLES
from tablee_server.store.postgres import POSITION, RESUME_LOG, Postgres, connected
from tablee_server.store.schema import UnusableDatabase, require_not_newer
from tablee_server.store.sqlite import FILE_NAME, ROW_ID, Sqlite, columns_in, count_tables

#: A commit of millions of rows may say nothing for a long time.
_PATIENCE_SECONDS: Final = 300


def back_up(url: str, copy: Path) -> int:
    """From one snapshot, which holds no server up. A database is never upgraded for this."""
    copy.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=backups.DRAFT, dir=copy.parent) as scratch:
        with connected(url, _PATIENCE_SECONDS) as source, _failing_as_one():
            source.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            Sqlite(Path(scratch), layout=_version_of(source)).close()
            with closing(sqlite3.connect(Path(scratch) / FILE_NAME)) as file, file:
                for table, columns in columns_in(file).items():
                    _copy_out(source, file, table, columns)
        return backups.back_up(Path(scratch), copy)


def restore(copy: Path, url: str) -> int:
    """Into a database that no server has used. All its rows come in one transaction."""
    with TemporaryDirectory(prefix=backups.DRAFT) as scratch, _failing_as_one():
        with connected(url, _PATIENCE_SECONDS) as target:
            _require_unused(target)
        backups.rehearse(copy, Path(scratch))
        Postgres(url).close()
        with (
            backups.reading(Path(scratch) / FILE_NAME) as file,
            connected(url, _PATIENCE_SECONDS) as target,
        ):
            target.execute(f"LOCK TABLE {', '.join(ALL_TABLES)}")
            _require_unused(target)  # A server may have started meanwhile.
            for table, columns in columns_in(file).items():
                _copy_in(file, target, table, columns)
            target.execute(RESUME_LOG)
            target.execute(f"ANALYZE {', '.join(ALL_TABLES)}")
            return count_tables(file)


def _copy_out(
    source: psycopg.Connection[Any], file: sqlite3.Connection, table: str, columns: list[str]
) -> None:
    file.execute(f"DELETE FROM {table}")  # A new database has a row of its own.
    query = f"SELECT {_in_postgres(columns)} FROM {table}"
    order = f" ORDER BY {POSITION}" if ROW_ID in columns else ""
    # A stream holds the connection's lock until it is closed.
    rows: Any = source.cursor().stream(query + order, binary=True)
    with closing(rows):
        marks = ", ".join("?" * len(columns))
        file.executemany(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})", rows)


def _copy_in(
    file: sqlite3.Connection, target: psycopg.Connection[Any], table: str, columns: list[str]
) -> None:
    target.execute(f"DELETE FROM {table}")
    order = f" ORDER BY {ROW_ID}" if ROW_ID in columns else ""
    with target.cursor().copy(f"COPY {table} ({_in_postgres(columns)}) FROM STDIN") as copying:
        for row in file.execute(f"SELECT {', '.join(columns)} FROM {table}{order}"):
            copying.write_row(row)


def _in_postgres(columns: list[str]) -> str:
    return ", ".join(POSITION if name == ROW_ID else name for name in columns)


def _has(database: psycopg.Connection[Any], table: str) -> bool:
    return database.execute("SELECT to_regclass(%s)", [table]).fetchall() != [(None,)]


def _version_of(database: psycopg.Connection[Any]) -> int:
    query = "SELECT max(version) FROM schema_versions"
    version = _has(database, "schema_versions") and database.execute(query).fetchall()[0][0]
    if not version:
        raise UnusableDatabase("no games are kept there")
    require_not_newer(version)
    return int(version)


def _require_unused(database: psycopg.Connection[Any]) -> None:
    """A restore that failed leaves tables with no rows, but for the first space's regulars."""
    for table in ALL_TABLES:
        query = f"SELECT 1 FROM {table} {'WHERE revision > 0' * (table == 'regulars')} LIMIT 1"
        if _has(database, table) and database.execute(query).fetchall():
            raise UnusableDatabase("that database has been used already: make a new one")


@contextmanager
def _failing_as_one() -> Iterator[None]:
    try:
        yield
    except (PersistenceError, sqlite3.Error) as error:
        raise UnusableDatabase(str(error)) from error
