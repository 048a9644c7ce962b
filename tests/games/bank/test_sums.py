"""Large sums, as they are typed and as they are shown."""

import pytest

from tablee_templates.translator import Translator
from tests.support.rules import HOST, Bench, payments


def millionaires(currency):
    table = Bench("bank", 2, starting_cash=15_000_000, currency=currency)
    table.do(HOST, "start")
    return table


@pytest.mark.parametrize(
    ("currency", "typed", "amount"),
    [
        *(("€", typed, 1_500_000) for typed in ("1,5 M", "1.5m", "1 500 000", "1.500.000")),
        *(("€", typed, 1_500_000) for typed in ("1 500 k", "1,5 M€", "€1.5M", "1,5 million")),
        *(("€", typed, 1500) for typed in ("1,500", "1,5k", "1 500,00 €", "1500 euros")),
        ("€", "150k", 150_000),
        ("€", "1,255 M", 1_255_000),
        ("€", "0,005 k", 5),
        ("", "200 €", 200),
        ("écus", "2k Écus", 2000),
        ("M", "200 M", 200),
    ],
)
def test_a_sum_is_read_as_it_was_meant(currency, typed, amount):
    paid = millionaires(currency).do(0, "pay", from_="seat:0", to="pot", amount=typed)
    assert payments(paid) == [("seat:0", "pot", amount, "")]


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        *(
            (typed, "not_whole")
            for typed in ("1.5", "1.500", "0,0005 k", "1M5", "k", "2 kg", "-1k")
        ),
        *((typed, "not_whole") for typed in ("1,5 €", "200 dollars", "1,5,0 M", "2 k M")),
        *((typed, "ambiguous") for typed in ("1,500 k", "1.000 M")),
        *((typed, "other_currency") for typed in ("200 $", "£200", "1,5 M$")),
        ("1001 M", "too_large"),
        ("0 k", "too_small"),
    ],
)
def test_a_doubtful_sum_is_refused(typed, code):
    refused = millionaires("€").refusal(0, "pay", from_="seat:0", to="pot", amount=typed)
    assert refused == f"amount_{code}"


def test_options_and_corrections_take_the_same_sums():
    table = Bench("bank", 2, currency="€", starting_cash="1,5 M €", salary="200k")
    assert table.refusal(HOST, "configure", options={"salary": "2 $"}) == "amount_other_currency"
    table.do(HOST, "start")
    table.do(HOST, "correct_money", from_="bank", to="seat:0", amount="150 k€", reason="-")
    assert (table.cash(0), table.state.terms.salary) == (1_650_000, 200_000)


@pytest.mark.parametrize(
    ("amount", "exact", "rounded"),
    [
        (99_999, "99 999", "99 999"),
        (150_000, "150 k", "150 k"),
        (999_999, "999 999", "≈999,99 k"),
        (1_500_000, "1,5 M", "1,5 M"),
        (-1_250_000, "−1,25 M", "−1,25 M"),
        (1_999_999, "1 999 999", "≈1,99 M"),
    ],
)
def test_a_shortened_sum_is_exact_or_says_that_it_is_not(amount, exact, rounded):
    say = Translator("fr")
    shown = say.money(amount), say.brief(amount, rounded=True)
    assert [text.replace("\u00a0", " ") for text in shown] == [exact, rounded]


def test_money_that_is_called_m_is_never_shortened():
    assert Translator("en", currency_name="M").money(2_000_000) == "2,000,000\u00a0M"
