"""Our own tables. The log and the snapshots belong to `eventsourcing`'s recorders."""

import re
from collections.abc import Callable, Sequence
from hashlib import sha256
from itertools import chain
from typing import Any, Final

#: Runs a statement in the migration's transaction, and gives its rows.
Run = Callable[[str], Sequence[Any]]


def _remade(creation: str, columns: str) -> tuple[str, ...]:
    """SQLite can change a table's key only by making the table again."""
    table = creation.split()[2]
    return (
        f"ALTER TABLE {table} RENAME TO former_{table}",
        creation,
        f"INSERT INTO {table} SELECT {columns} FROM former_{table}",
        f"DROP TABLE former_{table}",
    )


def _forget_clear_key(run: Run) -> None:
    """Format 1 kept the owner's key in clear, and named a cookie after it."""
    for (key,) in run("SELECT value FROM settings WHERE name = 'owner_key'"):
        hashed, server = (sha256(text.encode()).hexdigest() for text in (key, f"server:{key}"))
        run(f"UPDATE devices SET is_key = 1 WHERE token_hash = '{hashed}'")
        run(f"UPDATE settings SET name = 'server', value = '{server[:8]}' WHERE name = 'owner_key'")


#: Step n brings a database from version n to n + 1. A released step never changes.
#: Like all the store's SQL, it is written in what SQLite and PostgreSQL have in common.
MIGRATIONS: Final[tuple[tuple[str | Callable[[Run], None], ...], ...]] = (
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
    (
        "CREATE TABLE spaces (id TEXT PRIMARY KEY, name TEXT NOT NULL, made TEXT NOT NULL,"
        " used TEXT NOT NULL, erasing INTEGER NOT NULL DEFAULT 0)",
        "CREATE TABLE edition_links (token_hash TEXT PRIMARY KEY, edition_id TEXT NOT NULL,"
        " space TEXT NOT NULL)",
        *(
            statement
            for table in ("editions", "picture_holds", "classes", "regulars")
            for statement in (
                f"ALTER TABLE {table} ADD COLUMN space TEXT NOT NULL DEFAULT 'first'",
                f"CREATE INDEX {table}_by_space ON {table} (space)",
            )
        ),
        *_remade(
            "CREATE TABLE pictures (hash TEXT NOT NULL, space TEXT NOT NULL, added TEXT NOT NULL,"
            " content BLOB NOT NULL, PRIMARY KEY (hash, space))",
            "hash, 'first', added, content",
        ),
        "CREATE INDEX pictures_by_space ON pictures (space)",
        *_remade(
            "CREATE TABLE devices (token_hash TEXT PRIMARY KEY, device TEXT NOT NULL UNIQUE,"
            " space TEXT, is_key INTEGER NOT NULL DEFAULT 0)",
            "token_hash, device, CASE WHEN owner = 1 THEN 'first' END, 0",
        ),
        "CREATE INDEX devices_by_space ON devices (space)",
        _forget_clear_key,  # The next step drops the table that held it, with any scrap of it.
        *_remade(
            "CREATE TABLE settings (name TEXT NOT NULL, value TEXT NOT NULL,"
            " space TEXT NOT NULL DEFAULT '', PRIMARY KEY (space, name))",
            # A game's own setting is named GAME.NAME.
            "name, value, CASE WHEN name = 'guests' OR name LIKE '%.%' THEN 'first' ELSE '' END",
        ),
    ),
)

TABLES: Final = list(dict.fromkeys(re.findall(r"CREATE TABLE (\w+)", str(MIGRATIONS))))


class UnusableDatabase(Exception):
    pass


class NewerDatabase(UnusableDatabase):
    pass


def require_not_newer(version: int) -> None:
    if version > len(MIGRATIONS):
        raise NewerDatabase("it was written by a newer Tablée")


def is_behind(version: int) -> bool:
    require_not_newer(version)
    return version < len(MIGRATIONS)


def migrate(version: int, run: Run, upto: int | None = None) -> None:
    for change in chain.from_iterable(MIGRATIONS[version:upto]):
        if isinstance(change, str):
            run(change)
        else:
            change(run)
