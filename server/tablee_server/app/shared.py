"""What all the spaces of a server share."""

from pathlib import Path

from tablee_server.app.addresses import Addresses
from tablee_server.app.arrivals import Arrivals
from tablee_server.app.listeners import Listeners
from tablee_server.app.live_tables import LiveTables
from tablee_server.app.timelines import timeline_cache
from tablee_server.jobs.queue import JobQueue
from tablee_server.registry import RULEBOOKS
from tablee_server.store.database import Database
from tablee_server.store.erasing import Eraser
from tablee_server.store.listings import Listings
from tablee_server.store.snapshots import drop_stale_snapshots
from tablee_server.store.tokens import Tokens
from tablee_server.store.whole_log import WholeLog


class Shared:
    def __init__(self, place: Path | str, addresses: Addresses, *, hosted: bool) -> None:
        """`place` is a folder, or the URL of a PostgreSQL database."""
        self.addresses = addresses
        #: Otherwise it is a laptop, and its operator has phones to get onto its network.
        self.hosted = hosted
        self.arrivals = Arrivals(addresses)
        self.database = database = Database(place)
        drop_stale_snapshots(database)
        self.log = WholeLog(database)
        self.listings = Listings(database, self.log)
        self.tokens = Tokens(database)
        self.eraser = Eraser(database, self.log)
        self.live_tables = LiveTables()
        self.timelines = timeline_cache()
        #: A game's routes may add a queue of their own.
        self.jobs = {
            "print": JobQueue("print", kept=24),  # A PDF or its previews weigh about a megabyte.
            "audit": JobQueue("audit", kept=12),
            "demo": JobQueue("demo", kept=len(RULEBOOKS), seconds=60),
            "work": JobQueue("work"),  # The rest must not wait behind a whole school's printing.
        }
        #: Each is called with a table's id, once a change is on disk, or when its room changes.
        self.table_listeners = Listeners()
        self.room_listeners = Listeners()
