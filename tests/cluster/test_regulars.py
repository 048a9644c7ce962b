"""The regulars on PostgreSQL, with two servers."""

import pytest

from tablee_projections.regulars.results import player_id
from tablee_server.store.decisions import DecisionStore
from tests.support.databases import is_on_disk
from tests.support.regulars import Household
from tests.support.site import Site


@pytest.fixture
def homes(database):
    sites = Site(database), Site(database)
    yield [Household(site.api, site.space.credentials.owner_key) for site in sites]
    for site in sites:
        site.database.close()


def test_each_server_counts_what_the_other_stored(homes, database):
    one, other = homes
    one.play("Alex", "Sam")
    other.play("Alexandre", "Sam", "Zoé")
    one.merge("Alex", into="Alexandre")
    other.paper("Yams", Sam=200, Alex=150)
    assert one.wins() == other.wins() == {"Alexandre": (2, 3), "Sam": (1, 3), "Zoé": (0, 1)}
    one.erase("Alexandre")
    assert one.wins() == other.wins() == {"Sam": (1, 3), "Zoé": (0, 1)}
    assert other.request("GET", "/tables").body["total"] == 0
    assert not is_on_disk(database, "Alex")


def test_a_decision_that_loses_a_race_is_made_again(homes, database):
    site, rivals = Site(database), iter(["Léa"])

    def overtaken(decisions):
        for name in rivals:
            homes[0].paper("Yams", **{name: 1})
        return decisions.merging(player_id("Léa"), player_id("Sam"))

    homes[1].paper("Yams", Sam=2)
    DecisionStore(site.database, site.space.storage).change(overtaken)
    site.database.close()
    assert homes[1].wins() == {"Sam": (2, 2)}
