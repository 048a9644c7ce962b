"""The route that takes a photo: who may use it, its limits, and what it answers."""

import subprocess
import sys
from functools import cache

import pytest

from tablee_server.games.wama.photo.reading import MOST_MEGABYTES
from tablee_server.jobs.queue import JobQueue
from tests.support.api import Api
from tests.support.camera import Shot, cut_out, photograph, saved
from tests.support.tabletop import Laid, lay, shaped

(A,), (V, W, X) = shaped(double=1, closing=3)
TREE = {1: 91, 2: A, 3: V, 4: W, 5: X}
ENGLISH = {"Accept-Language": "en"}


@cache
def photo(hidden=None):
    laid = [one._replace(hidden=one.card == hidden) for one in (*lay(TREE), Laid(97, 110 + 10j))]
    return saved(photograph(cut_out(), laid, Shot((1600, 1200), noise=3)), quality=90)


def send(table, token, content, query="", headers=ENGLISH):
    path = f"/tables/{table.id}/photo{query}"
    return table.api.request("POST", path, token, headers, data=content)


@pytest.fixture
def table(api):
    return api.open("wama", log="scores")


def test_a_photo_gives_its_tree_and_leaves_nothing_behind(table, site, tmp_path, monkeypatch):
    def files():
        return {path: path.stat().st_size for path in tmp_path.rglob("*")}

    monkeypatch.setenv("TMPDIR", str(tmp_path))
    before, version = files(), table.view()["version"]
    assert len(photo()) > site.app.config["MAX_CONTENT_LENGTH"]
    assert send(table, table.tokens[1], photo()).body == {
        "places": [{"place": n, "card": card, "doubtful": False} for n, card in TREE.items()],
        "secret": 97,
        "notes": [],
    }
    assert (files(), table.view()["version"]) == (before, version)


def test_a_card_that_another_player_has_is_marked_and_its_owner_named(table):
    table.do(table.host, "enter_tree", seat=0, cards=[92, V], secret=97)
    answer = send(table, table.host, photo(hidden=X), "?seat=1").body
    marked = {one["place"]: one["card"] for one in answer["places"] if one["doubtful"]}
    assert (marked, answer["secret"]) == ({3: V, 5: None}, None)
    assert answer["notes"] == [
        {"code": "claimed", "message": f"Cards {V} and 97 already count for Léa."},
        {"code": "unread", "message": "1 card could not be read: type its number."},
    ]


def test_a_photo_does_not_tell_who_has_a_secret_objective(api):
    table = api.open("wama", start=False)
    table.do(table.host, "start", deal="real")
    table.do(table.tokens[0], "tell_secret", card=97)
    answer = send(table, table.tokens[1], photo()).body
    assert (answer["secret"], answer["notes"]) == (97, [])


def test_only_someone_who_plays_for_a_seat_of_a_started_wama_may_send_one(api, table):
    assert send(table, None, b"x").refusal == (401, "bad_token")
    assert send(table, api.open("wama").host, b"x").refusal == (401, "bad_token")
    assert send(table, table.tokens[0], b"x", "?seat=1").refusal == (403, "photo_not_yours")
    assert send(table, table.host, b"x", "?seat=9").refusal == (403, "photo_not_yours")
    assert send(table, table.host, b"x").refusal == (400, "photo_whose")
    for other in (api.open("bank"), api.open("wama", start=False)):
        assert send(other, other.tokens[0], b"x").refusal == (409, "photo_no_tree")


def test_the_limit_on_bodies_is_lifted_here_alone_and_not_without_end(server):
    table, megabyte = Api(server.call).open("wama"), bytes(1_000_000)
    token = table.tokens[0]
    assert send(table, token, megabyte).refusal == (400, "photo_not_picture")
    elsewhere = table.api.request("POST", f"/tables/{table.id}/commands", token, data=megabyte)
    assert elsewhere.refusal == (413, "too_large")
    too_much = [megabyte] * (MOST_MEGABYTES + 1)
    for body in (b"".join(too_much), iter(too_much)):
        answer = send(table, token, body)
        assert answer.refusal == (413, "photo_too_large")
        assert "30 MB" in answer.body["message"]


def test_a_reading_that_takes_too_long_is_stopped(table, site):
    site.space.jobs["photo"] = JobQueue("photo", seconds=0.01)
    assert send(table, table.tokens[0], photo()).refusal == (503, "photo_too_slow")


def test_the_serving_process_does_not_load_the_reader():
    script = "import sys, tablee_server.games.wama.routes; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "tablee_server.games.wama.routes" in loaded
    assert {"tablee_server.games.wama.photo.opening", "zxingcpp"}.isdisjoint(loaded)
