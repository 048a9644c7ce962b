"""Snapshots of tables: a cache that spares folding a long game from its start."""

import hashlib
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, Final, cast

import msgspec
from eventsourcing.persistence import IntegrityError, StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder
from msgspec import Struct
from msgspec.structs import replace

from tablee_projections.moves import with_hindsight
from tablee_projections.table import Table
from tablee_server.games import GAMES
from tablee_server.rules.refusal import Unavailable
from tablee_server.store.database import Database
from tablee_server.store.log import Log

EVERY: Final = 200


@cache
def fold_fingerprint() -> str:
    """Changes with the code that folds, so that a cache never outlives the code that made it."""
    digest = hashlib.sha256()
    for package in ("tablee_events", "tablee_projections"):
        for source in sorted(Path(str(files(package))).rglob("*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


class _Snapshot(Struct):
    game: str
    #: The table's latest moves are left out, and read again from the log after this version.
    moves_after: int
    table: msgspec.Raw


class Snapshots:
    def __init__(self, database: Database, log: Log) -> None:
        self._database = database
        self._log = log
        self._writer = SQLiteAggregateRecorder(database.writer, "snapshots")
        self._reader = SQLiteAggregateRecorder(database.reader, "snapshots")
        database.write(self._writer.create_table)
        database.execute("DELETE FROM snapshots WHERE topic != ?", fold_fingerprint())

    def consider(self, table_id: str, before: Table[Any], after: Table[Any]) -> None:
        if before.version // EVERY == after.version // EVERY:
            return
        table = msgspec.Raw(msgspec.json.encode(replace(after, moves=())))
        state = msgspec.json.encode(_Snapshot(after.game, after.moves[0].version - 1, table))
        row = StoredEvent(table_id, after.version, fold_fingerprint(), state)
        # The move itself is saved, so a snapshot that fails must not fail it.
        with suppress(IntegrityError, Unavailable):
            self._database.write(lambda: self._writer.insert_events([row]))

    def latest(self, table_id: str, upto: int | None) -> Table[Any]:
        """The latest state on file up to a version, or else the blank one that precedes all."""
        with self._database.reading():
            rows = self._reader.select_events(table_id, lte=upto, desc=True, limit=1)
        try:
            snapshot = msgspec.json.decode(rows[0].state, type=_Snapshot)
            kind = cast(Any, Table)[GAMES[snapshot.game].state]
            table: Table[Any] = msgspec.json.decode(snapshot.table, type=kind)
        except (LookupError, ValueError):
            return Table()
        entries = self._log.read(table_id, after=snapshot.moves_after, upto=table.version)
        return replace(table, moves=tuple(with_hindsight(entries)))
