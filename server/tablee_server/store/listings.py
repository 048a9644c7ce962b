"""The listings of all spaces' tables: a projection of the log that catches up when it is read."""

from collections import defaultdict
from contextlib import suppress
from typing import Final

import msgspec
from gevent.lock import Semaphore

from tablee_events.chain import UnreadableLine, read_entry
from tablee_projections.catalogue import Listing, listed_types
from tablee_server.errors import Unavailable
from tablee_server.jobs.slices import right_of_way
from tablee_server.registry import RULEBOOKS
from tablee_server.store.code_hashes import code_hash
from tablee_server.store.database import Database
from tablee_server.store.engine import TOMBSTONE
from tablee_server.store.ids import space_of
from tablee_server.store.whole_log import WholeLog

#: All that a listing depends on. Folding again reads the whole log, so it should be rare.
_FOLD: Final = ("tablee_events.table", "tablee_projections.catalogue", "tablee_projections.roster")
_SAVED_TOGETHER: Final = 200
_SAVING: Final = (
    "INSERT INTO catalogue VALUES (?, ?, ?, ?) ON CONFLICT (table_id) DO UPDATE"
    " SET position = excluded.position, fold = excluded.fold, listing = excluded.listing"
    " WHERE excluded.position >= catalogue.position OR excluded.fold != catalogue.fold"
)


class Listings:
    def __init__(self, database: Database, log: WholeLog) -> None:
        self._database = database
        self._log = log
        # While a game is not installed, its start cannot be read, and its listings go wrong.
        self._fold = " ".join([code_hash(*_FOLD), *sorted(RULEBOOKS)])
        self._catching_up = Semaphore()
        #: Each space's tables, the least recently played first.
        self.by_space: defaultdict[str, dict[str, Listing]] = defaultdict(dict)
        #: The spaces in which each device has had a place.
        self._visits: defaultdict[str, tuple[str, ...]] = defaultdict(tuple)
        #: The position in the log that they have reached.
        self._reached = 0
        #: The position of each listing's last event.
        self._positions: dict[str, int] = {}
        #: The listings that the disk does not have yet.
        self._unsaved: dict[str, Listing] = {}
        #: By space, the tables whose result may have come, gone or changed since it last asked.
        self.results: defaultdict[str, set[str]] = defaultdict(set)

    def visited_by(self, device: str | None) -> tuple[str, ...]:
        self.catch_up()
        return self._visits.get(device or "", ())

    def amend(self, table_id: str, listing: Listing) -> None:
        """With what its events do not give. It keeps its place in the order."""
        space = space_of(table_id)
        self.by_space[space][table_id] = self._unsaved[table_id] = listing
        self.results[space].add(table_id)

    def keep_up(self) -> None:
        """Pushes must keep their order, so no other greenlet runs unless it is far behind."""
        if not self._reached or (self._advance() and self._advance()):
            self.catch_up()

    def catch_up(self) -> None:
        with self._catching_up:
            if not self._reached:
                self._load()
            while self._advance():
                if len(self._unsaved) >= _SAVED_TOGETHER:
                    self._save()
                right_of_way.give()
            if self._unsaved:
                self._save()

    def _load(self) -> None:
        query = "SELECT table_id, position, listing FROM catalogue WHERE fold = ? ORDER BY position"
        rows = self._database.query(query, self._fold)
        decode = msgspec.json.Decoder(Listing).decode
        with suppress(ValueError):  # A damaged cache is rebuilt from the start.
            for table_id, position, listing in [(one, at, decode(kept)) for one, at, kept in rows]:
                self._put(table_id, position, listing)
                self._reached = position

    def _advance(self) -> bool:
        """Take in the next stretch of the log, and say whether there was one."""
        rows, reached = self._log.outline(self._reached, listed_types())
        for row in rows:
            table_id = str(row.originator_id)
            listings = self.by_space[space := space_of(table_id)]
            if row.topic == TOMBSTONE:
                listings.pop(table_id, None)
                self._positions.pop(table_id, None)
                self._unsaved.pop(table_id, None)
                self.results[space].add(table_id)
            else:
                # Opening a damaged table says that it is; the list must still show.
                with suppress(UnreadableLine, LookupError):
                    entry = read_entry(row.state)
                    listing = (listings.get(table_id) or Listing.first(entry)).after(entry)
                    self._put(table_id, row.id, listing)
                    self._unsaved[table_id] = listing
        advanced, self._reached = reached > self._reached, reached
        return advanced

    def _put(self, table_id: str, position: int, listing: Listing) -> None:
        listings = self.by_space[space := space_of(table_id)]
        listings.pop(table_id, None)
        listings[table_id], self._positions[table_id] = listing, position
        if listing.ended:
            self.results[space].add(table_id)
        roster = listing.roster
        for device in (*roster.roles, *roster.shared, *(seat.device for seat in roster.seats)):
            if device and space not in self._visits[device]:
                self._visits[device] += (space,)

    def _save(self) -> None:
        saving = dict(self._unsaved)
        rows = [
            (table_id, self._positions[table_id], self._fold, msgspec.json.encode(listing))
            for table_id, listing in saving.items()
        ]
        with suppress(Unavailable):  # A full disk does not hide the list.
            self._database.execute_many(_SAVING, rows)
            self._unsaved = {k: one for k, one in self._unsaved.items() if one is not saving.get(k)}
