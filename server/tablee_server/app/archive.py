"""Games come and go here: records are added, and tables are deleted for good."""

from collections.abc import Mapping, Sequence

from tablee_events.chain import Entry
from tablee_server.app.listeners import Listeners
from tablee_server.app.tables import Tables
from tablee_server.errors import Missing, Unavailable
from tablee_server.jobs.slices import in_slices
from tablee_server.store.catalogue import Catalogue
from tablee_server.store.decisions import DecisionStore
from tablee_server.store.erasing import Eraser
from tablee_server.store.ids import Origin, origin_of
from tablee_server.store.log import Conflict, Log
from tablee_server.store.pictures import Pictures


class Archive:
    def __init__(
        self,
        log: Log,
        tables: Tables,
        catalogue: Catalogue,
        pictures: Pictures,
        eraser: Eraser,
        decisions: DecisionStore,
    ) -> None:
        self._log = log
        self._tables = tables
        self._catalogue = catalogue
        self._pictures = pictures
        self._eraser = eraser
        self._decisions = decisions
        #: Each is called with a table's id when what it holds of that table must go.
        self.forgetters = Listeners([tables.forget])

    def add_record(
        self, entries: Sequence[Entry], origin: Origin, pictures: Mapping[str, bytes] | None = None
    ) -> str:
        """Store a sound record for reading, unless it is here already, and give its table's id.

        A later record of an imported game carries that game on.
        """
        with self._tables.lock("archive"):
            table_id, held = self._place_for(entries, origin)
            if pictures:
                self._pictures.hold(table_id, self._pictures.add(pictures.values()))
            if held < len(entries):
                try:
                    self._log.append(table_id, entries[held:])
                except Conflict as error:  # Another server is adding the same game.
                    raise Unavailable("not_saved") from error
                self.forget(table_id)
        return table_id

    def delete(self, table_id: str, *others: str) -> None:
        for one in dict.fromkeys((table_id, *others)):
            self.erase(one)
        self._eraser.scrub()

    def erase(self, table_id: str) -> None:
        """Even a table too damaged to open can go. Its bytes remain until the next scrub."""
        with self._tables.lock("archive"), self._tables.lock(table_id):
            if not self._log.version(table_id):
                raise Missing("unknown_table")
            self._decisions.change(lambda decisions: decisions.without_moves(table_id))
            self._eraser.erase(table_id)
            self.forget(table_id)
        self._catalogue.catch_up()

    def _place_for(self, entries: Sequence[Entry], origin: Origin) -> tuple[str, int]:
        """A table whose chain agrees with these entries, and how many of them it has."""
        for table_id, listing in self._catalogue.listings().items():
            same_sort = (origin_of(table_id) == "demo") == (origin == "demo")
            if not same_sort or listing.first_hash != entries[0].hash:
                continue
            held = list(in_slices(self._log.lines(table_id, upto=len(entries))))
            agrees = all(line == entry.line for line, entry in zip(held, entries, strict=False))
            if agrees and (len(held) == len(entries) or origin_of(table_id) == origin):
                return table_id, len(held)
        return self._tables.new_id(origin), 0

    def forget(self, table_id: str) -> None:
        self.forgetters.tell(table_id)
