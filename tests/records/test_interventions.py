"""Undos, corrections and looks at a secret; who gained by them; and the fingerprints they leave."""

import pytest

from tablee_events.record import read_record
from tablee_server.records.audit.checks import examine
from tablee_server.records.audit.report import report
from tablee_templates.spelling import spelt
from tests.support.monovide import DELOS, Monovide
from tests.support.records import findings, record_of
from tests.support.rules import HOST, Bench

TABLET = "tablet"


@pytest.fixture
def bank():
    """Léa keeps the bank."""
    bench = Bench("bank", 3)
    bench.do(HOST, "appoint_banker", seat=0)
    bench.do(HOST, "start")
    return bench


def give(bench, sender, seat, amount=50):
    bench.do(
        sender, "correct_money", from_="bank", to=f"seat:{seat}", amount=amount, reason="oubli"
    )


def gains(bench):
    return [(found["kind"], found["banker_gained"]) for found in findings(record_of(bench))]


def told(bench):
    return report(examine(read_record(record_of(bench))), "en")


def test_an_undo_says_what_it_took_back_and_who_entered_it(bank):
    bank.do(1, "pay", from_="seat:1", to="seat:2", amount=30)
    bank.do(1, "undo")
    assert findings(record_of(bank)) == [
        {
            "kind": "undo",
            "seats": [1, 2],
            "versions": [bank.table.version],
            "banker_gained": False,
            "text": "Undone: Sam pays 30 to Inès. Entered by Sam.",
        }
    ]
    assert told(bank).verdict.tone == "good"


def test_those_in_which_the_banker_gained_are_singled_out(bank):
    give(bank, 0, seat=1)
    give(bank, 0, seat=0)
    bank.do(0, "pay", from_="seat:0", to="pot", amount=70)
    bank.do(0, "undo")
    bank.do(1, "pay", from_="seat:1", to="seat:0", amount=10)
    bank.do(1, "undo")
    assert gains(bank) == [
        ("correction", False),
        ("correction", True),
        ("undo", True),
        ("undo", False),
    ]
    singled, others = told(bank).sections
    assert singled.items[1].gain == "Léa, who keeps the bank, gains 70 by it."
    assert (len(singled.items), len(others.items)) == (2, 2)
    assert told(bank).verdict.title == "The books balance, but 2 interventions deserve a look."


def test_the_banker_is_whoever_kept_the_bank_then_and_a_host_cannot_hide_behind_another(bank):
    bank.do(HOST, "appoint_banker", seat=1)
    give(bank, HOST, seat=0)
    give(bank, HOST, seat=1)
    bank.do(HOST, "assign_device", seat=2, role="host")
    give(bank, 2, seat=2)
    assert [gained for _, gained in gains(bank)] == [False, True, True]
    assert "Inès, who is the host, gains 50" in findings(record_of(bank))[-1]["text"]


def test_a_gain_need_not_be_money():
    bench = Bench("monovide", 2)
    bench.do(HOST, "appoint_banker", seat=0)
    bench.do(HOST, "start", first=0)
    square = min(bench.state.edition.title_at)
    bench.do(0, "correct_owner", square=square, owner=0, reason="trouvé")
    bench.do(0, "correct_owner", square=square, owner=1, reason="rendu")
    assert gains(bench) == [("correction", True), ("correction", False)]


@pytest.mark.parametrize("log", ["full", "scores"])
def test_in_a_game_with_no_bank_it_is_the_host_whose_gains_are_singled_out(log):
    bench = Bench("rummy", 3, log=log)
    bench.do(HOST, "assign_device", seat=0, role="host")
    bench.do(HOST, "start")
    for seat in (1, 0):
        bench.do(0, "correct_step", seat=seat, step=3, reason="oubli")
    assert gains(bench) == [("correction", False), ("correction", True)]


@pytest.mark.parametrize(("device", "seats", "gained"), [(0, [0, 1], True), (TABLET, [1], False)])
def test_a_look_is_singled_out_if_the_banker_saw_the_answer_to_her_own_question(
    device, seats, gained
):
    """Léa hosts and plays, and Sam, who reads her question, has no phone."""
    bench = Monovide(2, answers="spoken")
    bench.do(HOST, "assign_device", seat=0, role="host")
    bench.do(HOST, "assign_device", device=TABLET, role="shared")
    bench.do(HOST, "move_seat", seat=1)
    bench.land(0, DELOS)
    bench.do(device, "peek")
    look = findings(record_of(bench))[-1]
    assert (look["kind"], look["versions"]) == ("look", [bench.table.version])
    assert (look["seats"], look["banker_gained"]) == (seats, gained)


def test_a_correction_that_was_undone_is_still_listed(bank):
    give(bank, 0, seat=0)
    bank.do(HOST, "undo")
    correction, _undo = findings(record_of(bank))
    assert correction["text"].endswith(
        "It has since been undone. Léa, who keeps the bank, gains 50 by it."
    )


def test_ordinary_moves_on_a_shared_device_are_not_findings(bank):
    bank.do(HOST, "assign_device", device=TABLET, role="shared")
    bank.do(TABLET, "pay", from_="bank", to="seat:0", amount=200)
    bank.do(TABLET, "pay", from_="seat:1", to="seat:0", amount=200)
    assert findings(record_of(bank)) == []


def test_a_correction_after_the_end_updates_the_result_and_keeps_both_fingerprints(bank):
    bank.do(HOST, "pay", from_="bank", to="seat:1", amount=20)
    bank.do(HOST, "end")
    at_the_end = bank.table
    give(bank, 0, seat=0)
    assert (at_the_end.winners, bank.table.winners) == ((1,), (0,))
    after = told(bank)
    assert [one.words for one in after.fingerprints] == [
        spelt(bank.table.hash),
        spelt(at_the_end.hash),
    ]
    assert after.about[-1] == "Léa wins the game!"
    assert "already over" in after.sections[0].items[0].aside
    assert "wins the game by it" in after.sections[0].items[0].gain


def test_a_game_taken_up_again_has_no_fingerprint_until_it_ends_again(bank):
    bank.do(HOST, "end")
    first = bank.table.hash
    bank.do(HOST, "undo")
    give(bank, HOST, seat=1)
    assert told(bank).fingerprints == ()
    bank.do(HOST, "end")
    assert [one.hash for one in told(bank).fingerprints] == [bank.table.hash, first]


def test_six_words_spell_the_first_66_bits_and_will_not_change():
    assert spelt("0" * 64) == ("abaisser",) * 6
    assert spelt("f" * 64) == ("zoologie",) * 6
    flipped = {spelt(f"{1 << bit:064x}") for bit in range(256 - 66, 256)}
    assert len(flipped | {spelt("0" * 64)}) == 67
