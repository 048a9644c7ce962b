"""A server's spaces: making, finding and erasing them."""

import secrets
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Final, Literal

import gevent

from tablee_server.app.addresses import Addresses
from tablee_server.app.live_tables import IDLE_SECONDS
from tablee_server.app.rate_limits import NEW_SPACES, WRONG_CODES, RateLimit
from tablee_server.app.shared import Shared
from tablee_server.app.space import Space
from tablee_server.errors import Missing, Unavailable
from tablee_server.jobs.slices import in_slices
from tablee_server.store.directory import coded
from tablee_server.store.ids import FIRST_SPACE, space_of
from tablee_server.store.settings import Settings
from tablee_server.store.spaces import SpaceLabel, SpaceList
from tablee_server.store.storage import QUOTA_MB, Storage

#: Who may make a space: anyone, or the operator alone.
Admission = Literal["open", "invited"]

TIDY_SECONDS: Final = 60


def is_hosted(public_url: str | None, admission: Admission | None, place: Path | str) -> bool:
    """Whether it runs for others, and not on a laptop that its owner sits at."""
    return bool(public_url or admission or isinstance(place, str))


class Server(Shared):
    def __init__(
        self,
        place: Path | str,
        addresses: Addresses,
        admission: Admission | None = None,
        quota_mb: int = QUOTA_MB,
    ) -> None:
        hosted = is_hosted(addresses.public_url, admission, place)
        super().__init__(place, addresses, hosted=hosted)
        #: None on a server that makes no spaces. Those that it already has stay open.
        self.admission = admission
        self.quota_mb = quota_mb
        self.settings = Settings(self.database)
        #: Tells its database from another on the same machine, and gives nothing away.
        self.name = self.settings.settle("server", secrets.token_hex(4))
        self.spaces = SpaceList(self.database)
        #: A code may lead to any space, so guesses are counted for all together.
        self.guesses = RateLimit(WRONG_CODES, "too_many_guesses")
        self.new_spaces = RateLimit(NEW_SPACES, "too_many_spaces")
        self._loaded: dict[str, Space] = {}
        #: When each was last asked for. One that is being erased is in memory, and not here.
        self._asked: dict[str, float] = {}
        self._used: set[str] = set()
        self.first = self._load(FIRST_SPACE)
        self.arrivals.listeners.append(self._refresh_pages)
        # A stranger's table would go in the first space, which has no quota.
        self.first.directory.welcomes_guests = admission != "invited"
        self._finish_erasures()

    @property
    def owner_link(self) -> str:
        origin = self.addresses.public_url or self.addresses.local
        return f"{origin}/?key={self.first.credentials.owner_key}"

    def space(self, space_id: str) -> Space:
        if space_id == FIRST_SPACE:
            return self.first
        if space_id not in self._asked:
            self.spaces.find(space_id)
        self._asked[space_id] = monotonic()
        self._used.add(space_id)
        return self._loaded.get(space_id) or self._load(space_id)

    def at(self, table_id: str) -> Space:
        """The space of a table. If there is none, the first will say that it has no such table."""
        try:
            return self.space(space_of(table_id))
        except Missing:
            return self.first

    def in_memory(self) -> list[Space]:
        return list(self._loaded.values())

    def awake_at(self, table_id: str) -> Space | None:
        """The space of a table, if this server has it in memory. To ask is not to use it."""
        return self._loaded.get(space_of(table_id))

    def visited_by(self, device: str | None) -> list[Space]:
        """The spaces in which a device has had a place at a table."""
        found = []
        for space_id in self.listings.visited_by(device):
            with suppress(Missing):
                found.append(self.space(space_id))
        return found

    def table_coded(self, typed: str) -> str | None:
        """The table that a short code leads to today."""
        key = coded(self.database, typed)
        return key and self.at(key).classes.table_at(key)

    def make_space(self, name: str) -> tuple[str, str]:
        """Gives its id and its key."""
        space_id = self.spaces.add(name)
        return space_id, self.tokens.add_key(space_id)

    def sizes(self) -> list[tuple[SpaceLabel, int]]:
        """Every space but the first, with its bytes. None is brought into memory."""
        self._note_use()
        labels = in_slices(self.spaces.listed())
        return [(label, Storage(self.database, label.space).measure()) for label in labels]

    def erase(self, space: Space) -> None:
        """The first space is emptied and keeps its keys, since they are the operator's."""
        self.spaces.begin_erasing(space.id)
        self._asked.pop(space.id, None)
        if space is not self.first:
            self.tokens.sign_all_out(space.id)
        for table_id in space.storage.tables():
            with suppress(Missing):
                space.archive.erase(table_id)
        self.spaces.finish_erasing(space.id)
        if space is not self.first:
            self._unload(space.id)
        for queue in self.jobs.values():
            queue.forget()
        self.eraser.scrub()

    def forget(self, table_id: str) -> None:
        """Another server has deleted it."""
        self.live_tables.pop(table_id, None)
        self.timelines.pop(table_id, None)
        if space := self.awake_at(table_id):
            space.archive.forget(table_id)

    def tidy(self) -> None:
        """Let go of the tables and the spaces that nobody has looked at for a while."""
        for table_id in self.live_tables.drop_idle():
            self.timelines.pop(table_id, None)
            if space := self.awake_at(table_id):
                space.presence.rooms[table_id].go_idle()
        for space in self.in_memory():
            space.presence.tidy()
        for space_id, asked in list(self._asked.items()):
            if monotonic() - asked > IDLE_SECONDS and not self._loaded[space_id].presence.rooms:
                self._unload(space_id)

    def keep_tidy(self) -> None:
        while True:
            gevent.sleep(TIDY_SECONDS)
            self.tidy()
            self._note_use()
            self._finish_erasures()
            self.eraser.use_a_lull()

    def _refresh_pages(self) -> None:
        for space in self.in_memory():
            space.presence.refresh()

    def _load(self, space_id: str) -> Space:
        storage = Storage(self.database, space_id, self.quota_mb)
        space = self._loaded[space_id] = Space(self, storage)
        space.classes.recover()  # Other greenlets may run, and must find this same one.
        return space

    def _unload(self, space_id: str) -> None:
        self._loaded.pop(space_id, None)
        self._asked.pop(space_id, None)

    def _note_use(self) -> None:
        used, self._used = self._used, set()
        with suppress(Unavailable):
            self.spaces.note_use(used)

    def _finish_erasures(self) -> None:
        with suppress(Unavailable):  # They stay due.
            for space_id in self.spaces.being_erased():
                self.erase(self._loaded.get(space_id) or self._load(space_id))
