import pytest
from playwright.sync_api import sync_playwright

from tablee_templates.fragments import Fragments
from tests.support import format1  # noqa: F401
from tests.support.browser import Devices, launch
from tests.support.capped import capped
from tests.support.server import Server
from tests.support.site import Site


@pytest.fixture(autouse=True)
def _reused_pieces_name_all_that_they_read(monkeypatch):
    reuse = Fragments.reuse

    def checking(fragments, version, *common):
        # With one version for all, no piece is ever forgotten.
        reused = reuse(fragments, 0, *common)

        def checked(*reads, caller):
            piece = caller()
            assert reused(*reads, caller=lambda: piece) == piece, reads[0]
            return piece

        return checked

    monkeypatch.setattr(Fragments, "reuse", checking)


@pytest.fixture
def caps():
    with capped():
        yield


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path)
    yield site
    site.services.database.close()


@pytest.fixture
def api(site):
    return site.api


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data") as server:
        yield server


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def devices(chromium, server):
    devices = Devices(chromium, server)
    yield devices
    devices.close()
