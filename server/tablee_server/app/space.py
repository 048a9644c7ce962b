"""Every store and service of one space, wired in one place."""

from tablee_server.app.access import Access
from tablee_server.app.archive import Archive
from tablee_server.app.classes.service import Classes, require_pupils, require_references
from tablee_server.app.computers import Computers
from tablee_server.app.editions_in_use import EditionsInUse
from tablee_server.app.presence import Presence
from tablee_server.app.pupil_names import PupilNames
from tablee_server.app.rate_limits import JOIN_REQUESTS, NEW_TABLES, Client, RateLimit
from tablee_server.app.regulars import Regulars
from tablee_server.app.shared import Shared
from tablee_server.app.table_editions import TableEditions
from tablee_server.app.tables import Change, Tables
from tablee_server.app.timelines import Timelines
from tablee_server.store.catalogue import Catalogue
from tablee_server.store.classes import ClassStore
from tablee_server.store.credentials import Caller, Credentials
from tablee_server.store.decisions import DecisionStore
from tablee_server.store.directory import Directory
from tablee_server.store.edition_links import EditionLinks
from tablee_server.store.editions import Editions
from tablee_server.store.log import Log
from tablee_server.store.pictures import Pictures
from tablee_server.store.settings import Settings
from tablee_server.store.snapshots import Snapshots
from tablee_server.store.storage import Storage


class Space:
    def __init__(self, shared: Shared, storage: Storage) -> None:
        self.id, self.storage = storage.space, storage
        self.addresses, self.jobs = shared.addresses, shared.jobs
        self.hosted, self.arrivals = shared.hosted, shared.arrivals
        database, eraser, addresses = shared.database, shared.eraser, shared.addresses

        self.log = log = Log(database, shared.log, storage)
        self.pictures = Pictures(database, storage)
        self.editions = editions = Editions(database, self.pictures, storage)
        self.edition_links = EditionLinks(database, self.id)
        self.class_store = ClassStore(database, storage)
        self.catalogue = Catalogue(shared.listings, self.id)
        self.credentials = Credentials(shared.tokens, self.id)
        self.settings = Settings(database, self.id)
        self.directory = directory = Directory(database, self.settings)
        self.decisions = decisions = DecisionStore(database, storage)

        self.table_editions = TableEditions(editions, self.pictures, log)
        self.pupil_names = PupilNames(self.class_store)
        snapshots = Snapshots(database, log)
        self.tables = tables = Tables(
            log, snapshots, self.table_editions, self.pupil_names, shared.live_tables
        )
        self.timelines = Timelines(log, tables, shared.timelines)
        self.presence = Presence(tables, self.credentials, addresses, self.arrivals)
        self.computers = Computers(tables, self.presence)
        self.archive = Archive(log, tables, self.catalogue, self.pictures, eraser, decisions)
        self.regulars = Regulars(self.catalogue, decisions, tables, self.archive, eraser)
        self.classes = Classes(
            self.class_store,
            tables,
            log,
            editions,
            directory,
            self.archive,
            eraser,
            self.presence.place_requested,
        )
        self.in_use = EditionsInUse(tables, self.catalogue, self.class_store, self.classes, log)

        self.openings = RateLimit(NEW_TABLES, "too_many_tables")
        self.join_requests = RateLimit(JOIN_REQUESTS, "too_many_knocks")
        #: How many copies of its file this server is sending.
        self.downloads = 0

        tables.checks += require_pupils, require_references, self._require_free_edition
        tables.listeners += (
            self.presence.drop_answered_requests,
            self.computers.wake,
            shared.table_listeners.tell,
        )
        self.presence.listeners += self.computers.wake, shared.room_listeners.tell
        self.archive.forgetters += (
            self.timelines.forget,
            lambda table_id: self.jobs["audit"].forget(),
            self.presence.forget,
            self.regulars.forget,
            lambda table_id: storage.note_deletion(),
        )

    def access(self, caller: Caller) -> Access:
        return Access(
            caller,
            self.id,
            self.tables,
            self.timelines,
            self.presence,
            self.in_use,
            self.directory,
            self.editions,
            self.catalogue,
            self.regulars,
        )

    def count_opening(self, caller: Caller, client: Client) -> None:
        if self.access(caller).is_limited:
            self.openings.take(client)

    def change_key(self) -> str:
        key = self.credentials.change_key()
        self.presence.refresh()
        return key

    def _require_free_edition(self, change: Change) -> None:
        self.access(change.caller).require_free_edition(change)
