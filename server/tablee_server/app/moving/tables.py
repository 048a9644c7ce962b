"""Bringing tables in. A game is known by its chain, whatever its id."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from tablee_projections.classes.places import place_of
from tablee_server.app.moving import checks
from tablee_server.app.moving.checks import CheckedTable
from tablee_server.app.moving.delivery import Delivery
from tablee_server.app.moving.file import ListedTable
from tablee_server.app.moving.packing import hash_at
from tablee_server.errors import Unavailable
from tablee_server.jobs.slices import in_slices
from tablee_server.store.ids import Origin, origin_of
from tablee_server.store.log import Conflict


class IncomingTables:
    def __init__(self, delivery: Delivery) -> None:
        self._delivery, self._space = delivery, delivery.space
        #: The tables that are here, by the hash of their first event.
        self._here: defaultdict[str, list[str]] = defaultdict(list)
        for table_id, listing in in_slices(self._space.catalogue.listings(installed=False).items()):
            if origin_of(table_id) != "demo":
                self._here[listing.first_hash].append(table_id)

    def is_new(self, table: ListedTable) -> bool:
        return table.first not in self._here

    def bring(self, tables: Iterable[ListedTable], places: Mapping[str, str]) -> None:
        """`places` gives the id that each of a class's tables must have."""
        check = partial(checks.table, self._delivery.language)
        wanted = ((one, one.member, check) for one in tables if not self._is_whole(one, places))
        for table, checked in self._delivery.checked(wanted, lambda one: one.about or one.id):
            # No record is added, and no game deleted, between finding its place and filling it.
            with self._space.tables.lock("archive"):
                self._store(table, checked, places.get(table.id))

    def link_rematches(self) -> None:
        """Each run from its first game, so a ring in a forged file is never entered."""
        ids = self._delivery.table_ids
        links = {
            table.id: table.rematch
            for table in self._delivery.contents.tables
            if table.id in ids and table.rematch in ids
        }
        pairs = []
        for before in in_slices(links.keys() - links.values()):
            while after := links.pop(before, None):
                if _may_follow(ids[before], ids[after]):
                    pairs.append((ids[before], ids[after]))
                before = after
        for pair in in_slices(pairs):
            self._space.directory.extend_series(*pair)

    def _is_whole(self, table: ListedTable, places: Mapping[str, str]) -> bool:
        """Then it needs no checking, and an import that was cut short soon gets back to work."""
        for table_id in self._candidates(table, table.first, places.get(table.id)):
            if table.last and hash_at(self._space, table_id, table.events) == table.last:
                self._delivery.table_ids[table.id] = table_id
                return True
        return False

    def _candidates(self, table: ListedTable, first: str, place: str | None) -> Iterator[str]:
        """The tables here that may stand for it. One for reading stands for no game under way."""
        for table_id in self._here.get(first, ()):
            if place:
                if table_id == place:
                    yield table_id
            elif origin_of(table.id) == "imported":
                yield table_id
            elif not place_of(table_id):
                listing = self._space.catalogue.listing(table_id)
                if origin_of(table_id) == "played" or (listing and listing.status == "finished"):
                    yield table_id

    def _store(self, table: ListedTable, checked: CheckedTable, place: str | None) -> None:
        """A game that has gone two ways is kept both ways. A class has room for only one."""
        log, origin = self._space.log, origin_of(table.id)
        for table_id in self._candidates(table, checked.first, place):
            if self._fill(table_id, table, checked, origin):
                return
        if place and (log.version(place) or log.was_deleted(place)):
            place, origin = None, "imported"
            for table_id in self._here.get(checked.first, ()):
                if self._fill(table_id, table, checked, origin):
                    return
        table_id = place or self._space.tables.new_id(origin)
        self._here[checked.first].append(table_id)
        self._fill(table_id, table, checked, origin)

    def _fill(self, table_id: str, table: ListedTable, new: CheckedTable, origin: Origin) -> bool:
        """Add the events that a table lacks, unless it holds another game."""
        space, lines = self._space, [line for run in new.runs for line in run]
        with space.tables.lock(table_id):
            held = min(space.log.version(table_id), len(lines))
            last = space.log.lines(table_id, after=held - 1, upto=held)
            if held and list(last) != [lines[held - 1].content]:
                return False
            if held < len(lines):
                if origin_of(table_id) != origin:
                    return False
                self._append(table_id, table, new, held)
        self._delivery.table_ids[table.id] = table_id
        return True

    def _append(self, table_id: str, table: ListedTable, new: CheckedTable, held: int) -> None:
        space = self._space
        space.pictures.hold(table_id, new.pictures)
        if edition := self._delivery.edition_for(table.edition):
            space.editions.give_unless_given(table_id, edition)
        try:
            for run in in_slices(new.runs):
                if lacking := [line for line in run if line.version > held]:
                    space.log.append_lines(table_id, lacking)
        except Conflict as error:  # Another server is writing to it.
            raise Unavailable("not_saved") from error
        finally:
            space.tables.forget(table_id)
            space.timelines.forget(table_id)
        if held:
            space.tables.announce(table_id)
        self._delivery.brought.tables += 1


def _may_follow(before: str, after: str) -> bool:
    are_played = origin_of(before) == origin_of(after) == "played"
    return are_played and before != after and place_of(before) == place_of(after)
