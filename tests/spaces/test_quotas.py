"""The quota here is one megabyte."""

import io

import pytest

from tablee_server.engine.sizes import MB
from tablee_server.store.storage import LEEWAY
from tests.support.regulars import Household
from tests.support.tenants import Tenant, new_space, png

FULL = 409, "space_full"


def fill(site, space_id, to=MB):
    storage = site.server.space(space_id).storage
    row = str(to), space_id, "2000-01-01", bytes(int(to) - storage.measure())
    site.database.execute("INSERT INTO pictures VALUES (?, ?, ?, ?)", *row)
    storage.measure()


@pytest.fixture
def full(hosted):
    space_id, key = new_space(hosted)
    tenant = Tenant(hosted, key, "Xyzzy")
    tenant.space_id = space_id
    fill(hosted, space_id)
    return tenant


def test_a_full_space_takes_nothing_new(hosted, full):
    upload = {"file": (io.BytesIO(png("more")), "more.png")}
    record = hosted.api.open().get("/record").content
    result = {"title": "Yams", "date": "2026-01-02", "players": [{"name": "Zoé", "won": True}]}
    answers = [
        full.request("POST", "/tables", game="bank"),
        full.request("POST", "/editions", game="monovide", name="Une autre", tables={}),
        full.request("POST", "/classes", names="Ana\nBob"),
        full.request("POST", "/results", **result),
        full.finished.post("/rematch", full.key),
        hosted.api.request("POST", "/pictures", full.key, data=upload),
        hosted.api.request("POST", "/records", full.key, data=record),
    ]
    assert [answer.refusal for answer in answers] == [FULL] * len(answers)
    assert Household(hosted.api, new_space(hosted)[1]).play("Léa", "Sam")


def test_its_games_go_on_for_a_tenth_more(hosted, full):
    full.under_way.do(full.key, "pause")
    fill(hosted, full.space_id, MB * LEEWAY)
    assert full.under_way.send(full.key, "resume").refusal == FULL


def test_it_can_still_read_export_and_delete_and_then_has_room(hosted, full):
    fill(hosted, full.space_id, MB + 100)
    for path in ("/tables", f"/tables/{full.finished.id}/record", f"/editions/{full.edition}.zip"):
        assert full.request("GET", path).status == 200
    full.room.do("remove", pupil=0)
    assert full.erase("Xyzzy").status == 200
    assert full.request("DELETE", f"/tables/{full.under_way.id}").status == 200
    assert full.request("POST", "/tables", game="bank").status == 201
    for path in (f"/classes/{full.room.id}", f"/editions/{full.edition}", "/space"):
        assert full.request("DELETE", path).status == 200


def test_what_is_counted_as_it_comes_is_what_is_measured(hosted):
    space_id, key = new_space(hosted)
    home, opened = Household(hosted.api, key), 0
    fill(hosted, space_id, MB - 5000)
    while opened < 100 and home.request("POST", "/tables", game="bank").status == 201:
        opened += 1
    assert 0 < opened < 100
    assert MB - 5000 / opened < hosted.server.space(space_id).storage.measure() <= MB


def test_the_first_space_has_no_quota(hosted):
    fill(hosted, hosted.space.id, 2 * MB)
    assert hosted.api.request("POST", "/tables", json={"game": "bank"}).status == 201
