"""Either engine's database, as another program would see it."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import psycopg

from tablee_server.store import postgres, schema
from tablee_server.store.database import Database
from tablee_server.store.sqlite import FILE_NAME

FORMAT_1 = Path(__file__).parents[1] / "format1"
#: They hold nothing but what the log says, and fill as anyone reads.
CACHES = {"catalogue", "snapshots"}
SEEN = json.loads((FORMAT_1 / "seen.json").read_text("utf-8"))


def _connect(place):
    """`place` is a folder or a URL."""
    on_sqlite = isinstance(place, Path)
    return closing(sqlite3.connect(place / FILE_NAME) if on_sqlite else psycopg.connect(place))


def run_sql(place, statement):
    with _connect(place) as connection:
        connection.execute(statement)
        connection.commit()


def rows_of(place):
    """Every row of every table."""
    if isinstance(place, Path):
        names = "SELECT name FROM sqlite_master WHERE type = 'table'"
    else:
        names = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    with _connect(place) as connection:
        return {
            name: set(connection.execute(f"SELECT * FROM {name}").fetchall())
            for (name,) in connection.execute(names).fetchall()
        }


def is_on_disk(place, text):
    """In any file of a folder. PostgreSQL's files are its own, so there, in any row."""
    if isinstance(place, Path):
        files = (file for file in place.rglob("*") if file.is_file())
        return any(text.encode() in file.read_bytes() for file in files)
    return text in repr(rows_of(place))


def put_format_1(place):
    """In PostgreSQL, the same rows go in the tables that format 1 made there."""
    if isinstance(place, Path):
        shutil.copy(FORMAT_1 / FILE_NAME, place)
        return
    then = schema.MIGRATIONS[:2]
    with patch.object(schema, "MIGRATIONS", then), patch.object(postgres, "MIGRATIONS", then):
        database = Database(place)
    source = sqlite3.connect(f"{(FORMAT_1 / FILE_NAME).as_uri()}?immutable=1", uri=True)
    with closing(database), closing(source):
        tables = source.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        for name in {name for (name,) in tables} - CACHES:
            if rows := source.execute(f"SELECT * FROM {name} ORDER BY rowid").fetchall():
                marks = ", ".join("?" * len(rows[0]))
                database.execute_many(f"INSERT INTO {name} VALUES ({marks})", rows)
