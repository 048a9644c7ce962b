import os

import pytest
from playwright.sync_api import sync_playwright

from tests.support import format1, routing  # noqa: F401
from tests.support.browser import Devices, launch
from tests.support.capped import capped
from tests.support.forked import quick_server
from tests.support.services import Postgres
from tests.support.site import Site

# No server under test asks the desktop to stay awake.
os.environ["WAKEPY_FAKE_SUCCESS"] = "yes"


def pytest_xdist_auto_num_workers():
    """One more than the cores, since a test often waits for a browser or the disk."""
    return (os.cpu_count() or 1) + 1


@pytest.fixture
def caps():
    with capped():
        yield


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path)
    yield site
    site.database.close()


@pytest.fixture
def api(site):
    return site.api


@pytest.fixture
def server(tmp_path):
    with quick_server(tmp_path / "data") as server:
        yield server


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def devices(chromium, server):
    devices = Devices(chromium, server)
    yield devices
    devices.close()


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as postgres:
        yield postgres


@pytest.fixture(params=["sqlite", "postgres"])
def place(request, tmp_path):
    """An empty folder, and then the URL of an empty database."""
    on_sqlite = request.param == "sqlite"
    return tmp_path if on_sqlite else request.getfixturevalue("postgres").new_database()
