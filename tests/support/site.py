import sqlite3
from contextlib import closing

from tablee_server.app.addresses import Addresses
from tablee_server.app.services import Services
from tablee_server.store.sqlite import FILE_NAME
from tablee_server.web.application import create_app
from tests.support.api import Api


class Site:
    """The application in this process. Nothing listens on any socket."""

    def __init__(self, data):
        self.data = data
        self.api = Api(self._call)
        self.start()

    def start(self, addresses=None):
        self.services = Services(self.data, addresses or Addresses("127.0.0.1", 8642))
        self.app = create_app(self.services)

    @property
    def house(self):
        """What `tests/format1` calls the services."""
        return self.services

    def restart(self, addresses=None):
        self.services.database.close()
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
