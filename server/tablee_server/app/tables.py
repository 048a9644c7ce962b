"""The tables, and a command's way through one: judge, save, and only then announce."""

import hashlib
import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, Final, NamedTuple
from weakref import WeakValueDictionary

import gevent
import msgspec
from gevent.lock import Semaphore
from msgspec.structs import replace

from tablee_events.chain import Entry, follows
from tablee_events.table import Opened
from tablee_projections.roster import Roster
from tablee_projections.table import Table
from tablee_server.app.listeners import Listeners
from tablee_server.app.live_tables import LiveTables
from tablee_server.app.metrics import COMMAND_SECONDS
from tablee_server.app.pupil_names import PupilNames
from tablee_server.app.table_editions import TableEditions
from tablee_server.engine.command import Rulebook
from tablee_server.engine.referee import judge
from tablee_server.engine.sizes import require_size
from tablee_server.errors import Malformed, Missing, Refusal, Unavailable
from tablee_server.jobs.slices import in_slices
from tablee_server.registry import RULEBOOKS
from tablee_server.store.credentials import Caller
from tablee_server.store.ids import Origin, new_table_id, origin_of
from tablee_server.store.log import Conflict, Log, Receipt
from tablee_server.store.snapshots import EVERY, Snapshots

LONGEST_ID: Final = 64
#: Another server may win the race to write this many times running.
_ATTEMPTS: Final = 100
#: In events. After a longer move, its table waits, so that a run of them holds no other table up.
LONG_MOVE: Final = 50
REST_PER_EVENT: Final = 0.003
_FOLDED_AT_ONCE: Final = 2 * EVERY


class Change(NamedTuple):
    """What a command would do to a table."""

    table_id: str
    caller: Caller
    before: Table[Any]
    after: Table[Any]


