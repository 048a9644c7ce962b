import pytest

from tablee_events.record import read_record
from tablee_projections.table import Table
from tests.support.cli import tablee


def simulate(game, *options, more=()):
    return tablee("simulate", game, *(f"--option={one}" for one in options), *more)


@pytest.mark.parametrize(
    ("game", "typed", "options"),
    [
        ("monovide", ["rounds=2", "answers=choices"], {"rounds": 2, "answers": "choices"}),
        ("familles", ["families=[1,2,3,4,5]"], {"families": [1, 2, 3, 4, 5]}),
        ("scorepad", ["sheet=free", "name=421"], {"name": "421"}),
        ("bank", ["starting_cash=1,5 M", "salary=0"], {"starting_cash": 1_500_000, "salary": 0}),
        ("bank", ["preset=monovide", "self_salary=false"], {"self_salary": False}),
    ],
)
def test_the_games_are_played_with_the_options(tmp_path, game, typed, options):
    ran = simulate(game, *typed, more=("--games", 4, "--out", tmp_path))
    assert "4 of 4 games finished" in ran.output
    for record in tmp_path.iterdir():
        played = Table().replaying(list(read_record(record.read_bytes()))).options
        assert {key: played[key] for key in options} == options


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("rounds", "not KEY=VALUE"),
        ("laps=3", "rounds, minutes"),
        ("rounds=many", "whole number"),
        ("cards=box", "cannot play with cards=box"),
    ],
)
def test_an_option_that_makes_no_sense_is_refused_in_words(typed, complaint):
    ran = simulate("monovide", typed)
    assert ran.exit_code != 0
    assert complaint in ran.output
