"""Whatever is done to a record, all that reads it gives an answer or a clear refusal.

`TABLEE_MANGLINGS=300` tries that many of each sort for each kind of table, instead of a few.
"""

import json
import os
import re
from random import Random

import pytest
from click.testing import CliRunner

from tablee_server.cli import main
from tests.support.records import (
    TABLES,
    events_of,
    owner_of,
    record_of,
    resealed,
    short,
    without_workers,
)

MANGLINGS = int(os.environ.get("TABLEE_MANGLINGS", "3"))
JUNK = {
    int: [-1, 0, 1, 2, 7, 999, 99_999],
    str: ["", "bank", "seat:1", "seat:x", "seat:77", "{0}", "<b>", "é" * 300, "bank.paid"],
    bool: [True, False],
    list: [[], [77], [0, 0], [[]]],
    dict: [{}, {"77": 1}],
}
TIMES = ["0001-01-01T00:00:00Z", "9999-12-31T23:59:59-12:00", "2026-01-01T19:00:00", "hier"]


def damaged(random, kind):
    """As a disk, a mail or an editor would leave it."""
    record = record_of(short(kind))
    lines, at = record.splitlines(keepends=True), random.randrange(len(record) - 1)
    line = random.randrange(len(lines) - 1)
    return random.choice(
        [
            record[:at],
            record[:at] + b"\x00" + random.randbytes(3) + record[at + 4 :],
            record[:at] + b'{"a":[' * 3000 + record[at:],
            b"".join(lines[:line] + lines[line + 1 :]),
            b"".join(lines[: line + 1] + lines[line:]),
            b"".join([*lines[:line], lines[line + 1], lines[line], *lines[line + 2 :]]),
        ]
    )


def forged(random, kind):
    """Nonsense under a chain that holds."""
    events = events_of(short(kind))
    at = random.randrange(len(events))
    match random.choice(["value"] * 6 + ["cause", "time", "drop", "repeat", "graft"]):
        case "value":
            spoil(random, random.choice([event for event in events if event["data"]]), "data")
        case "cause":
            spoil(random, random.choice([event for event in events if "cause" in event]), "cause")
        case "time":
            events[at]["time"] = random.choice(TIMES)
        case "drop":
            del events[at]
        case "repeat":
            events.insert(at, random.choice(events))
        case "graft":
            events.insert(at, random.choice(events_of(short(random.choice(TABLES)))))
    return resealed(events)


def spoil(random, holder, key):
    """Junk of the right type gets furthest, so most of it is."""
    while isinstance(inner := holder[key], dict | list) and inner and random.random() < 0.93:
        holder = inner
        key = random.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
    anything = [None, *(junk for some in JUNK.values() for junk in some)]
    holder[key] = random.choice(JUNK.get(type(inner), anything) + random.sample(anything, 1))


@pytest.fixture
def tablee(tmp_path):
    def run(command, record, *arguments):
        (path := tmp_path / "game.jsonl").write_bytes(record)
        return CliRunner().invoke(main, [command, str(path), *arguments], catch_exceptions=False)

    return run


def bring(owner, record):
    return owner.post("/api/v1/records", data=record, headers={"Accept-Language": "en"})


def line_named(text):
    return int(re.search(r"\bline (\d+)", text)[1])


@pytest.mark.parametrize("kind", TABLES)
def test_a_damaged_record_is_refused_by_all_at_the_same_line(site, tablee, kind):
    owner = owner_of(without_workers(site))
    for seed in range(MANGLINGS):
        record = damaged(Random(f"{kind} {seed}"), kind)
        verify, replay, audit = (tablee(name, record) for name in ("verify", "replay", "audit"))
        answer = bring(owner, record)
        outcomes = (verify.exit_code, replay.exit_code, audit.exit_code, answer.status_code)
        assert outcomes == (1, 1, 1, 400), seed
        refusals = (verify.output, replay.output, answer.json["message"])
        assert len(set(map(line_named, refusals))) == 1, seed
        assert audit.output.startswith("Cet enregistrement n’est pas intact."), seed
    assert site.space.catalogue.listings() == {}


@pytest.mark.parametrize("kind", TABLES)
def test_a_forged_record_is_refused_or_shown_and_breaks_nothing(site, tablee, kind):
    owner = owner_of(without_workers(site))
    for seed in range(MANGLINGS):
        random = Random(f"{kind} {seed}")
        record = forged(random, kind)
        verify, replay, audit = (tablee(name, record) for name in ("verify", "replay", "audit"))
        assert verify.exit_code <= min(replay.exit_code, audit.exit_code), seed
        answer = bring(owner, record)
        assert (answer.status_code == 400) == (replay.exit_code == 1), seed
        if answer.status_code == 400:
            assert line_named(answer.json["message"]) == line_named(replay.output), seed
            continue
        table, at = answer.json["table"], random.randrange(1, len(short(kind).entries))
        assert json.loads(tablee("replay", record, "--json", "--at", str(at)).output), seed
        for path in ("/archive", f"/api/v1/tables/{table}/audit"):
            assert owner.get(path).status_code == 200, (seed, path)
        for page in ("", f"/replay?at={at}", "/history", "/payments", "/audit", "/scores.csv"):
            shown = owner.get(f"/t/{table}{page}", follow_redirects=True)
            assert shown.status_code == 200 or page == "/payments", (seed, page)
            assert shown.status_code in (200, 404), (seed, page)


def test_a_move_that_means_nothing_is_refused_at_its_line(site):
    events = events_of(short("wama"))
    placed = next(event for event in events if event["type"] == "wama.placed")
    placed["data"]["card"] = 999
    move = max(e["version"] for e in events[: placed["version"]] if "cause" in e)
    answer = bring(owner_of(without_workers(site)), resealed(events))
    assert f"line {move + 1} (event {move}): its move means nothing" in answer.json["message"]


@pytest.mark.parametrize(
    ("forge", "verdict"),
    [
        (lambda event: event["data"].update(seat=10**6), "it names a seat that nobody took"),
        (lambda event: event.update(time=TIMES[0]), "its date is impossible"),
        (lambda event: event.update(time=TIMES[2]), "its date is impossible, or has no time zone"),
    ],
    ids=["seat", "year", "zone"],
)
def test_what_would_fold_but_break_every_list_is_not_sound(tablee, forge, verdict):
    events = events_of(short("monovide"))
    forge(moved := next(event for event in events if event["type"] == "pawn.moved"))
    assert f"event {moved['version']}: {verdict}" in tablee("verify", resealed(events)).output


def test_only_an_imported_game_is_blamed_for_a_page_that_fails(site, monkeypatch):
    owner = owner_of(without_workers(site))
    imported = bring(owner, record_of(short("bank"))).json["table"]
    monkeypatch.setattr("tablee_server.web.routes.replay.chart_of", None)
    audit = owner.get(f"/t/{imported}/replay", follow_redirects=True)
    assert (audit.request.path, "n’ont pas de sens" in audit.text) == (f"/t/{imported}/audit", True)
    assert owner.get(f"/t/{site.api.open().id}/replay").status_code == 500