class Tables:
    def __init__(
        self,
        log: Log,
        snapshots: Snapshots,
        table_editions: TableEditions,
        names: PupilNames,
        live: LiveTables,
    ) -> None:
        self._names = names
        self._table_editions = table_editions
        self._log = log
        self._snapshots = snapshots
        #: All spaces share it, so that the memory which they take has one bound.
        self.live = live
        self._locks: WeakValueDictionary[str, Semaphore] = WeakValueDictionary()
        #: Each is called with a table's id once a change to it is on disk.
        self.listeners = Listeners()
        #: Each may refuse what the rules have accepted, for a reason that lies beyond the table.
        self.checks: list[Callable[[Change], None]] = []

    def new_id(self, origin: Origin = "played") -> str:
        return new_table_id(self._log.space, origin)

    def now(self, table_id: str) -> Table[Any]:
        """The table as it is shown, which at a class's is with its pupils' names."""
        return self.named(table_id, self.stored(table_id))

    def named(self, table_id: str, table: Table[Any]) -> Table[Any]:
        return table.with_names(self._names.at(table_id))

    def stored(self, table_id: str) -> Table[Any]:
        """The table as its events have it. Commands are judged against this one."""
        self._log.require(table_id)
        table = self.live.get(table_id)
        if table is None:
            table = self._load(table_id)
        elif self._log.shared and (stored := self._log.version(table_id)) != table.version:
            self.forget(table_id)
            table = self._load(table_id, table if stored > table.version else None)
        self.live[table_id] = table
        return table

    def glance(self, table_id: str) -> Table[Any]:
        """As `stored`, for a look at many tables: those being played stay in memory."""
        self._log.require(table_id)
        return self.stored(table_id) if table_id in self.live else self._load(table_id)

    def rulebook(self, table_id: str) -> Rulebook[Any]:
        """The table's game, with the table's edition."""
        return self._table_editions.rulebook(table_id, self.stored(table_id))

    def open(
        self,
        table_id: str,
        caller: Caller,
        game: str,
        options: object,
        company: Roster | None = None,
        title: str = "",
    ) -> None:
        body = with_new_id({"type": "open", "options": options, "title": title})
        if company:
            body["company"] = msgspec.to_builtins(company)
        with suppress(Conflict):  # The id is new, so this is our own write, tried twice.
            self._commit(table_id, RULEBOOKS.asked_for(game), Table(), caller, body)

    def submit(self, table_id: str, caller: Caller, body: object, *, at: int | None = None) -> int:
        """Run a command at most once, and give the version that it led to.

        With `at`, it is meant for that version of the table and no other.
        """
        if not isinstance(body, dict):
            raise Malformed("not_an_object")
        command_id = body.get("id")
        if not isinstance(command_id, str) or not 0 < len(command_id) <= LONGEST_ID:
            raise Malformed("bad_id", most=LONGEST_ID)
        with COMMAND_SECONDS.time(), self.lock(table_id):
            for _ in range(_ATTEMPTS):
                # Read first: a receipt that comes later can only belong to a later version.
                table = self.stored(table_id)
                if receipt := self._log.receipt(table_id, caller.device, command_id):
                    if receipt.digest != digest_of(body):
                        raise Refusal("id_reused")
                    return receipt.version
                if at not in (None, table.version):
                    raise Refusal("already_answered")
                rulebook = self._table_editions.rulebook(table_id, table)
                with suppress(Conflict):
                    return self._commit(table_id, rulebook, table, caller, body)
        raise Unavailable("not_saved")

    def forget(self, table_id: str) -> None:
        """The disk knows better than we do what became of this table."""
        self.live.pop(table_id, None)

    def announce(self, table_id: str) -> None:
        self.listeners.tell(table_id)

    def lock(self, name: str) -> Semaphore:
        return self._locks.setdefault(name, Semaphore())

    def _commit(
        self,
        table_id: str,
        rulebook: Rulebook[Any],
        table: Table[Any],
        caller: Caller,
        body: dict[str, Any],
    ) -> int:
        now = datetime.now(UTC)
        entries, after = judge(rulebook, table, caller.at(table), body, secrets.randbelow, now)
        require_size(table, after)
        for check in self.checks:
            check(Change(table_id, caller, table, after))
        receipt = Receipt(caller.device, body["id"], digest_of(body), after.version)
        self._table_editions.hold_pictures(table_id, table, after)
        try:
            self._log.append(table_id, entries, receipt)
        except (Conflict, Unavailable):
            # A shared table catches up by itself. Loading it whole would lose the next race too.
            if not self._log.shared:
                self.forget(table_id)
            raise
        self.live[table_id] = after
        self.announce(table_id)
        if len(entries) > LONG_MOVE:
            gevent.spawn(self._rest, table_id, len(entries) * REST_PER_EVENT)
        self._table_editions.remember(table_id, table, after)
        self._snapshots.consider(table_id, table, after)
        return after.version

    def _rest(self, table_id: str, seconds: float) -> None:
        with self.lock(table_id):
            gevent.sleep(seconds)

    def _load(self, table_id: str, known: Table[Any] | None = None) -> Table[Any]:
        try:
            table = known or self._snapshots.latest(table_id)
            if not table.version:
                self._require_game(table_id)
            if (last := self._log.version(table_id)) > table.version + _FOLDED_AT_ONCE:
                table = self._fold_in_slices(table_id)
                last = self._log.version(table_id)  # It may have been deleted between two slices.
            if not last:
                raise Missing("unknown_table")
            table = table.replaying(self._entries_after(table_id, table))
        except (LookupError, TypeError, ValueError) as error:
            raise Unavailable("table_damaged") from error
        return replace(table, imported=origin_of(table_id) != "played")

    def _require_game(self, table_id: str) -> None:
        """Asked first, since without their game a table's events would look damaged."""
        for entry in self._log.entries(table_id, upto=1):
            opened = entry.event
            if isinstance(opened, Opened) and follows(entry.line, ""):
                RULEBOOKS.require(opened.game)

    def _fold_in_slices(self, table_id: str) -> Table[Any]:
        """For a long game with no snapshot. Whoever waits for the lock finds the one made here."""
        with self.lock(f"folding/{table_id}"):
            start = self._snapshots.latest(table_id)
            table = start.replaying(in_slices(self._entries_after(table_id, start)))
            self._snapshots.consider(table_id, start, table)
        return table

    def _entries_after(self, table_id: str, table: Table[Any]) -> Iterator[Entry]:
        """A sum that changed on the disk must not become someone's balance."""
        previous = table.hash
        for entry in self._log.entries(table_id, after=table.version):
            if not follows(entry.line, previous):
                raise ValueError(f"event {entry.version} does not match its hash")
            previous = entry.hash
            yield entry


def with_new_id(command: dict[str, Any]) -> dict[str, Any]:
    """For a command that the server words itself, and never sends twice."""
    return {"id": secrets.token_hex(8)} | command


def digest_of(body: object) -> str:
    return hashlib.sha256(msgspec.json.encode(body, order="sorted")).hexdigest()[:32]
