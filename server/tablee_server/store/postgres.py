"""A PostgreSQL database, which several servers may share."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, Final, cast

import psycopg
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresApplicationRecorder
from psycopg.rows import tuple_row

from tablee_server.store.engine import ALL_TABLES, GUARDED, Engine, Parameters, Recorders, Statement
from tablee_server.store.postgres_link import PATIENCE_SECONDS, Connection, Datastore, Watch
from tablee_server.store.schema import MIGRATIONS, UnusableDatabase, is_behind, migrate

POSITION: Final = "notification_id"
#: After events have been copied in with their positions.
RESUME_LOG: Final = (
    f"SELECT setval(pg_get_serial_sequence('stored_events', '{POSITION}'), max({POSITION}))"
    " FROM stored_events"
)

#: Any number will do, provided that all servers use the same.
_SETTING_UP: Final = 8642
_WORDS: Final = {"BLOB": "BYTEA", "INTEGER": "BIGINT"}
_TROUBLES: Final = {
    "53100": "disk_full",
    "55P03": "database_locked",
    "22P05": "database_encoding",
    "25006": "database_read_only",
}
#: A commit may have gone through just before, so its sender must try again under the same id.
_CONNECTION_LOST: Final = ("08", "57P")
#: `eventsourcing` takes it to write, so that the log's positions commit in order.
_LOG_LOCK: Final = "LOCK TABLE stored_events IN EXCLUSIVE MODE"
_LOCK_ALL: Final = f"LOCK TABLE {', '.join(ALL_TABLES)} IN {{}} MODE"
_SCRUB_SECONDS: Final = 30
#: Enough for another server to finish setting up.
_START_SECONDS: Final = 20


@contextmanager
def connected(url: str, patience: float) -> Iterator[psycopg.Connection[Any]]:
    """One transaction, on a connection of its own."""
    # Whatever the database's own encoding, even `SQL_ASCII`, text then comes back as text.
    settings: Any = {"connect_timeout": PATIENCE_SECONDS * 5, "client_encoding": "utf8"}
    try:
        with Connection.connect(url, **settings) as connection:
            connection.patience = patience
            connection.execute(f"SET lock_timeout = '{_START_SECONDS}s'")
            yield connection
    except psycopg.Error as error:
        raise UnusableDatabase(_first_line(error, url)) from error


class Postgres(Engine):
    shared = True
    _position = POSITION
    _before_adding = (_LOG_LOCK,)

    def __init__(self, url: str) -> None:
        with connected(url, _START_SECONDS + PATIENCE_SECONDS) as connection:
            # Held until the connection closes, so that servers may all start at once.
            connection.execute("SELECT pg_advisory_lock(%s)", [_SETTING_UP])
            watch, writing = Watch(), f"{_LOG_LOCK}; {_LOCK_ALL.format('ROW EXCLUSIVE')}"
            self._reader = Datastore(url, _LOCK_ALL.format("ACCESS SHARE"), watch)
            self._writer = Datastore(url, writing, watch)
            self._prepare(connection)

    def _prepare(self, connection: psycopg.Connection[Any]) -> None:
        connection.execute("CREATE TABLE IF NOT EXISTS schema_versions (version BIGINT NOT NULL)")
        [(version,)] = connection.execute("SELECT coalesce(max(version), 0) FROM schema_versions")
        behind = is_behind(version)
        stores = (self._reader, self._writer)
        events = [PostgresApplicationRecorder(store) for store in stores]
        snapshots = [PostgresAggregateRecorder(s, events_table_name="snapshots") for s in stores]
        self.events, self.snapshots = Recorders(*events), Recorders(*snapshots)

        def run(statement: str) -> list[Any]:
            worded = re.sub("|".join(_WORDS), lambda word: _WORDS[word[0]], statement)
            cursor = connection.execute(worded)
            return cursor.fetchall() if cursor.description else []

        if not version:
            events[1].create_table()
            snapshots[1].create_table()
        if behind:
            migrate(version, run)
            run(f"INSERT INTO schema_versions VALUES ({len(MIGRATIONS)})")
        if not version:
            # Byte order, as in SQLite: a table's receipts are found as a range of ids.
            run('ALTER TABLE stored_events ALTER originator_id TYPE text COLLATE "C"')
            for table in GUARDED:
                run(_guard(table))

    def query(self, statement: str, parameters: Parameters) -> list[Any]:
        with self._reader.get_connection() as connection:
            cursor = connection.cursor(row_factory=tuple_row)
            return cursor.execute(_translated(statement), parameters).fetchall()

    def transact(self, steps: Sequence[Statement]) -> int:
        with self._writer.transaction(commit=True) as cursor:
            for statement, rows in steps:
                cursor.executemany(_translated(statement), rows)
            return cursor.rowcount

    def size(self) -> int:
        return int(self.query("SELECT pg_total_relation_size('stored_events')", ())[0][0])

    def flush(self) -> None:
        """PostgreSQL's log is not ours to empty."""

    def scrub(self) -> None:
        """Frees the rows. PostgreSQL's own log and backups are its administrator's to expire."""
        with self._writer.get_connection() as pooled:
            connection = cast(Connection, pooled)
            connection.patience = _SCRUB_SECONDS
            try:
                connection.execute(f"VACUUM {', '.join(ALL_TABLES)}")
            finally:
                del connection.patience

    def trouble(self, error: Exception) -> str | None:
        cause = error.__cause__
        if not isinstance(cause, psycopg.Error):
            return None
        if cause.sqlstate is None:
            return "database_away" if isinstance(cause, psycopg.OperationalError) else None
        lost = cause.sqlstate.startswith(_CONNECTION_LOST)
        return "database_away" if lost else _TROUBLES.get(cause.sqlstate)

    def close(self) -> None:
        self._reader.close()
        self._writer.close()


@cache
def _translated(statement: str) -> str:
    return re.sub(r":([a-z_]+)", r"%(\1)s", statement.replace("%", "%%").replace("?", "%s"))


def _guard(table: str) -> str:
    outcome = "RAISE unique_violation" if table == "stored_events" else "RETURN NULL"
    return (
        f"CREATE FUNCTION {table}_of_deleted() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN"
        f" IF EXISTS (SELECT 1 FROM stored_events WHERE originator_id = NEW.{GUARDED[table]}"
        f" AND originator_version = 0) THEN {outcome}; END IF; RETURN NEW; END $$;"
        f" CREATE TRIGGER {table}_of_deleted BEFORE INSERT ON {table}"
        f" FOR EACH ROW EXECUTE FUNCTION {table}_of_deleted()"
    )


def _first_line(error: Exception, url: str) -> str:
    """An error about a URL may quote it, password and all."""
    return str(error).replace(url, "its URL").partition("\n")[0]
