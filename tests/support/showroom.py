"""The live pages of a table that was played in memory, with the real server around it."""

from unittest.mock import patch

from tablee_server.app.room import Watcher
from tablee_server.store.credentials import Caller
from tablee_server.web.live_pages import live_values
from tablee_templates.environment import render
from tablee_templates.fragments import Fragments


class Showroom:
    """A device's name serves as its token, and `tv` is the table screen.

    If it is given `fragments`, they serve all its tables.
    """

    def __init__(self, site, fragments=None):
        self._fragments = fragments
        self._site, self._services, self._ids, self._table = site, site.services, {}, None

    def context(self, table, device, language="en"):
        if table.game not in self._ids:
            self._ids[table.game] = self._site.api.open(table.game, names=(), start=False).id
        table_id = self._ids[table.game]
        if table is not self._table:
            # Fragments are kept by version, and another game may have had this one.
            room, self._table = self._services.presence.rooms[table_id], table
            room.fragments = self._fragments or Fragments()
        watcher = Watcher(device, language, "", "screen" if device == "tv" else "play")
        with (
            patch.object(self._services.tables, "now", lambda _: table),
            patch.object(self._services.credentials, "identify", Caller),
        ):
            return live_values(self._services, table_id, watcher)

    def page(self, table, device):
        return render("table/live.html", self.context(table, device))
