"""Snapshots of tables: a cache that spares folding a long game from its start."""

from contextlib import suppress
from typing import Any, Final, cast

import msgspec
from eventsourcing.persistence import IntegrityError, StoredEvent
from msgspec import Struct
from msgspec.structs import replace

from tablee_events.editions import sharing
from tablee_projections.moves import with_hindsight
from tablee_projections.table import Table
from tablee_server.errors import Unavailable
from tablee_server.jobs.slices import in_slices
from tablee_server.registry import RULEBOOKS
from tablee_server.store.code_hashes import game_code_hash
from tablee_server.store.database import Database
from tablee_server.store.log import Log
from tablee_server.store.settings import Settings

EVERY: Final = 200
_READ_AT_ONCE: Final = 1500


class _Snapshot(Struct):
    game: str
    #: The table's latest moves are left out, and read again from the log after this version.
    moves_after: int
    table: msgspec.Raw


def drop_stale_snapshots(database: Database) -> None:
    """Those that other code folded. They are only in the way, since none will be read."""
    settings, current = Settings(database), sorted(set(map(game_code_hash, RULEBOOKS)))
    if settings.get("fold") != " ".join(current):
        with suppress(Unavailable):
            database.write(lambda: database.engine.keep_only_snapshots_of(current))
            settings.put("fold", " ".join(current))


class Snapshots:
    """A snapshot's topic is the hash of its game's code."""

    def __init__(self, database: Database, log: Log) -> None:
        self._database = database
        self._log = log
        self._reader, self._writer = database.engine.snapshots
        self._folds = {game: game_code_hash(game) for game in RULEBOOKS}

    def consider(self, table_id: str, before: Table[Any], after: Table[Any]) -> None:
        if before.version // EVERY == after.version // EVERY:
            return
        table = msgspec.Raw(msgspec.json.encode(replace(after, moves=())))
        state = msgspec.json.encode(_Snapshot(after.game, after.moves[0].version - 1, table))
        row = StoredEvent(table_id, after.version, self._folds[after.game], state)
        # The move itself is saved, so a snapshot that fails must not fail it.
        with suppress(IntegrityError, Unavailable):
            self._database.write(lambda: self._writer.insert_events([row]))

    def latest(self, table_id: str) -> Table[Any]:
        """The latest state on file, or else the blank one that precedes all."""
        with self._database.reading():
            rows = self._reader.select_events(table_id, desc=True, limit=1)
        if not rows:
            return Table()
        try:
            snapshot = msgspec.json.decode(rows[0].state, type=_Snapshot)
            if rows[0].topic != self._folds[snapshot.game]:
                return Table()
            kind = cast(Any, Table)[RULEBOOKS[snapshot.game].state]
            table: Table[Any] = msgspec.json.decode(snapshot.table, type=kind)
        except (LookupError, ValueError):
            return Table()
        entries = self._log.entries(table_id, after=snapshot.moves_after, upto=table.version)
        if table.version - snapshot.moves_after > _READ_AT_ONCE:
            entries = in_slices(entries)
        play, floor = (
            one and replace(one, state=sharing(one.state)) for one in (table.play, table.floor)
        )
        return replace(table, play=play, floor=floor, moves=tuple(with_hindsight(entries)))
