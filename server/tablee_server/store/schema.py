"""Our own tables. The log and the snapshots belong to `eventsourcing`'s recorders."""

import re
from typing import Final

#: Step n brings a database from version n to n + 1. A released step never changes.
#: Like all the store's SQL, it is written in what SQLite and PostgreSQL have in common.
MIGRATIONS: Final = (
    (
        "CREATE TABLE devices (token_hash TEXT PRIMARY KEY, device TEXT NOT NULL UNIQUE,"
        " owner INTEGER NOT NULL DEFAULT 0)",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "CREATE TABLE codes (code TEXT PRIMARY KEY, table_id TEXT NOT NULL UNIQUE)",
        "CREATE TABLE rematches (table_id TEXT PRIMARY KEY, next_id TEXT NOT NULL)",
        "CREATE TABLE catalogue (table_id TEXT PRIMARY KEY, position INTEGER NOT NULL,"
        " fold TEXT NOT NULL, listing BLOB NOT NULL)",
    ),
    (
        "CREATE TABLE editions (id TEXT PRIMARY KEY, game TEXT NOT NULL, name TEXT NOT NULL,"
        " revision INTEGER NOT NULL, time TEXT NOT NULL, content BLOB NOT NULL)",
        "CREATE TABLE table_editions (table_id TEXT PRIMARY KEY, edition_id TEXT NOT NULL)",
        "CREATE TABLE pictures (hash TEXT PRIMARY KEY, added TEXT NOT NULL, content BLOB NOT NULL)",
        "CREATE TABLE picture_holds (holder TEXT NOT NULL, hash TEXT NOT NULL,"
        " PRIMARY KEY (holder, hash))",
        "CREATE TABLE classes (id TEXT PRIMARY KEY, revision INTEGER NOT NULL,"
        " content TEXT NOT NULL)",
    ),
    (
        "CREATE TABLE class_receipts (class_id TEXT NOT NULL, revision INTEGER NOT NULL, id TEXT,"
        " digest TEXT NOT NULL, unfinished TEXT, PRIMARY KEY (class_id, revision),"
        " UNIQUE (class_id, id))",
    ),
    (
        "CREATE TABLE regulars (revision INTEGER NOT NULL, content TEXT NOT NULL)",
        "INSERT INTO regulars VALUES (0, '{}')",
    ),
)

TABLES: Final = re.findall(r"CREATE TABLE (\w+)", " ".join(map(" ".join, MIGRATIONS)))


class UnusableDatabase(Exception):
    pass


class NewerDatabase(UnusableDatabase):
    pass


def steps_after(version: int) -> list[str]:
    if version > len(MIGRATIONS):
        raise NewerDatabase("it was written by a newer Tablée")
    return [statement for step in MIGRATIONS[version:] for statement in step]
