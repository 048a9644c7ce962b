from datetime import timedelta

import pytest

from tablee_projections.table import UNDO_REACH
from tests.support.rules import HOST, Bench


@pytest.fixture
def table():
    bench = Bench("bank", 3)
    bench.do(HOST, "assign_device", device="tablet", role="shared")
    bench.do(HOST, "start")
    return bench


def spend(table, seat, amount, sender=None):
    before = table.table.version
    table.do(sender or seat, "pay", from_=f"seat:{seat}", to="pot", amount=amount)
    return before


def pot(table):
    return table.state.ledger.balances["pot"]


@pytest.mark.parametrize("sender", [0, "tablet"])
@pytest.mark.parametrize("command", ["pause", "end", "appoint_banker"])
def test_running_the_table_is_the_hosts_alone(table, sender, command):
    assert table.refusal(sender, command) == "host_only"


def test_a_paused_table_takes_no_move_and_counts_no_time(table):
    table.do(HOST, "pause")
    assert table.refusal(0, "pay", from_="seat:0", to="pot", amount=1) == "status_paused"
    played = table.table.played
    table.now += timedelta(days=7)
    table.do(HOST, "resume")
    assert (table.table.status, table.table.played) == ("playing", played)


def test_a_player_takes_back_their_own_last_move_and_nothing_is_deleted(table):
    version = spend(table, 0, 10)
    table.do(0, "undo")
    assert (pot(table), table.table.version) == (0, version + 2)
    undo, undone = table.view(1).history[:2]
    assert undone.undone
    assert (undo.takes_back, undo.gains) == (undone.phrases, {0: 10})


def test_once_someone_else_has_acted_undo_is_the_hosts_who_sees_what_goes_with_it(table):
    version = spend(table, 0, 10)
    spend(table, 1, 20)
    assert table.refusal(0, "undo") == "undo_not_yours"
    assert table.refusal(1, "undo", to=version) == "undo_not_yours"
    going = table.view(HOST).undoable
    assert [told.phrases[0].values["amount"] for told in going] == [20, 10]
    spend(table, 2, 40)
    assert table.refusal(HOST, "undo", to=version, last=going[0].version) == "undo_overtaken"
    table.do(HOST, "undo", to=version)
    assert pot(table) == 0


def test_a_shared_device_undoes_the_last_move_only_and_corrects_nothing(table):
    spend(table, 0, 10, "tablet")
    spend(table, 1, 20, "tablet")
    table.do("tablet", "undo")
    assert table.refusal("tablet", "undo") == "undo_not_yours"
    mend = {"from_": "bank", "to": "pot", "amount": 1, "reason": "x"}
    assert table.refusal("tablet", "correct_money", **mend) == "host_only"


def test_names_and_roles_do_not_rewind(table):
    spend(table, 0, 10)
    table.do(0, "restyle", name="Léonie")
    table.do(HOST, "appoint_banker", seat=2)
    table.do(HOST, "undo")
    assert (pot(table), table.view(0).seats[0].name, table.view(0).banker) == (0, "Léonie", 2)


def test_undo_stops_at_the_start_and_at_command_boundaries(table):
    started = table.table.version
    assert table.refusal(HOST, "undo") == "nothing_to_undo"
    table.do(0, "pay", from_="seat:0", to="everyone", amount=5)
    for version in (0, started - 4, started - 1, started + 1, started + 2, started + 9):
        assert table.refusal(HOST, "undo", to=version) == "undo_out_of_reach"


def test_undo_reaches_as_far_as_it_promises_and_no_further(table):
    versions = [spend(table, 0, 1) for _ in range(UNDO_REACH + 5)]
    assert table.refusal(HOST, "undo", to=versions[4]) == "undo_out_of_reach"
    table.do(HOST, "undo", to=versions[5])
    assert pot(table) == 5
    spend(table, 0, 2)
    table.do(HOST, "undo")
    assert pot(table) == 5


def test_an_end_can_be_undone(table):
    table.do(HOST, "end")
    table.do(HOST, "undo")
    assert (table.table.status, table.table.winners) == ("playing", ())
