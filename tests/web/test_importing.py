"""A record goes from one server to another."""

import base64
import io
import json

import pytest
from msgspec.structs import replace
from PIL import Image, ImageFile

from tablee_events.pictures import picture_id
from tablee_events.record import write_record
from tablee_server.engine.sizes import LARGEST_RECORD_MB, MB
from tablee_server.registry import RULEBOOKS
from tablee_server.simulation.runner import play
from tablee_templates.spelling import spelt
from tests.support.api import ApiTable
from tests.support.editions import photo
from tests.support.records import (
    TABLES,
    events_of,
    honest,
    owner_of,
    record_of,
    resealed,
    without_workers,
)
from tests.support.site import Site

RECORD = record_of(honest("bank"))
LINES = RECORD.splitlines(keepends=True)


@pytest.fixture
def elsewhere(tmp_path):
    (tmp_path / "elsewhere").mkdir()
    site = without_workers(Site(tmp_path / "elsewhere"))
    yield site
    site.database.close()


def bring(site, record, language="en"):
    key = site.space.credentials.owner_key
    return site.api.request("POST", "/records", key, {"Accept-Language": language}, data=record)


def brought(site, record):
    answer = bring(site, record)
    assert answer.status in (200, 201), answer.body
    return ApiTable(site.api, answer.body["table"], site.space.credentials.owner_key)


