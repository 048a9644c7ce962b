"""What format 2 wrote must open whole in every later version. The files here never change.

`seen.json` holds what that version showed of them to each space's owner. A later one may show
more, never less. These tests use the API and the command line, which outlast Python's names.
"""

import io
import json
import shutil
from pathlib import Path

import msgspec
import pytest

from tablee_events.event import EVENT_TYPES
from tests.format1.test_format1 import as_then, plain
from tests.support.api import ApiTable
from tests.support.cli import tablee
from tests.support.records import findings, without_workers
from tests.support.site import Site

HERE = Path(__file__).parent
SEEN = json.loads((HERE / "seen.json").read_text("utf-8"))
KEYS = SEEN["keys"]


@pytest.fixture
def kept(tmp_path):
    shutil.copy(HERE / "tablee.sqlite", tmp_path)
    site = without_workers(Site(tmp_path, admission="open"))
    yield site
    site.database.close()


def require_as_then(site):
    for space, answers in SEEN["answers"].items():
        for path, then in answers.items():
            assert as_then(site.api.request("GET", path, KEYS[space]).body, then) == then, path
    for code in SEEN["pictures"]:
        assert site.browser().get(f"/pictures/{code}").status_code == 200


def test_each_space_answers_as_it_did(kept):
    require_as_then(kept)


def test_as_a_backup_it_is_restored_into_postgres(postgres, tmp_path):
    backup, url = shutil.copy(HERE / "tablee.sqlite", tmp_path), postgres.new_database()
    assert tablee("restore", backup, "--database", url).exit_code == 0
    require_as_then(site := Site(url))
    site.database.close()


def test_a_game_left_under_way_goes_on_with_the_same_token_and_receipts(kept):
    then = SEEN["under_way"]
    table = ApiTable(kept.api, then["table"], None)
    assert table.post("/commands", then["token"], **then["command"]).body == then["answer"]
    table.do(then["token"], "undo")
    assert table.balances["pot"] == 0


def test_a_browser_that_was_signed_in_resumes_its_paused_class(kept):
    then, teacher = SEEN["class"], kept.browser()
    teacher.set_cookie("tablee_device", SEEN["cookie"])
    resumed = teacher.post(f"/api/v1/classes/{then['class']}/commands", json={"type": "resume"})
    assert resumed.status_code == 200
    assert ApiTable(kept.api, then["table"], None).view(then["token"])["status"] == "playing"


def test_a_link_to_an_edition_still_gives_its_copy(kept):
    wanted = {"token": SEEN["edition_link"]}
    copy = kept.api.request("POST", "/edition-copies", KEYS["family"], json=wanted)
    assert (copy.status, copy.body["game"]) == (201, "familles")


def test_a_downloaded_space_comes_in_whole(site):
    key, then = site.space.credentials.owner_key, SEEN["answers"]["school"]
    content = (HERE / "school.tablee").read_bytes()
    brought = without_workers(site).api.request("POST", "/space/archive", key, data=content).body
    assert brought["left_out"] == []
    for kind in ("tables", "editions", "classes"):
        assert brought[kind] == len(then[f"/{kind}"][kind]) > 0


@pytest.mark.parametrize("name", SEEN["records"])
def test_a_record_is_the_stored_game_and_no_later_rule_accuses_its_players(kept, name):
    record, table_id = (HERE / "records" / name).read_bytes(), SEEN["records"][name]
    imported = kept.api.request("POST", "/records", KEYS["family"], data=record)
    assert (imported.status, imported.body["table"]) == (200, table_id)
    assert {found["kind"] for found in findings(record)} <= {"undo", "correction", "unrefereed"}
    assert kept.browser().get(f"/t/{table_id}/replay").status_code == 200


@pytest.mark.parametrize("game", SEEN["editions"])
def test_an_exported_edition_reads_as_the_stored_one(kept, game):
    upload = {"file": (io.BytesIO((HERE / "editions" / f"{game}.zip").read_bytes()), "ours.zip")}
    read = kept.api.request("POST", f"/drafts/{game}/read", KEYS["school"], data=upload).body
    stored = kept.api.request("GET", f"/editions/{SEEN['editions'][game]}", KEYS["school"]).body
    assert (read["problems"], read["tables"]) == ([], stored["tables"])


def test_every_type_of_event_that_it_added_keeps_its_name_and_its_fields():
    for line in (HERE / "events.jsonl").read_text("utf-8").splitlines():
        then = json.loads(line)
        event = msgspec.convert(then["data"], EVENT_TYPES[then["type"]])
        assert as_then(plain(event), then["data"]) == then["data"]
