"""The SQLite file, which belongs to one server."""

import sqlite3
from collections.abc import Callable, Sequence
from operator import attrgetter
from pathlib import Path
from typing import Any, Final

import platformdirs
from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteApplicationRecorder, SQLiteDatastore

from tablee_server.store.engine import ALL_TABLES, GUARDED, Engine, Parameters, Recorders, Statement
from tablee_server.store.schema import MIGRATIONS, UnusableDatabase, is_behind, migrate

FILE_NAME: Final = "tablee.sqlite"
ROW_ID: Final = "rowid"
#: How long a write waits for another program to let go. A phone waits longer than this.
LOCK_SECONDS: Final = 2

#: Older SQLites take 999 values in a statement.
_MOST_ROWS: Final = 249
_columns: Final = attrgetter("originator_id", "originator_version", "topic", "state")

_TROUBLES: Final = {
    sqlite3.SQLITE_FULL: "disk_full",
    sqlite3.SQLITE_BUSY: "database_locked",
}


def usual_folder() -> Path:
    return platformdirs.user_data_path("tablee", appauthor=False)


def holds_a_log(file: sqlite3.Connection) -> bool:
    return bool(file.execute("SELECT 1 FROM sqlite_master WHERE name = 'stored_events'").fetchall())


def holds_anything(file: sqlite3.Connection) -> bool:
    """Anything that someone would miss."""
    query = (
        "SELECT 1 FROM stored_events UNION ALL SELECT 1 FROM editions UNION ALL"
        " SELECT 1 FROM classes UNION ALL SELECT 1 FROM regulars WHERE revision > 0 LIMIT 1"
    )
    return bool(file.execute(query).fetchall())


def count_tables(file: sqlite3.Connection) -> int:
    query = "SELECT count(*) FROM stored_events WHERE topic = 'table.opened'"
    return int(file.execute(query).fetchone()[0])


def count_games(file: sqlite3.Connection) -> int:
    """Its tables, less the demos. The log's index is enough: a receipt's id has a slash."""
    query = (
        "SELECT count(*) FROM stored_events WHERE originator_version = 1"
        " AND originator_id NOT LIKE '%/%' AND originator_id NOT LIKE 'demo-%'"
    )
    return int(file.execute(query).fetchone()[0])


def columns_in(file: sqlite3.Connection) -> dict[str, list[str]]:
    """Those of each of our tables that the file's layout has. The log's include its positions."""
    query = "SELECT name FROM pragma_table_info(?)"
    columns = {table: [name for (name,) in file.execute(query, [table])] for table in ALL_TABLES}
    columns["stored_events"].append(ROW_ID)
    if not all(name.isidentifier() for names in columns.values() for name in names):
        raise UnusableDatabase("it is not a Tablée database")
    return {table: names for table, names in columns.items() if names}


class _Log(SQLiteApplicationRecorder):
    """Writes a batch as one statement. After each, the writer must wait for the interpreter."""

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        if not 0 < len(stored_events) <= _MOST_ROWS:
            super().insert_events(stored_events, **kwargs)
            return
        statement = self.insert_events_statement + ",(?,?,?,?)" * (len(stored_events) - 1)
        values = [value for row in stored_events for value in _columns(row)]
        with self.datastore.get_connection(commit=True) as connection:
            try:
                connection.cursor().execute(statement, values)
            except sqlite3.IntegrityError as error:
                raise IntegrityError(error) from error


class Sqlite(Engine):
    shared = False
    _position = ROW_ID

    def __init__(
        self, folder: Path, drop_copies: Callable[[], None] = lambda: None, layout: int = 0
    ) -> None:
        """`drop_copies` deletes the other files in which an erased name would live on.

        `layout` is for a new file that is to hold an older database's rows.
        """
        self._layout = layout or len(MIGRATIONS)
        self._drop_copies = drop_copies
        path = str(folder.resolve() / FILE_NAME)
        self.reader, self.writer = stores = [
            SQLiteDatastore(
                path,
                lock_timeout=LOCK_SECONDS,
                pool_size=1,
                max_overflow=0,
                originator_id_type="text",
            )
            for _ in range(2)
        ]
        events = [_Log(store) for store in stores]
        snapshots = [SQLiteAggregateRecorder(store, "snapshots") for store in stores]
        self.events = Recorders(*events)
        self.snapshots = Recorders(*snapshots)
        self._prepare([*events[0].create_table_statements, *snapshots[0].create_table_statements])
        # Every move looks something up, and the pool would cost several times the lookup.
        self._lookups = sqlite3.connect(path, LOCK_SECONDS, check_same_thread=False)

    def _prepare(self, recorders: list[str]) -> None:
        with self.writer.get_connection(commit=True) as connection:
            for pragma in ("synchronous=FULL", "fullfsync=ON", "secure_delete=ON"):
                connection.cursor().execute(f"PRAGMA {pragma}")
        with self.writer.transaction(commit=True) as cursor:

            def run(statement: str) -> list[Any]:
                cursor.execute(statement)
                return list(cursor.fetchall())

            if is_behind(version := run("PRAGMA user_version")[0][0]):
                for statement in recorders:
                    run(statement)
                migrate(version, run, self._layout)
                for statement in (*map(_guard, GUARDED), f"PRAGMA user_version={self._layout}"):
                    run(statement)
        if 0 < version < len(MIGRATIONS):  # What the migration dropped leaves the file now.
            with self.writer.get_connection(commit=True) as connection:
                connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def query(self, statement: str, parameters: Parameters) -> list[Any]:
        return self._lookups.execute(statement, parameters).fetchall()

    def transact(self, steps: Sequence[Statement]) -> int:
        with self.writer.transaction(commit=True) as cursor:
            for statement, rows in steps:
                cursor.executemany(statement, rows)
            return cursor.sqlite_cursor.rowcount

    def size(self) -> int:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(self.query(query, ())[0][0])

    def flush(self) -> None:
        """Put the blanked pages in the file, and empty the write-ahead log of their past."""
        try:
            self._drop_copies()
        except OSError as error:
            raise PersistenceError(error) from error
        with self.writer.get_connection(commit=True) as connection:
            cursor = connection.cursor()
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            if cursor.fetchall()[0]["busy"]:
                raise sqlite3.OperationalError("another program is reading the database")

    def scrub(self) -> None:
        """Rewrite the file.

        `secure_delete` is not enough: rows that SQLite once moved leave copies in live pages.
        `VACUUM` keeps the rowids of an indexed table, which are the log's positions.
        """
        with self.writer.get_connection(commit=True) as connection:
            connection.cursor().execute("VACUUM")
        self.flush()

    def refuse_writes(self) -> None:
        with self.writer.get_connection(commit=True) as connection:
            connection.cursor().execute("PRAGMA query_only=ON")

    def trouble(self, error: Exception) -> str | None:
        code = getattr(error.__cause__ or error, "sqlite_errorcode", 0)
        return _TROUBLES.get(code & 0xFF)

    def close(self) -> None:
        self._lookups.close()
        self.reader.close()
        self.writer.close()


def _guard(table: str) -> str:
    outcome = "ABORT, 'deleted'" if table == "stored_events" else "IGNORE"
    return (
        f"CREATE TRIGGER IF NOT EXISTS {table}_of_deleted BEFORE INSERT ON {table} WHEN EXISTS"
        f" (SELECT 1 FROM stored_events WHERE originator_id = NEW.{GUARDED[table]}"
        f" AND originator_version = 0) BEGIN SELECT RAISE({outcome}); END"
    )
