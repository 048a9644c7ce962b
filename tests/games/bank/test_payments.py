import pytest

from tests.support.rules import HOST, Bench, payments

LEA, SAM, INES = "seat:0", "seat:1", "seat:2"


def bank(players=3, **options):
    bench = Bench("bank", players, **options)
    bench.do(HOST, "start")
    return bench


@pytest.mark.parametrize(
    ("options", "cash", "treasury", "sums"),
    [
        ({}, 1500, 0, [10, 20, 50, 100, 200, 500]),
        ({"starting_cash": "20", "currency": "écus"}, 20, 0, [1, 2, 5, 10, 20, 50]),
        ({"preset": "al-masjid"}, 1400, 14_700, [40, 200, 400, 600]),
        ({"preset": "monovide"}, 24, 240, [1, 2, 2, 2, 4, 12]),
    ],
)
def test_each_preset_has_its_starting_sum_and_its_buttons(options, cash, treasury, sums):
    table = bank(**options)
    assert table.cash(0) == cash
    assert sum(table.state.ledger.balances.values()) == treasury
    assert [quick.amount for quick in table.state.terms.quick_sums] == sums


def test_a_starting_sum_of_nothing_is_allowed():
    assert payments(Bench("bank", 2, starting_cash=0).do(HOST, "start")) == []


def test_a_player_may_pay_all_they_have_but_no_more():
    table = bank()
    assert table.refusal(0, "pay", from_=LEA, to=SAM, amount=1501) == "overdraft"
    assert payments(table.do(0, "pay", from_=LEA, to=SAM, amount=1500, reason="rent")) == [
        (LEA, SAM, 1500, "rent")
    ]


@pytest.mark.parametrize("source", [SAM, "bank", "pot", "everyone"])
def test_a_player_cannot_spend_someone_elses_money(source):
    assert bank().refusal(0, "pay", from_=source, to=LEA, amount=1) == "not_your_money"


def test_paying_everyone_happens_whole_or_not_at_all():
    table = bank()
    assert table.refusal(0, "pay", from_=LEA, to="everyone", amount=751) == "overdraft"
    table.do(0, "pay", from_=LEA, to="everyone", amount=750)
    assert [table.cash(seat) for seat in range(3)] == [0, 2250, 2250]
    assert table.refusal(HOST, "pay", from_="everyone", to="pot", amount=1) == "overdraft"


def test_a_player_collects_from_everyone_by_asking_each():
    table = bank()
    first, second = table.do(0, "request", from_="everyone", to=LEA, amount=50)
    assert table.refusal(0, "accept", request=first.request) == "not_your_money"
    assert table.refusal(2, "decline", request=first.request) == "not_your_money"
    table.do(1, "accept", request=first.request)
    table.do(2, "decline", request=second.request)
    assert [table.cash(seat) for seat in range(3)] == [1550, 1450, 1500]
    assert table.refusal(1, "accept", request=first.request) == "request_closed"


def test_requests_cannot_pile_up_without_end():
    table = bank()
    for _ in range(24):
        table.do(0, "request", from_="everyone", to=LEA, amount=1)
    assert table.refusal(0, "request", from_=SAM, to=LEA, amount=1) == "too_many_requests"


def test_when_the_banker_plays_and_another_wins_the_pot_only_that_seat_gains():
    table = bank()
    table.do(HOST, "appoint_banker", seat=0)
    table.do(0, "pay", from_="bank", to="pot", amount=300)
    assert table.refusal(0, "pay", from_="pot", to=SAM, amount=301) == "overdraft"
    table.do(0, "pay", from_="pot", to=SAM, amount=300)
    assert [table.cash(seat) for seat in range(3)] == [1500, 1800, 1500]
    assert table.refusal(0, "pay", from_=SAM, to=LEA, amount=1) == "not_your_money"


def test_the_salary_is_the_bankers_to_pay_unless_players_may_help_themselves():
    assert bank().refusal(0, "salary") == "banker_only"
    assert payments(bank().do(HOST, "salary", seat=1)) == [("bank", SAM, 200, "salary")]
    table = bank(self_salary=True)
    assert payments(table.do(0, "salary")) == [("bank", LEA, 200, "salary")]
    assert table.refusal(0, "salary", seat=1) == "not_your_seat"


def test_a_salary_paid_directly_settles_the_request_for_it():
    table = bank()
    (asked,) = table.do(0, "request", from_="bank", to=LEA, amount=200, reason="salary")
    table.do(HOST, "salary", seat=0)
    assert table.refusal(HOST, "accept", request=asked.request) == "request_closed"


def test_nobody_passes_a_payment_off_as_a_correction():
    refusal = bank().refusal(0, "pay", from_=LEA, to=SAM, amount=1, reason="correction")
    assert refusal == "reason_reserved"


def test_a_late_joiner_gets_the_starting_sum():
    table = bank()
    assert table.refusal("latecomer", "join", name="Hugo") == "status_playing"
    joined = table.do(HOST, "add_seat", name="Hugo", device="latecomer")
    assert payments(joined) == [("bank", "seat:3", 1500, "start")]


def test_a_correction_pays_nobody_who_has_left():
    table = bank()
    table.do(2, "retire")
    mend = {"from_": "bank", "to": "seat:2", "amount": 1, "reason": "x"}
    assert table.refusal(HOST, "correct_money", **mend) == "not_playing"
    table.do(HOST, "enter", seat=2)
    assert table.cash(2) == 1500


def test_a_refused_request_is_named_and_concerns_whoever_asked():
    table = bank()
    (asked,) = table.do(0, "request", from_="seat:1", to="seat:0", amount=40)
    table.do(1, "decline", request=asked.request)
    told = table.view(0).history[0]
    assert (told.gains, told.phrases[0].values["amount"]) == ({0: 0}, 40)


def test_an_early_leaver_hands_back_their_money_and_their_requests_lapse():
    table = bank()
    table.do(0, "request", from_=INES, to=LEA, amount=5)
    assert payments(table.do(2, "retire")) == [(INES, "bank", 1500, "leave")]
    assert table.state.requests == ()
    assert table.refusal(0, "pay", from_=LEA, to=INES, amount=1) == "not_playing"
    assert len(table.do(0, "pay", from_=LEA, to="everyone", amount=1)) == 1


def test_the_richest_wins_except_where_the_box_is_not_about_wealth():
    for preset, winners in (("free", (1,)), ("al-masjid", ())):
        table = bank(preset=preset)
        table.do(0, "pay", from_=LEA, to=SAM, amount=10)
        table.do(HOST, "end")
        assert table.table.winners == winners


def test_a_correction_after_the_end_updates_the_result():
    table = bank()
    table.do(0, "pay", from_=LEA, to=SAM, amount=10)
    table.do(HOST, "end")
    mend = {"from_": SAM, "to": INES, "amount": 10}
    assert table.refusal(HOST, "correct_money", **mend, reason=" ") == "reason_missing"
    assert table.refusal(0, "correct_money", **mend, reason="à Inès") == "host_only"
    table.do(HOST, "correct_money", **mend, reason="à Inès")
    assert (table.table.status, table.table.winners) == ("finished", (2,))
