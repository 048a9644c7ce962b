"""The API's description is valid, and lacks nothing."""

import json
import re
import subprocess
import sys

import pytest
from openapi_spec_validator import validate

from tablee_server.registry import RULEBOOKS
from tablee_server.views.table import VISITOR, as_json, common_json, live_view
from tests.support.description import served_description, validator_of
from tests.support.example import DOCS
from tests.support.records import TABLES, simulated


@pytest.fixture(scope="module")
def description():
    return served_description()


def shape(path):
    return re.sub(r"<[^>]*>|\{[^}]*\}", "*", path)


def undescribed(app, description):
    described = {
        (method.upper(), shape(f"/api/v1{path}"))
        for path, methods in description["paths"].items()
        for method, operation in methods.items()
        if operation.get("summary")
    }
    return {
        (method, shape(rule.rule))
        for rule in app.url_map.iter_rules()
        if rule.rule.startswith("/api/")
        for method in rule.methods - {"HEAD", "OPTIONS"}
    } - described


@pytest.mark.slow
def test_it_is_valid_openapi(description):
    assert description["openapi"].startswith("3.1.")
    validate(description)


def test_every_route_of_the_api_is_an_operation_with_a_summary(site, description):
    assert undescribed(site.app, description) == set()


def test_a_route_that_declares_nothing_is_noticed(site):
    site.app.add_url_rule("/api/v1/extra/<name>", "extra", lambda name: {})
    description = site.api.request("GET", "/openapi.json").body
    assert undescribed(site.app, description) == {("GET", "/api/v1/extra/*")}


@pytest.mark.parametrize("game", RULEBOOKS)
def test_each_game_s_view_has_fields_of_its_own(description, game):
    assert description["components"]["schemas"][f"{game}.View"]["then"]["required"]


def test_the_games_are_listed_with_their_players_and_options(api):
    games = {one["game"]: one for one in api.request("GET", "/games").body["games"]}
    assert list(games) == list(RULEBOOKS)
    assert games["wama"]["players"] == list(RULEBOOKS["wama"].players)
    assert games["bank"]["options"]["properties"]["preset"]["default"] == "free"


@pytest.mark.slow
@pytest.mark.parametrize("kind", TABLES)
def test_the_views_and_the_commands_of_a_whole_game_fit_their_schemas(description, kind):
    tables = []
    sim = simulated(kind, lambda sim: tables.append(sim.table))
    commands = validator_of(description, f"{sim.table.game}.Command")
    for entry in sim.entries:
        if entry.cause:
            commands.validate(json.loads(entry.line)["cause"]["command"])
    views = validator_of(description, f"{sim.table.game}.View")
    for table in (*tables[:8], *tables[8 :: len(tables) // 40 + 1], tables[-1]):
        for actor in (VISITOR, *map(table.roster.actor, ("host", "phone-0"))):
            views.validate(json.loads(as_json(live_view(table, actor), common_json(table, "fr"))))


@pytest.mark.parametrize("game", RULEBOOKS)
def test_a_table_that_has_no_players_yet_fits_its_schema(api, description, game):
    table = api.open(game, names=(), start=False)
    validator_of(description, "AnyView").validate(table.view(table.host))


@pytest.mark.parametrize(
    ("command", "fits"),
    [
        ({"id": "a", "type": "pay", "from": "seat:0", "to": "pot", "amount": 50}, True),
        ({"id": "a", "type": "pay", "from": "seat:0", "to": "pot", "amount": "1,5 M"}, True),
        ({"id": "a", "type": "score", "row": 1, "value": "3+6-2"}, True),
        ({"id": "a", "type": "end", "abandon": True}, True),
        ({"type": "end"}, False),
        ({"id": "a", "type": "pay", "from": "seat:0", "to": "pot", "amount": 0}, False),
        ({"id": "a", "type": "pay", "from": "seat:0", "amount": 50}, False),
        ({"id": "a", "type": "end", "soon": True}, False),
        ({"id": "a", "type": "dance"}, False),
    ],
)
def test_the_schema_of_commands_tells_good_from_bad(description, command, fits):
    assert validator_of(description, "AnyCommand").is_valid(command) == fits


def test_a_view_that_lacks_a_field_of_its_game_does_not_fit(api, description):
    view, views = api.open().view(), validator_of(description, "AnyView")
    assert views.is_valid(view)
    del view["balances"]
    assert not views.is_valid(view)


def test_the_manual_s_client_plays_a_game_to_its_end(server):
    program = re.search("```python\n(.*?)```", (DOCS / "api.md").read_text("utf-8"), re.DOTALL)[1]
    assert len(program.splitlines()) <= 30
    command = [sys.executable, "-X", "utf8", "-c", program, server.url]
    ran = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)
    assert ran.stderr == ""
    assert " rolls " in ran.stdout
    assert re.fullmatch("Winners: (Léa|Sam|Léa Sam)", ran.stdout.splitlines()[-1])
