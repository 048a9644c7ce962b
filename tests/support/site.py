import sqlite3
from contextlib import closing
from types import SimpleNamespace

from tablee_server.app.addresses import Addresses
from tablee_server.app.server import Server
from tablee_server.store.sqlite import FILE_NAME
from tablee_server.web.application import create_app
from tests.support.api import Api


class Site:
    """The application in this process. Nothing listens on any socket."""

    def __init__(self, data, **settings):
        self.data, self.settings = data, settings
        self.api = Api(self._call)
        self.start()

    def start(self, addresses=None):
        self.server = Server(self.data, addresses or Addresses("127.0.0.1", 8642), **self.settings)
        self.space, self.database = self.server.first, self.server.database
        self.app = create_app(self.server)

    @property
    def house(self):
        """What `tests/format1` uses."""
        return SimpleNamespace(database=self.database, editions=self.space.editions)

    def restart(self, addresses=None):
        self.database.close()
        self.start(addresses)

    def browser(self):
        client = self.app.test_client()
        client.environ_base["HTTP_ORIGIN"] = "http://localhost"
        return client

    def _call(self, method, path, **arguments):
        response = self.app.test_client(use_cookies=False).open(path, method=method, **arguments)
        return response.status_code, response.data


def sql(site, statement, *parameters):
    """As another program would run it on the site's file."""
    with closing(sqlite3.connect(site.data / FILE_NAME)) as connection, connection:
        return connection.execute(statement, parameters).fetchall()
