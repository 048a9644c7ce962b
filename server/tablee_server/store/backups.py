"""A copy of the database as it was at one instant, and putting such a copy back."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from eventsourcing.persistence import PersistenceError

from tablee_server.store.schema import TABLES, UnusableDatabase, require_not_newer
from tablee_server.store.sqlite import FILE_NAME, LOCK_SECONDS, Sqlite, count_tables, holds_a_log

#: Begins the name of the folder in which a copy is made, beside the place where it will go.
DRAFT: Final = "tablee-draft-"


def dated_name() -> str:
    return f"tablee-{datetime.now().astimezone():%Y-%m-%d-%H%M%S}.sqlite"


def back_up(folder: Path, copy: Path) -> int:
    """Copy the folder's database while its server runs, and count the tables copied."""
    if not (folder / FILE_NAME).is_file():
        raise UnusableDatabase("no games are kept there")
    return _checked_copy(folder / FILE_NAME, copy)


def back_up_as_it_is(folder: Path, copy: Path) -> None:
    """A database that is about to change is worth keeping even if it is damaged."""
    with reading(folder / FILE_NAME) as original, _copying(original, copy) as draft:
        # Format 1 kept the owner's key in clear. Its hash stays, so it still works as a token.
        if draft.execute("DELETE FROM settings WHERE name = 'owner_key'").rowcount:
            with suppress(sqlite3.DatabaseError):
                draft.execute("VACUUM")


def is_in_use(folder: Path) -> bool:
    """Even a write-ahead log left alone there would corrupt a database put beside it."""
    return any((folder / f"{FILE_NAME}{suffix}").exists() for suffix in ("", "-wal"))


def restore(copy: Path, folder: Path) -> int:
    return _checked_copy(copy, folder / FILE_NAME)


def rehearse(copy: Path, folder: Path) -> None:
    """Restore into a spare folder and upgrade it there, to learn whether a server could open it."""
    restore(copy, folder)
    try:
        Sqlite(folder).close()
    except (PersistenceError, sqlite3.Error) as error:
        raise UnusableDatabase(str(error)) from error
    with reading(folder / FILE_NAME) as upgraded:
        if missing := set(TABLES) - _names_in(upgraded):
            raise UnusableDatabase(f"it lacks {', '.join(sorted(missing))}")


def overwrite(folder: Path, rehearsed: Path) -> None:
    """In one transaction, so that a failure or a power cut leaves the folder's games whole."""

    def give_up_if_locked(status: int, *_pages: int) -> None:
        if status == sqlite3.SQLITE_BUSY:  # Python would try again for ever.
            raise sqlite3.OperationalError("another program is writing to the database")

    with (
        reading(rehearsed / FILE_NAME) as source,
        closing(sqlite3.connect(folder / FILE_NAME, LOCK_SECONDS)) as target,
    ):
        source.backup(target, progress=give_up_if_locked)


@contextmanager
def reading(file: Path) -> Iterator[sqlite3.Connection]:
    try:
        # By path, since SQLite refuses the URI of a file on a network drive.
        with closing(sqlite3.connect(file.absolute())) as database:
            database.execute("PRAGMA query_only=ON")
            yield database
    except sqlite3.Error as error:
        raise UnusableDatabase(str(error)) from error


def version_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _checked_copy(source: Path, target: Path) -> int:
    with reading(source) as original:
        _require_ours(original)
        with _copying(original, target) as copy:
            (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise UnusableDatabase(f"it is damaged: {verdict}")
            return count_tables(copy)


def _names_in(database: sqlite3.Connection) -> set[str]:
    return {name for (name,) in database.execute("SELECT name FROM sqlite_master")}


def _require_ours(database: sqlite3.Connection) -> None:
    version = version_of(database)
    if not (version and "devices" in _names_in(database) and holds_a_log(database)):
        raise UnusableDatabase("it is not a Tablée database")
    require_not_newer(version)


@contextmanager
def _copying(original: sqlite3.Connection, target: Path) -> Iterator[sqlite3.Connection]:
    """The target appears whole once the caller has looked the copy over, or not at all."""
    target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=DRAFT, dir=target.parent) as scratch:
        draft = Path(scratch) / FILE_NAME
        with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
            # All pages in one step, and so in one read transaction, which holds no writer up.
            original.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # One file, complete in itself.
            yield copy
            # A backup travels, so the Wi-Fi's password stays behind.
            if copy.execute("DELETE FROM settings WHERE name IN ('scrub_due', 'wifi')").rowcount:
                copy.execute("VACUUM")  # Or it would keep scraps of what was just deleted.
        draft.chmod(0o600)  # It holds every name.
        draft.replace(target)
