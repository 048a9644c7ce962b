"""The live pages of a table that was played in memory, with the real server around it."""

import re
from unittest.mock import patch

from markupsafe import Markup

from tablee_server.app.room import Watcher
from tablee_server.store.credentials import Caller
from tablee_server.web.live.pages import LivePages
from tablee_templates.environment import render


class Showroom:
    def __init__(self, site):
        self._site, self._ids = site, {}

    def show(self, table, device, language="en"):
        """The device `tv` is the table screen."""
        space = self._site.space
        if table.game not in self._ids:
            self._ids[table.game] = self._site.api.open(table.game, names=(), start=False).id
        with patch.object(space.tables, "now", lambda _: table):
            pages = LivePages(space, self._ids[table.game])
        watcher = Watcher(device, language, "", "screen" if device == "tv" else "board")
        return Shown(pages.page(watcher, Caller(device)))

    def page(self, table, device):
        return self.show(table, device).with_sheets()


class Shown:
    def __init__(self, page):
        self._page, self.values, self.sheet = page, page.values, page.sheet

    def live(self):
        return "".join(self._page.pieces())

    def with_sheets(self):
        """As if each sheet had been opened."""
        return re.sub(
            r'data-from="/t/[^"]+/sheets/([\w-]+)">',
            lambda shell: shell[0] + self.sheet(shell[1]),
            self.live(),
        )

    def document(self):
        return render("table/page.html", self.values | {"live": Markup(self.live())})
