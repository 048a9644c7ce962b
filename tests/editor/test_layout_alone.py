"""A game may have editions, and neither a box to print nor players to simulate."""

import re
from unittest.mock import patch

import pytest

from tablee_printables.editions.writing import grids_of
from tablee_server.registry import BOXES, LAYOUTS
from tablee_server.simulation.runner import SIMULATORS
from tests.support.cli import tablee
from tests.support.records import AtOnce


@pytest.fixture(autouse=True)
def _rummy_with_its_layout_alone():
    with patch.dict(BOXES._parts), patch.dict(SIMULATORS._parts):
        del BOXES._parts["rummy"], SIMULATORS._parts["rummy"]
        yield


def test_its_edition_is_checked_with_no_trial(tmp_path):
    assert tablee("edition", "export", "rummy", tmp_path).exit_code == 0
    checked = tablee("edition", "check", "rummy", tmp_path)
    assert checked.exit_code == 0
    assert "steps.csv" in checked.output
    assert "simulated" not in checked.output


def test_its_editor_checks_and_saves_and_offers_no_print_or_trial(site):
    site.space.jobs["work"] = AtOnce()
    key = site.space.credentials.owner_key
    sent = {"tables": grids_of(LAYOUTS["rummy"], LAYOUTS["rummy"].ours())}
    checked = site.api.request(
        "POST", "/drafts/rummy/check", key, json=sent | {"card": ["steps", 0]}
    )
    assert (checked.status, checked.body["problems"], "card" in checked.body) == (200, [], False)
    saved = site.api.request(
        "POST", "/editions", key, json=sent | {"game": "rummy", "name": "Mine"}
    )
    assert saved.status == 201

    def page(path):
        return site.api.call("GET", path, headers={"Authorization": f"Bearer {key}"})[1].decode()

    assert "Mine" in page("/editions")
    assert "/print/rummy" not in page("/editions")
    assert re.search(r'if-sound" hidden>', page("/editions/rummy/copy"))
