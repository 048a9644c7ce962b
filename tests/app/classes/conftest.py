from functools import partial

import pytest

from tests.support.classes import ApiClass


@pytest.fixture
def make(site):
    return partial(ApiClass, site.api, site.space.credentials.owner_key)
