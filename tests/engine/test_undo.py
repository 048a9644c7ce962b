"""Going back further than one move, going forward again, and the seats that follow."""

import pytest

from tablee_events.record import write_record
from tablee_server.engine.opening import company_of
from tablee_server.engine.undo import LONGEST_REDO
from tablee_server.registry import RULEBOOKS
from tests.support.board import BoardBench
from tests.support.monovide import ETNA, Monovide
from tests.support.records import findings
from tests.support.rules import HOST, Bench
from tests.support.showroom import Showroom


@pytest.fixture
def bank():
    bench = Bench("bank", 3)
    bench.do(HOST, "start")
    return bench


def labels(table):
    return [seat.label for seat in table.view(HOST).seats]


def kinds_found(table):
    return [finding["kind"] for finding in findings(write_record(table.entries))]


def test_the_host_redoes_each_undo_in_turn_until_something_else_is_played(bank):
    for amount in (1, 10, 100):
        bank.do(0, "pay", from_="seat:0", to="pot", amount=amount)
    assert bank.refusal(HOST, "redo") == "nothing_to_redo"
    for _ in range(3):
        bank.do(HOST, "undo")
    assert bank.refusal(0, "redo") == "host_only"
    (offer,) = bank.offered(HOST, "redo")
    bank.do(HOST, "redo", last=offer["last"])
    assert bank.refusal(HOST, "redo", last=offer["last"]) == "undo_overtaken"
    bank.do(HOST, "redo")
    assert bank.cash(0) == 1489
    bank.do(1, "pay", from_="seat:1", to="pot", amount=5)
    assert bank.refusal(HOST, "redo") == "nothing_to_redo"
    assert kinds_found(bank) == ["undo"] * 3 + ["redo"] * 2


@pytest.mark.parametrize(("more", "offered"), [(0, 1), (1, 0)])
def test_a_redo_is_limited(bank, more, offered):
    start = bank.table.version
    for _ in range(LONGEST_REDO // 2):
        bank.do(0, "pay", from_="seat:0", to="everyone", amount=1)
    for _ in range(more):
        bank.do(0, "pay", from_="seat:0", to="pot", amount=1)
    bank.do(HOST, "undo", to=start)
    assert len(bank.offered(HOST, "redo")) == offered
    assert offered or bank.refusal(HOST, "redo") == "redo_too_long"


def test_an_ending_that_is_undone_and_redone_has_the_same_winners(bank):
    bank.do(HOST, "end", winners=[2])
    bank.do(HOST, "undo")
    bank.do(HOST, "redo")
    assert (bank.table.status, bank.table.winners) == ("finished", (2,))


def test_a_shared_device_takes_back_its_turn_so_far_and_then_calls_the_host():
    table = BoardBench("al-masjid", 2)
    table.do(HOST, "assign_device", device="tablet", role="shared")
    table.do(HOST, "start", first=0)
    kinds = [square.kind for square in table.state.edition.squares]
    free = [n for n, kind in enumerate(kinds) if kind == "place" and table.owner(n) is None]
    for seat in (0, 1):
        table.put(seat, free[seat] - 3)
    for seat in (0, 1):
        before = table.state
        table.do("tablet", "roll", seat=seat, dice=[1, 2])
        table.do("tablet", "buy", seat=seat)
    table.do("tablet", "undo")
    table.do("tablet", "undo")
    assert table.state == before
    assert table.refusal("tablet", "undo") == "undo_not_yours"
    table.do("tablet", "call", calling=True)
    table.do(HOST, "undo")
    assert (table.awaiting, table.table.calling) == (("purchase", 0), False)


def test_an_undone_verdict_leads_to_another_question_and_a_second_undo_to_before_the_roll():
    table = Monovide()
    table.land(0, ETNA)
    asked = [table.state.question.question]
    for _ in range(3):
        table.do(HOST, "judge", correct=False)
        table.do(HOST, "undo")
        assert table.awaiting == ("answer", 0)
        asked.append(table.state.question.question)
    assert len(set(asked)) == 4
    table.do(HOST, "undo")
    assert (table.awaiting, table.pawn(0)) == (("roll", 0), ETNA - 3)
    assert "rules" not in kinds_found(table)


def test_a_seat_comes_and_goes_with_the_move_that_brought_it(bank):
    bank.do(HOST, "add_seat", name="léa", device="again")
    assert labels(bank) == ["Léa (1)", "Sam", "Inès", "léa (2)"]
    bank.do(HOST, "undo")
    assert (labels(bank), bank.view("again").you.role) == (["Léa", "Sam", "Inès"], "visitor")
    bank.do(HOST, "redo")
    assert (bank.view("again").you.seat, bank.cash(3)) == (3, 1500)
    bank.do(HOST, "undo")
    bank.do(HOST, "add_seat", name="Hugo")
    assert bank.table.roster.numbers == (0, 1, 2, 4)


@pytest.mark.parametrize("game", RULEBOOKS)
def test_the_host_removes_a_seat_made_by_mistake_and_may_take_that_back(game, site):
    table = Bench(game, 4)
    table.do(HOST, "start")
    before = table.state
    assert table.refusal(1, "remove_seat") == "host_only"
    table.do(HOST, "remove_seat", seat=1)
    assert (labels(table), 1 in table.state.playing) == (["Léa", "Inès", "Hugo"], False)
    assert company_of(RULEBOOKS[game], table.table).numbers == (0, 2, 3)
    assert "Sam’s seat is removed" in Showroom(site).page(table.table, "tv")
    table.do(HOST, "undo")
    assert (table.state, table.view(1).you.seat) == (before, 1)
    table.do(HOST, "redo")
    table.do(HOST, "end", winners=[0])
    assert "Léa wins" in Showroom(site).page(table.table, "host")
    assert kinds_found(table) == ["undo", "redo", "named_winners"]
