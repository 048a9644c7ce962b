"""A copy of the database as it was at one instant, and putting such a copy back."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tablee_server.store.schema import UnusableDatabase, steps_after
from tablee_server.store.sqlite import FILE_NAME, count_tables, holds_a_log


def back_up(folder: Path, copy: Path) -> int:
    """Copy the folder's database while its server runs, and count the tables copied."""
    if not (folder / FILE_NAME).is_file():
        raise UnusableDatabase("no games are kept there")
    return _copy(folder / FILE_NAME, copy)


def is_in_use(folder: Path) -> bool:
    """Even a write-ahead log left alone there would corrupt a database put beside it."""
    return any((folder / f"{FILE_NAME}{suffix}").exists() for suffix in ("", "-wal"))


def restore(copy: Path, folder: Path) -> int:
    return _copy(copy, folder / FILE_NAME)


def _copy(source: Path, target: Path) -> int:
    """The target appears whole and checked, or not at all."""
    try:
        with closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as original:
            _require_ours(original)
            target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with TemporaryDirectory(dir=target.parent) as scratch:
                draft = Path(scratch) / FILE_NAME
                tables = _write(original, draft)
                draft.chmod(0o600)  # It holds the owner's key.
                draft.replace(target)
    except sqlite3.Error as error:
        raise UnusableDatabase(str(error)) from error
    return tables


def _require_ours(database: sqlite3.Connection) -> None:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    names = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
    if not (version and "devices" in names and holds_a_log(database)):
        raise UnusableDatabase("it is not a Tablée database")
    steps_after(version)  # It refuses a newer Tablée's.


def _write(original: sqlite3.Connection, draft: Path) -> int:
    with closing(sqlite3.connect(draft)) as copy:
        # All pages in one step, and so in one read transaction, which holds no writer up.
        original.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")  # One file, complete in itself.
        (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise UnusableDatabase(f"it is damaged: {verdict}")
        if copy.execute("SELECT 1 FROM settings WHERE name = 'scrub_due'").fetchone():
            copy.execute("VACUUM")  # Or it would keep scraps of what was just deleted.
        return count_tables(copy)