@pytest.mark.parametrize("game", TABLES)
def test_a_downloaded_record_is_imported_to_the_same_states_and_fingerprint(site, elsewhere, game):
    sim = honest(game)
    site.space.log.append("t", sim.entries)
    original = ApiTable(site.api, "t", None)
    record = original.get("/record").content
    copy = brought(elsewhere, record)
    for at in (
        "",
        *(f"?at={v}" for v in range(1, sim.table.version, len(sim.entries) // 5)),
    ):
        assert copy.get(at).body == original.get(at).body
    assert copy.get("/record").content == record
    html = elsewhere.browser().get(f"/t/{copy.id}").text
    assert "Partie importée" in html
    assert all(f"<li>{word}</li>" in html for word in spelt(sim.table.hash))


def test_importing_twice_makes_one_game_however_the_file_was_saved(elsewhere):
    respaced = "\n".join(json.dumps(json.loads(line)) for line in LINES).encode()
    first = bring(elsewhere, respaced)
    assert (first.status, first.body["fingerprint"]) == (201, [*spelt(honest("bank").table.hash)])
    for saved in (RECORD, b"\xef\xbb\xbf" + RECORD.replace(b"\n", b"\r\n")):
        again = bring(elsewhere, saved)
        assert (again.status, again.body) == (200, first.body | {"new": False})
    assert list(elsewhere.space.catalogue.listings()) == [first.body["table"]]
    assert brought(elsewhere, RECORD).get("/record").content == RECORD


def test_a_later_record_carries_the_game_on_and_a_rival_one_is_kept_apart(site, elsewhere):
    table = site.api.open()
    table.do(table.host, "pay", **{"from": "bank"}, to="pot", amount=1)
    table.do(table.host, "end")
    ended = table.get("/record").content
    copy = brought(elsewhere, ended)
    assert copy.view()["winners"] == [0, 1, 2]
    table.do(table.host, "correct_money", **{"from": "bank"}, to="seat:2", amount=5, reason="-")
    assert brought(elsewhere, table.get("/record").content).id == copy.id
    assert (brought(elsewhere, ended).id, copy.view()["winners"]) == (copy.id, [2])
    events = [json.loads(line) for line in ended.splitlines()[1:]]
    events[-1]["data"]["winners"] = [0]
    assert brought(elsewhere, resealed(events)).id != copy.id


def test_a_game_brought_back_to_where_it_was_played_is_that_game(elsewhere):
    table = elsewhere.api.open()
    assert brought(elsewhere, table.get("/record").content).id == table.id


def without(number):
    return b"".join(LINES[: number - 1] + LINES[number:])


def with_event(**fields):
    return resealed([*events_of(honest("bank")), events_of(honest("bank"))[-1] | fields])


@pytest.mark.parametrize(
    ("record", "line", "english", "french"),
    [
        (RECORD.replace(b'"amount":1500', b'"amount":1501'), 8, "was changed", "a été modifié"),
        (b"\n\n" + without(21), 23, "missing", "il manque"),
        (b"".join([*LINES[:9], LINES[10], LINES[9], *LINES[11:]]), 10, "out of order", "déplacé"),
        (b"".join(LINES[:30]), 31, "cut short", "s’arrête avant"),
        (RECORD[:-20], len(LINES), "changed or cut", "coupé"),
        (RECORD.replace(b'"format":1', b'"format":2'), 1, "a newer Tablée", "plus récent"),
        (with_event(schema=2), len(LINES) + 1, "a newer Tablée", "plus récent"),
        (b"Nom;Score\r\n", 1, "not a Tablée record", "pas un fichier de partie"),
        (b"", 1, "not a Tablée record", "pas un fichier de partie"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_at_its_line_in_the_readers_language(
    elsewhere, record, line, english, french
):
    for language, place, words in (("en", "line", english), ("fr", "ligne", french)):
        answer = bring(elsewhere, record, language)
        message = answer.body["message"].replace("\u00a0", " ").replace(":", " ")
        assert (answer.status, f"{place} {line} " in message, words in message) == (400, True, True)
    assert elsewhere.space.catalogue.listings() == {}


def test_a_refusal_crosses_from_the_worker_and_the_size_limit_is_stated(site):
    assert "line 21 (event 20)" in bring(site, without(21)).body["message"]
    assert bring(site, bytes(LARGEST_RECORD_MB * MB)).refusal == (400, "record_header")
    answer = bring(site, bytes(LARGEST_RECORD_MB * MB + 1))
    assert (answer.status, f"{LARGEST_RECORD_MB} MB" in answer.body["message"]) == (413, True)


def test_only_the_owner_imports(site):
    table = site.api.open()
    for token in (None, table.host):
        assert site.api.request("POST", "/records", token, data=RECORD).status == 403


def test_an_imported_game_is_for_reading_even_by_the_owner(elsewhere):
    copy = brought(elsewhere, write_record(honest("bank").entries[:5]))
    finished = brought(elsewhere, record_of(honest("monovide")))
    refusals = [
        copy.send(copy.host, "start"),
        copy.post("/seats", name="Zoé"),
        copy.post("/requests", seat=0),
        finished.send(copy.host, "undo"),
        finished.post("/rematch", copy.host),
    ]
    assert [answer.refusal for answer in refusals] == [(409, "read_only")] * len(refusals)
    assert finished.view(copy.host)["actions"] == []


def test_the_devices_that_a_record_names_have_no_right_here(elsewhere):
    """The same phones were at this game, before it was deleted."""
    table = elsewhere.api.open()
    record = table.get("/record").content
    elsewhere.space.archive.delete(table.id)
    copy = brought(elsewhere, record)
    for token in (table.host, table.tokens[0]):
        assert copy.get("", token).refusal == copy.send(token, "end").refusal == (401, "bad_token")
        browser = elsewhere.browser()
        browser.set_cookie("tablee_device", token)
        assert browser.get(f"/api/v1/tables/{copy.id}").json["you"]["role"] == "visitor"
        assert copy.id not in browser.get("/").text
    assert copy.id in owner_of(elsewhere).get("/archive").text


def png(colour):
    Image.new("RGB", (8, 8), colour).save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def illustrated(picture):
    """A game whose edition has this picture on two of its squares."""
    ours = RULEBOOKS["al-masjid"].edition()
    squares = [replace(square, picture=picture_id(picture)) for square in ours.squares[:2]]
    return play("al-masjid", 2, "art", edition=replace(ours, squares=(*squares, *ours.squares[2:])))


def test_a_record_carries_each_picture_once_and_deletion_takes_it_away(site, elsewhere):
    picture = png("teal")
    site.space.pictures.add([picture, png("red")])
    site.space.log.append("t", illustrated(picture).entries)
    record = ApiTable(site.api, "t", None).get("/record").content
    assert json.loads(record.splitlines()[0])["pictures"] == {
        picture_id(picture): base64.b64encode(picture).decode()
    }
    copy = brought(elsewhere, record)
    assert elsewhere.space.pictures.get(picture_id(picture)) == picture
    assert copy.get("/record", copy.host).content == record
    assert copy.get("/record").refusal == (403, "record_owner_only")
    elsewhere.space.archive.delete(copy.id)
    assert elsewhere.space.pictures.known() == set()


@pytest.mark.parametrize(
    ("named", "carried"),
    [(png("teal"), png("red")), (b"<svg onload='x()'/>",) * 2, (png("teal")[:40],) * 2],
    ids=["swapped", "not a picture", "only its first bytes"],
)
def test_a_picture_that_is_not_what_it_claims_is_refused(elsewhere, named, carried):
    record = write_record(illustrated(named).entries, {picture_id(named): carried})
    answer = bring(elsewhere, record)
    assert (answer.status, "line 1: picture" in answer.body["message"]) == (400, True)
    assert elsewhere.space.pictures.known() == set()


def test_a_picture_cut_short_is_refused_even_after_printing(elsewhere, monkeypatch):
    monkeypatch.setattr(ImageFile, "LOAD_TRUNCATED_IMAGES", True)
    cut = photo()[:-2000]
    answer = bring(elsewhere, write_record(illustrated(cut).entries, {picture_id(cut): cut}))
    assert answer.status == 400
    assert "line 1: picture" in answer.body["message"]
