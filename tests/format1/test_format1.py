"""What format 1 wrote must open whole in every later version. The files here never change.

`seen.json` holds what that version showed of them. A later one may show more, never less. If the
audit finds a fault in a record, a rule or an option has changed: raise that rulebook's `revision`.
"""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from tablee_events.event import EVENT_TYPES
from tablee_printables.editions.layouts import LAYOUTS
from tablee_printables.editions.reading import read_path
from tablee_server.store.sqlite import FILE_NAME
from tests.support.api import ApiTable
from tests.support.records import findings, without_workers
from tests.support.site import Site

HERE = Path(__file__).parent
SEEN = json.loads((HERE / "seen.json").read_text("utf-8"))


def as_then(now, then):
    """`now`, less the fields that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_then(now[name], then[name]) for name in then if name in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_then, now, then))
    return now


def plain(value):
    return json.loads(msgspec.json.encode(value))


@pytest.fixture
def kept(tmp_path):
    shutil.copy(HERE / FILE_NAME, tmp_path)
    site = without_workers(Site(tmp_path))
    yield site
    site.house.database.close()


def test_the_database_answers_as_it_did(kept):
    for path, then in SEEN["answers"].items():
        assert as_then(kept.api.request("GET", path, SEEN["key"]).body, then) == then, path


def test_a_game_left_under_way_goes_on_with_the_same_tokens_code_and_receipts(kept):
    then = SEEN["under_way"]
    table = ApiTable(kept.api, then["table"], None)
    assert kept.browser().get(f"/join?code={then['code']}").location == f"/t/{table.id}"
    assert table.post("/commands", then["token"], **then["command"]).body == then["answer"]
    assert table.balances["pot"] == then["command"]["amount"]
    table.do(then["token"], "undo")
    assert table.balances["pot"] == 0


@pytest.mark.parametrize("name", SEEN["records"])
def test_a_record_is_the_stored_game_and_no_later_rule_accuses_its_players(kept, name):
    record, table_id = (HERE / "records" / name).read_bytes(), SEEN["records"][name]
    imported = kept.api.request("POST", "/records", SEEN["key"], data=record)
    assert (imported.status, imported.body["table"]) == (200, table_id)
    assert {finding["kind"] for finding in findings(record)} <= {"undo", "unrefereed"}
    assert kept.browser().get(f"/t/{table_id}/replay").status_code == 200


@pytest.mark.parametrize("game", SEEN["editions"])
def test_an_exported_edition_reads_as_the_stored_one(kept, game):
    reading, editions = (
        read_path(LAYOUTS[game], HERE / "editions" / f"{game}.zip"),
        kept.house.editions,
    )
    saved = editions.find(SEEN["editions"][game])
    assert (reading.problems, reading.edition) == ([], editions.content(saved))
    assert reading.pictures == editions.pictures_of(saved)


def test_every_type_of_event_keeps_its_name_and_its_fields():
    for line in (HERE / "events.jsonl").read_text("utf-8").splitlines():
        then = json.loads(line)
        event = msgspec.convert(then["data"], EVENT_TYPES[then["type"]])
        assert as_then(plain(event), then["data"]) == then["data"]
