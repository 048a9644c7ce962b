"""Every service, wired in one place."""

from pathlib import Path
from typing import Final

import gevent

from tablee_server.app.access import Access
from tablee_server.app.addresses import Addresses
from tablee_server.app.archive import Archive
from tablee_server.app.classes.service import Classes, require_pupils, require_references
from tablee_server.app.computers import Computers
from tablee_server.app.editions_in_use import EditionsInUse
from tablee_server.app.presence import Presence
from tablee_server.app.pupil_names import PupilNames
from tablee_server.app.rate_limits import JOIN_REQUESTS, NEW_TABLES, WRONG_CODES, RateLimit
from tablee_server.app.regulars import Regulars
from tablee_server.app.table_editions import TableEditions
from tablee_server.app.tables import Change, Tables
from tablee_server.app.timelines import Timelines
from tablee_server.jobs.queue import JobQueue
from tablee_server.registry import RULEBOOKS
from tablee_server.store.catalogue import Catalogue
from tablee_server.store.classes import ClassStore
from tablee_server.store.credentials import Caller, Credentials
from tablee_server.store.database import Database
from tablee_server.store.decisions import DecisionStore
from tablee_server.store.directory import Directory
from tablee_server.store.editions import Editions
from tablee_server.store.erasing import Eraser
from tablee_server.store.log import Log
from tablee_server.store.pictures import Pictures
from tablee_server.store.snapshots import Snapshots

TIDY_SECONDS: Final = 60


class Services:
    def __init__(self, place: Path | str, addresses: Addresses) -> None:
        """`place` is a folder, or the URL of a PostgreSQL database."""
        self.addresses = addresses

        self.database = database = Database(place)
        self.log = log = Log(database)
        self.pictures = Pictures(database)
        self.editions = editions = Editions(database, self.pictures)
        self.class_store = ClassStore(database)
        self.catalogue = Catalogue(database, log)
        self.credentials = Credentials(database)
        self.directory = directory = Directory(database)
        self.eraser = Eraser(database, log)
        decisions = DecisionStore(database)

        self.table_editions = TableEditions(editions, self.pictures, log)
        self.pupil_names = PupilNames(self.class_store)
        snapshots = Snapshots(database, log)
        self.tables = tables = Tables(log, snapshots, self.table_editions, self.pupil_names)
        self.timelines = Timelines(log, tables)
        self.presence = Presence(tables, self.credentials, addresses)
        self.computers = Computers(tables, self.presence)
        self.archive = Archive(log, tables, self.catalogue, self.pictures, self.eraser, decisions)
        self.regulars = Regulars(self.catalogue, decisions, tables, self.archive, self.eraser)
        self.classes = Classes(
            self.class_store,
            tables,
            log,
            editions,
            directory,
            self.archive,
            self.eraser,
            self.presence.place_requested,
        )
        self.in_use = EditionsInUse(tables, self.catalogue, self.class_store, self.classes, log)

        self.guesses = RateLimit(WRONG_CODES, "too_many_guesses")
        self.openings = RateLimit(NEW_TABLES, "too_many_tables")
        self.join_requests = RateLimit(JOIN_REQUESTS, "too_many_knocks")

        #: A game's routes may add a queue of their own.
        self.jobs = {
            "print": JobQueue("print", kept=24),  # A PDF or its previews weigh about a megabyte.
            "audit": JobQueue("audit", kept=12),
            "demo": JobQueue("demo", kept=len(RULEBOOKS), seconds=60),
            "work": JobQueue("work"),  # The rest must not wait behind a whole school's printing.
        }

        tables.checks += require_pupils, require_references, self._require_free_edition
        tables.listeners += self.presence.drop_answered_requests, self.computers.wake
        self.presence.listeners.append(self.computers.wake)
        self.archive.forgetters += (
            self.timelines.forget,
            lambda table_id: self.jobs["audit"].forget(),
            self.presence.forget,
            self.regulars.forget,
        )
        self.classes.recover()

    @property
    def owner_link(self) -> str:
        origin = self.addresses.public_url or self.addresses.local
        return f"{origin}/?key={self.credentials.owner_key}"

    def access(self, caller: Caller) -> Access:
        stores = self.directory, self.editions, self.catalogue, self.regulars
        return Access(caller, self.tables, self.timelines, self.presence, self.in_use, *stores)

    def tidy(self) -> None:
        """Let go of the tables that nobody has looked at for a while."""
        for table_id in self.tables.live.drop_idle():
            self.timelines.forget(table_id)
            self.presence.rooms[table_id].go_idle()
        self.presence.tidy()

    def keep_tidy(self) -> None:
        while True:
            gevent.sleep(TIDY_SECONDS)
            self.tidy()
            self.eraser.use_a_lull()

    def _require_free_edition(self, change: Change) -> None:
        self.access(change.caller).require_free_edition(change)
