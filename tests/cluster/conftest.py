import pytest

from tests.support.services import Redis


@pytest.fixture
def database(postgres):
    return postgres.new_database()


@pytest.fixture
def redis():
    with Redis() as redis:
        yield redis
