from pathlib import Path

import pytest

from tests.support.records import without_workers
from tests.support.site import Site


@pytest.fixture
def sites(place):
    """Two servers on PostgreSQL, and the same one twice on SQLite."""
    sites = [Site(place, admission="open") for _ in range(1 if isinstance(place, Path) else 2)]
    yield without_workers(sites[0]), without_workers(sites[-1])
    for site in sites:
        site.database.close()


@pytest.fixture
def hosted(tmp_path):
    site = without_workers(Site(tmp_path, admission="open", quota_mb=1))
    yield site
    site.database.close()
