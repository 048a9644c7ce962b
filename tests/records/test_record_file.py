import hashlib
import json
import re

import pytest
import rfc8785
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tablee_events.chain import seal
from tablee_events.event import EVENT_TYPES
from tablee_events.money import Paid
from tablee_events.record import read_record, write_record
from tablee_events.table import Corrected, Undone
from tablee_server.cli import main
from tablee_server.games.bank.rules.presets import PRESETS
from tablee_server.simulation.runner import play
from tests.support.records import honest, record_of
from tests.support.rules import HOST, Bench

GAME = play("bank", 3, "record")
RECORD = write_record(GAME.entries)


@pytest.fixture
def tablee(tmp_path):
    def run(command, content, *arguments):
        (path := tmp_path / "game.jsonl").write_bytes(content)
        return CliRunner().invoke(main, [command, str(path), *arguments], catch_exceptions=False)

    return run


def edited(change):
    lines = RECORD.splitlines(keepends=True)
    change(lines)
    return b"".join(lines)


def with_keys_reversed(line):
    return json.dumps(json.loads(line, object_pairs_hook=lambda pairs: dict(reversed(pairs))))


def test_a_stranger_can_check_the_chain_from_the_documented_recipe():
    header, *events = map(json.loads, RECORD.splitlines())
    previous = ""
    for event in events:
        claimed = event.pop("hash")
        previous = hashlib.sha256(previous.encode() + rfc8785.dumps(event)).hexdigest()
        assert previous == claimed
    assert header == {"format": 1, "events": len(events), "hash": previous}


@settings(derandomize=True, database=None, deadline=None, max_examples=50)
@given(st.text())
def test_any_text_is_stored_in_the_canonical_form(text):
    (entry,) = seal([Corrected(text)], GAME.entries[0].cause, GAME.now, after=0, previous="")
    assert entry.line == rfc8785.dumps(json.loads(entry.line))
    assert entry.event.reason == text


@pytest.mark.parametrize(
    "saved",
    [
        RECORD,
        b"\xef\xbb\xbf" + RECORD.replace(b"\n", b"\r\n"),
        RECORD.decode().encode("utf-16"),
        RECORD.decode().encode("cp1252"),
        RECORD.rstrip(),
        RECORD + b"\n\n",
        "\n".join(json.dumps(json.loads(line)) for line in RECORD.splitlines()).encode(),
        "\n".join(map(with_keys_reversed, RECORD.splitlines())).encode(),
    ],
    ids=["as is", "Notepad", "PowerShell", "ANSI", "no last end", "blanks", "respaced", "keys"],
)
def test_the_same_record_saved_another_way_is_sound(tablee, saved):
    result = tablee("verify", saved)
    assert (result.exit_code, GAME.table.hash in result.output) == (0, True)
    assert list(read_record(saved)) == GAME.entries


@pytest.mark.parametrize(
    ("content", "verdict"),
    [
        (RECORD.replace(b'"amount":1500', b'"amount":1501', 1), "event 7: its content"),
        (RECORD.replace(b'"amount":1500', b'"amount":1500.0', 1), "event 7: cannot be read"),
        (edited(lambda lines: lines.pop(20)), "event 20: missing"),
        (edited(lambda lines: lines.insert(20, lines.pop(21))), "event 20: missing or out of"),
        (edited(lambda lines: lines.pop()), f"event {len(GAME.entries)}: missing"),
        (RECORD[:-30], f"event {len(GAME.entries)}: cannot be read"),
        (RECORD.replace(b"bank.started", b"os.system"), "event 6: cannot be read"),
        (RECORD.replace(GAME.table.hash.encode(), b"0" * 64, 1), "not the last hash"),
        (RECORD.replace(b'"format":1', b'"format":2'), "header: format 2"),
        (RECORD.decode().encode("mac_roman"), "event 3: its content"),
        (b"", "not a Tablée record"),
        (b"\x89PNG\r\n", "not a Tablée record"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_record_fails_at_its_first_bad_event(tablee, content, verdict):
    for command in ("verify", "replay"):
        result = tablee(command, content)
        assert (result.exit_code, verdict in result.output) == (1, True), result.output


@pytest.mark.parametrize(
    ("forged", "verdict"),
    [
        (Paid("seat:0", "seat:1", 10**6, ""), "leaves seat:0 below zero"),
        (Paid("seat:0", "seat:1", -5, ""), "a payment of -5"),
        (Paid("seat:9", "seat:1", 5, ""), "cannot be applied"),
        (Undone(0), "cannot be applied"),
    ],
)
def test_bad_books_fail_even_under_a_rebuilt_chain(tablee, forged, verdict):
    last = GAME.entries[-1]
    entries = [
        *GAME.entries,
        *seal([forged], last.cause, last.time, after=last.version, previous=last.hash),
    ]
    output = tablee("verify", write_record(entries)).output
    assert f"event {len(entries)}: " in output
    assert verdict in output


def test_replay_tells_the_game_and_stops_at_a_command_boundary(tablee):
    assert (
        "Léa, Sam et Inès reçoivent chacun 1\u00a0500 de la banque"
        in tablee("replay", RECORD).output
    )
    assert "The game begins." in tablee("replay", RECORD, "--language", "en").output
    view = json.loads(tablee("replay", RECORD, "--json", "--at", "7").output)
    assert (view["version"], view["status"]) == (5, "lobby")
    assert "ends at version" in tablee("replay", RECORD, "--at", "9999").output


def test_replay_tells_the_whole_move_that_an_audit_names_and_what_an_undo_took_back(tablee):
    bench = Bench("bank", 3)
    bench.do(HOST, "start")
    paid = bench.table.version + 1
    bench.do(0, "pay", from_="seat:0", to="everyone", amount=10)
    bench.do(0, "undo")

    def told(*arguments):
        output = tablee("replay", write_record(bench.entries), "--language=en", *arguments).output
        return [" ".join(re.sub(r"\d\d:\d\d", "", line).split()) for line in output.splitlines()]

    sentence = "Sam and Inès each receive 10 from Léa."
    assert {f"{paid} {sentence} [undone]", "Léa: 1,480"} <= set(told(f"--at={paid}"))
    assert {f"{paid + 2} Undone: {sentence}", "Léa: 1,500"} <= set(told())


def test_replay_ends_a_card_game_on_its_scores(tablee):
    sim = honest("familles scores")
    *_, title, lea, _, _ = tablee("replay", record_of(sim), "--language=en").output.splitlines()
    assert (title, lea) == ("Families laid", f"Léa: {sim.state.scores[0]}")


def test_a_changed_default_and_a_moved_class_leave_a_stored_game_as_it_was(tablee, monkeypatch):
    before = tablee("replay", RECORD, "--json").output
    monkeypatch.setitem(PRESETS, "free", replace(PRESETS["free"], starting_cash=1, salary=1))
    monkeypatch.setattr(Paid, "__module__", "somewhere.else")
    assert tablee("replay", RECORD, "--json").output == before
    assert not any(kind.__module__.encode() in RECORD for kind in EVENT_TYPES.values())
