import pytest

from tests.support.rules import HOST, Bench


@pytest.fixture
def lobby():
    return Bench("bank", 3)


def test_turn_order_changes_and_seat_numbers_never_do(lobby):
    assert lobby.refusal(HOST, "order_seats", order=[0, 0, 1]) == "order_incomplete"
    lobby.do(HOST, "order_seats", order=[2, 0, 1])
    lobby.do(2, "remove_seat")
    lobby.do("new", "join", name="Hugo")
    lobby.do(HOST, "start")
    assert lobby.state.playing == (0, 1, 3)


def test_a_rename_and_a_second_lea_change_no_owner_and_can_be_told_apart(lobby):
    lobby.do(HOST, "start")
    lobby.do(0, "pay", from_="seat:0", to="seat:1", amount=100)
    lobby.do(1, "restyle", name="Léa (1)")
    lobby.do(HOST, "add_seat", name="léa\u200b", device="second")
    seats = lobby.view(HOST).seats
    assert [seat.label for seat in seats] == ["Léa (2)", "Léa (1)", "Inès", "léa\u200b (3)"]
    assert [lobby.cash(seat) for seat in range(4)] == [1400, 1600, 1500, 1500]
    assert lobby.refusal("second", "pay", from_="seat:0", to="pot", amount=1) == "not_your_money"


def test_two_who_want_one_colour_both_get_a_seat(lobby):
    (taken,) = lobby.do("new", "join", name="Hugo", colour="red")
    assert taken.colour == "yellow"
    assert lobby.refusal("new", "restyle", colour="red") == "colour_taken"


def test_a_table_has_a_least_and_a_most():
    assert Bench("bank", 0).refusal(HOST, "start") == "too_few_players"
    assert Bench("bank", 12).refusal("new", "join", name="Treize") == "table_full"


def test_a_lost_phone_loses_its_role_with_its_seat(lobby):
    lobby.do(HOST, "assign_device", seat=0, role="host")
    lobby.do(HOST, "move_seat", seat=0, device="new")
    assert (lobby.view("new").you.role, lobby.view("new").you.seat) == ("host", 0)
    assert lobby.view(0).you.role == "visitor"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Le\u0301a \n B ", "Léa B"),
        ("مريم", "مريم"),
        ("<b>&amp;{x}</b>", "<b>&amp;{x}</b>"),
        ("\u202eaéL\x1b", "aéL"),
        ("👩\u200d🚀", "👩\u200d🚀"),
    ],
)
def test_a_name_is_kept_as_it_reads(lobby, typed, kept):
    assert lobby.do("new", "join", name=typed)[0].name == kept


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("", "name_missing"),
        (" \u200b\u3164\u2800\ufe0f", "name_missing"),
        ("x" * 41, "text_too_long"),
        (7, "field_invalid"),
    ],
)
def test_what_is_no_name_is_refused(lobby, name, code):
    assert lobby.refusal("new", "join", name=name) == code
