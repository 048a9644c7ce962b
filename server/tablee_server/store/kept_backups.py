"""The backups that Tablée keeps in its data folder.

The daily ones and those made before an upgrade are automatic: nobody asked for them, so they go
whenever a name is erased. What a restore replaced may be nowhere else: only the owner deletes it.
"""

import secrets
import shutil
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Final, NamedTuple

from tablee_server.store import backups
from tablee_server.store.schema import MIGRATIONS, UnusableDatabase
from tablee_server.store.sqlite import FILE_NAME, count_games, holds_anything

DAYS_KEPT: Final = 5
_AUTOMATIC: Final = ("daily", "upgrade")


class KeptBackup(NamedTuple):
    file: Path
    #: `daily`, `upgrade` or `replaced`.
    kind: str
    made: datetime

    def count_games(self) -> int | None:
        """None if the file is damaged."""
        with suppress(UnusableDatabase), backups.reading(self.file) as database:
            return count_games(database)
        return None


class KeptBackups:
    def __init__(self, data: Path) -> None:
        self._data = data
        self.folder = data / "backups"

    def listed(self) -> list[KeptBackup]:
        """The newest first."""
        found = (
            KeptBackup(file, kind, datetime.fromtimestamp(file.stat().st_mtime, UTC))
            for kind in (*_AUTOMATIC, "replaced")
            for file in self._files(kind)
        )
        return sorted(found, key=lambda backup: backup.made, reverse=True)

    def make_daily(self) -> None:
        """Unless today has one. A damaged or empty database never pushes a good copy out."""
        earlier = self._files("daily")
        today = self.folder / f"daily-{datetime.now().astimezone():%Y-%m-%d}.sqlite"
        if today in earlier:
            return
        with backups.reading(self._data / FILE_NAME) as database:
            if not holds_anything(database):
                return
        backups.back_up(self._data, today)
        for file in earlier[: 1 - DAYS_KEPT]:
            file.unlink()

    def make_before_upgrade(self) -> None:
        """If opening the database would migrate it."""
        if not (self._data / FILE_NAME).is_file():
            return
        with backups.reading(self._data / FILE_NAME) as database:
            version = backups.version_of(database)
        if 0 < version < len(MIGRATIONS):
            backups.back_up_as_it_is(self._data, self.folder / f"upgrade-from-{version}.sqlite")

    def make_before_restore(self) -> None:
        """The clock alone could give a name twice, and one copy would take another's place."""
        name = f"replaced-{datetime.now().astimezone():%Y-%m-%d}-{secrets.token_hex(4)}.sqlite"
        backups.back_up_as_it_is(self._data, self.folder / name)

    def drop_automatic(self) -> None:
        for file in self._files(*_AUTOMATIC):
            file.unlink()
        for draft in self.folder.glob(f"{backups.DRAFT}*"):  # A power cut may have left one.
            shutil.rmtree(draft)

    def _files(self, *kinds: str) -> list[Path]:
        return sorted(file for kind in kinds for file in self.folder.glob(f"{kind}-*.sqlite"))
