"""The API's description is valid, and lacks nothing."""

import re

import pytest
from openapi_spec_validator import validate

from tablee_server.registry import RULEBOOKS


@pytest.fixture
def description(api):
    return api.request("GET", "/openapi.json").body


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


def test_the_games_are_listed_with_their_players_and_options(api):
    games = {one["game"]: one for one in api.request("GET", "/games").body["games"]}
    assert list(games) == list(RULEBOOKS)
    assert games["wama"]["players"] == list(RULEBOOKS["wama"].players)
    assert games["bank"]["options"]["properties"]["preset"]["default"] == "free"
