"""Schemathesis sends each operation what its description allows, and what it does not.

No request may fault the server, and no answer may fall outside its schema.
"""

import os
from copy import deepcopy

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode, checks

from tablee_server.errors import TooFast
from tablee_server.registry import RULEBOOKS
from tests.support.classes import ApiClass
from tests.support.description import served_description
from tests.support.owner import Owner
from tests.support.records import AtOnce
from tests.support.regulars import Household
from tests.support.site import Site

pytestmark = pytest.mark.slow

REQUESTS = int(os.environ.get("TABLEE_REQUESTS", "10"))
CHECKS = [
    checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


class BusyPress(AtOnce):
    """To draw a game takes seconds. An order is still read and planned before it comes here."""

    def run(self, *_):
        raise TooFast("print_busy")


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path, admission="open")
    site.space.jobs["print"] = BusyPress()
    yield site
    site.database.close()


def real_arguments(site):
    """By a path's argument, things that exist. Made-up names would meet nothing but 404."""
    owner = Owner(site)
    home = Household(site.api, owner.key)
    finished, lobby = home.play("Léa", "Sam"), home.lobby("Léa", game="monovide")
    return {
        "code": [site.api.open().code],
        "space": [site.api.request("POST", "/spaces", json={"name": "5e B"}).body["space"]],
        "table": [lobby.id, finished.id, site.api.open("wama").id],
        "class": [ApiClass(site.api, owner.key).id],
        "edition": [owner.save(), "wama"],
        "player": [home.id("Léa")],
        "result": [home.paper("Yams", Léa=200, Sam=180)],
    }


def fuzz(site, operation, real, requests):
    """The statuses that it was answered with."""
    statuses, owner = set(), {"Authorization": f"Bearer {site.space.credentials.owner_key}"}

    @seed(26)
    @settings(
        max_examples=requests,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.one_of(*map(operation.as_strategy, GenerationMode)), st.randoms())
    def send(case, random):
        for name in real.keys() & case.path_parameters.keys():
            if random.random() < 0.9:
                case.path_parameters[name] = random.choice(real[name])
        statuses.add(case.call_and_validate(app=site.app, headers=owner, checks=CHECKS).status_code)

    send()
    return statuses


def load(description):
    schema = schemathesis.openapi.from_dict(description)
    schema.config.update(base_url="http://localhost/api/v1")
    return schema


def test_every_operation(site):
    operations = [found.ok() for found in load(served_description()).get_all_operations()]
    real, accepted = real_arguments(site), []
    # What is deleted is of no use to the others, and `DELETE /space` takes everything.
    operations.sort(key=lambda one: (one.method == "delete", one.path == "/space"))
    for operation in operations:
        accepted.append(min(fuzz(site, operation, real, REQUESTS)) < 400)
    assert sum(accepted) > len(operations) / 3


@pytest.mark.parametrize("game", RULEBOOKS)
def test_each_game_s_commands_and_the_view_that_they_leave(site, game):
    description = deepcopy(served_description())
    schemas = description["components"]["schemas"]
    schemas["AnyCommand"], schemas["AnyView"] = schemas[f"{game}.Command"], schemas[f"{game}.View"]
    schema, table = load(description), site.api.open(game).id
    commands = schema["/tables/{table}/commands"]["POST"]
    assert fuzz(site, commands, {"table": [table]}, 4 * REQUESTS) & {200, 409}
    view = schema["/tables/{table}"]["GET"].Case(path_parameters={"table": table})
    assert view.call_and_validate(app=site.app, checks=CHECKS).status_code == 200
