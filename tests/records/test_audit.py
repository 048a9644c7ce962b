"""Planted faults are found at their event, and honest games are left alone."""

import json

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from tablee_events.record import read_record
from tablee_server.cli import main
from tablee_server.records.audit.checks import examine
from tablee_server.records.audit.report import report
from tablee_server.registry import RULEBOOKS
from tablee_server.simulation.runner import play
from tablee_templates.spelling import spelt
from tests.support.pdf import Printed, squeezed
from tests.support.records import TABLES, events_of, findings, honest, record_of, resealed
from tests.support.rules import HOST, Bench

WITH_MONEY = [game for game, rulebook in RULEBOOKS.items() if rulebook.has_bank]


def first_finding(record):
    finding = findings(record)[0]
    return finding["kind"], finding["versions"]


def midway(events, wanted):
    found = [event for event in events if wanted(event)]
    return found[len(found) // 2]


def is_payment(event):
    return event["type"] == "bank.paid" and event["data"]["amount"] > 1


def is_players_move(event):
    return event.get("cause", {}).get("actor", {}).get("role") == "player"


@pytest.fixture
def tablee_audit(tmp_path):
    def run(record, *arguments):
        (path := tmp_path / "game.jsonl").write_bytes(record)
        arguments = ["audit", str(path), *map(str, arguments)]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return run


@pytest.mark.parametrize("game", TABLES)
def test_an_honest_game_has_no_finding(tablee_audit, game):
    result = tablee_audit(record_of(honest(game)), "--json")
    assert (result.exit_code, json.loads(result.stdout)) == (0, {"findings": []})


def test_a_game_is_refereed_with_the_edition_that_it_pinned():
    ours = RULEBOOKS["al-masjid"].edition()
    dearer = replace(ours, deeds=tuple(replace(d, price=d.price + 10) for d in ours.deeds))
    assert findings(record_of(play("al-masjid", 2, "dear", edition=dearer))) == []


def test_a_game_is_refereed_at_the_time_that_it_was_played():
    sim = play("monovide", 2, "timed", options={"minutes": 3, "rounds": None})
    assert sim.table.play.ending.how == "limit"
    assert findings(record_of(sim)) == []


@pytest.mark.parametrize("game", WITH_MONEY)
def test_a_changed_amount_is_found_at_its_event_with_or_without_a_rebuilt_chain(game):
    events = events_of(honest(game))
    paid = midway(events, is_payment)
    paid["data"]["amount"] -= 1
    lines = record_of(honest(game)).splitlines()
    lines[paid["version"]] = json.dumps(paid).encode()
    assert [(f["kind"], f["versions"]) for f in findings(b"\n".join(lines))] == [
        ("chain", [paid["version"]])
    ]
    assert first_finding(resealed(events)) == ("rules", [paid["version"]])
    assert "By the rules: " in findings(resealed(events))[0]["text"]


@pytest.mark.parametrize("game", TABLES)
def test_a_dropped_event_is_found_where_it_was(game):
    events = events_of(honest(game))
    dropped = midway(events, lambda event: "cause" not in event)["version"]
    lines = record_of(honest(game)).splitlines()
    del lines[dropped], events[dropped - 1]
    assert first_finding(b"\n".join(lines)) == ("chain", [dropped])
    # Once the gap is closed, a move that lost its last event can only be named by the one before.
    lost_its_last = dropped > len(events) or "cause" in events[dropped - 1]
    assert first_finding(resealed(events)) == ("rules", [dropped - lost_its_last])


@pytest.mark.parametrize("game", TABLES)
def test_an_illegal_move_under_a_rebuilt_chain_is_found_at_its_event(game):
    """A phone that has no place at the table makes a player's move."""
    events = events_of(honest(game))
    move = midway(events, is_players_move)
    move["cause"]["actor"] = {"role": "visitor", "device": "stranger", "seat": None}
    (finding,) = findings(resealed(events))
    assert (finding["kind"], finding["versions"]) == ("rules", [move["version"]])
    assert "would have refused this move. Take a seat" in finding["text"]


@pytest.mark.parametrize("game", ["al-masjid", "monovide", "familles", "rummy", "wama"])
def test_a_move_out_of_turn_under_a_rebuilt_chain_is_found_and_its_author_named(game):
    events = events_of(honest(game))
    in_turn = ("roll", "ask", "discard", "place")
    move = midway(events, lambda e: is_players_move(e) and e["cause"]["command"]["type"] in in_turn)
    other = (move["cause"]["actor"]["seat"] + 1) % 3
    move["cause"] |= {"actor": {"role": "player", "device": f"phone-{other}", "seat": other}}
    (finding,) = findings(resealed(events))
    assert (finding["versions"], finding["seats"]) == ([move["version"]], [other])
    assert "would have refused this move" in finding["text"]


def test_a_player_who_helps_himself_from_the_bank_is_named_whatever_role_he_claims():
    bench = Bench("bank", 3)
    bench.do(HOST, "start")
    bench.do(HOST, "pay", from_="bank", to="seat:1", amount=500)
    events = events_of(bench)
    for role, words in (("player", "would have refused"), ("host", "did not have that seat")):
        events[-1]["cause"]["actor"] = {"role": role, "device": "phone-1", "seat": 1}
        (finding,) = findings(resealed(events))
        assert (finding["seats"], finding["versions"]) == ([1], [len(events)])
        assert words in finding["text"]


@pytest.mark.parametrize("drawn", [[], [0], [0, 6], [0, 0, 0]], ids=str)
def test_draws_that_the_move_could_not_have_made_are_found(drawn):
    bench = Bench("al-masjid", 2)
    bench.do(HOST, "start")
    bench.random.randrange = lambda *bounds: 0
    bench.do(0, "roll")
    events = events_of(bench)
    roll = next(event for event in reversed(events) if "cause" in event)
    roll["cause"]["chance"] = drawn
    (finding,) = findings(resealed(events))
    assert (finding["versions"], "draws" in finding["text"]) == ([roll["version"]], True)


def test_an_overdraft_under_a_rebuilt_chain_is_a_fault_of_the_books():
    events = events_of(honest("bank"))
    paid = midway(events, lambda event: is_payment(event) and "seat" in event["data"]["from"])
    paid["data"]["amount"] = 10**6
    assert first_finding(resealed(events)) == ("books", [paid["version"]])
    told = report(examine(read_record(resealed(events))), "en")
    assert [check.tone for check in told.checks] == ["good", "bad", "doubt"]
    assert told.fingerprints == ()


def test_moves_of_another_revision_are_not_refereed_and_the_verdict_says_so(tablee_audit):
    events = events_of(honest("bank"))
    older = [event for event in events[:40] if "cause" in event]
    for event in older:
        event["cause"]["rules"] = 0
    midway(events[:40], is_payment)["data"]["amount"] -= 1
    (finding,) = findings(resealed(events))
    assert (finding["kind"], finding["versions"]) == ("unrefereed", [e["version"] for e in older])
    result = tablee_audit(resealed(events), "--language", "en")
    assert (result.exit_code, result.output.splitlines()[0]) == (
        0,
        "The record is intact, but some moves could not be refereed again.",
    )


@pytest.mark.parametrize("record", [b"", b"\x00\xff", b'{"format":2}', b'{"format":1}\n[]'])
def test_what_is_no_record_gets_a_verdict_too(tablee_audit, record):
    result = tablee_audit(record)
    assert (result.exit_code, result.output.splitlines()[0]) == (
        1,
        "Cet enregistrement n’est pas intact.",
    )


def test_the_report_opens_with_its_verdict_and_prints_the_fingerprint(tablee_audit, tmp_path):
    bench = Bench("bank", 2)
    bench.do(HOST, "start")
    bench.do(1, "restyle", name="<b>Sam</b> & مريم")
    bench.do(HOST, "correct_money", from_="bank", to="seat:1", amount=5, reason="<img src=x>")
    bench.do(HOST, "end")
    result = tablee_audit(record_of(bench), "--pdf", tmp_path / "out" / "audit.pdf", "--json")
    assert [finding["kind"] for finding in json.loads(result.stdout)["findings"]] == ["correction"]
    document = Printed((tmp_path / "out" / "audit.pdf").read_bytes()).document
    text = squeezed(document[0].get_textpage().get_text_range())
    assert text.index("Toutestenordre.") < text.index("<imgsrc=x>")
    assert "·".join(spelt(bench.table.hash)) in text
    assert bench.table.hash in text
    assert "<b>Sam</b>" in text


def test_the_report_is_never_written_over_the_record(tablee_audit, tmp_path):
    record = record_of(honest("bank"))
    assert tablee_audit(record, "--pdf", tmp_path / "game.jsonl").exit_code == 2
    assert (tmp_path / "game.jsonl").read_bytes() == record


def test_moves_of_an_earlier_revision_are_vouched_for_where_todays_rules_agree():
    events = events_of(honest("bank"))
    for event in events:
        if "cause" in event:
            event["cause"]["rules"] = 1
    assert findings(resealed(events)) == findings(resealed(events_of(honest("bank"))))
    changed = midway(events, lambda event: is_payment(event) and "cause" in event)
    changed["data"]["amount"] -= 1
    found = [(one["kind"], one["versions"][0]) for one in findings(resealed(events))]
    assert ("unrefereed", changed["version"]) in found
    assert "rules" not in dict(found)


def test_a_plain_banks_audit_claims_no_rule():
    table = Bench("bank", 2)
    table.do(HOST, "start")
    told = report(examine(table.entries), "en")
    assert "does not know your game’s rules" in told.verdict.text
    assert [check.title for check in told.checks] == ["The record", "The books", "The rights"]
