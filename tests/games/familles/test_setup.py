import pytest

from tablee_printables.familles.layout import LAYOUT
from tablee_server.errors import Refusal
from tablee_server.games.familles.rules.setup import Options
from tablee_server.views.translators import translator_for
from tests.support.familles import Table
from tests.support.rules import HOST, Bench


def numbers(domain):
    return [family.number for family in LAYOUT.ours().families if family.domain == domain]


def refusal_to_start(players, **options):
    bench = Bench("familles", players, **options)
    assert bench.offered(HOST, "start") == []
    with pytest.raises(Refusal) as refused:
        bench.do(HOST, "start")
    return translator_for("en")(f"refusal.{refused.value.code}", **refused.value.values)


@pytest.mark.parametrize("players", range(3, 8))
def test_by_default_seven_easy_families_are_dealt_six_cards_each_by_the_last_seat(players):
    bench = Bench("familles", players)
    bench.do(HOST, "start")
    view = bench.view("tv")
    assert (view.play.hands, view.play.pile) == ([6] * players, 42 - 6 * players)
    assert [len(family.cards) for family in view.play.families] == [6] * 7
    assert (view.play.dealer, view.turn) == (players - 1, 0)
    assert Options().difficulty(LAYOUT.ours()) == "easy"


def test_it_takes_three_to_seven_players():
    assert refusal_to_start(2) == "It takes at least 3 players to start."
    assert Bench("familles", 7).refusal("phone-7", "join", name="Zoé") == "table_full"


def test_the_player_to_the_dealers_left_asks_first_and_turns_follow_the_seating():
    bench = Bench("familles", 4)
    bench.do(HOST, "order_seats", order=[2, 0, 3, 1])
    assert bench.refusal(HOST, "start", dealer=9) == "unknown_seat"
    bench.do(HOST, "start", dealer=0)
    assert (bench.state.turn, bench.state.playing) == (3, (3, 1, 2, 0))


@pytest.mark.parametrize(("hand", "pile"), [(5, 45), (7, 39)])
def test_each_player_gets_five_to_seven_cards(hand, pile):
    assert Table(count=10, hand=hand).counts == ([hand] * 3, pile)


@pytest.mark.parametrize("hand", [4, 8, "six"])
def test_no_other_deal_is_taken(hand):
    assert (
        Bench("familles", 3).refusal(HOST, "configure", options={"hand": hand}) == "field_invalid"
    )


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (3, {"families": [1, 2, 3, 4, 4]}, "The game takes 5 to 10 families, not 4."),
        (3, {"families": []}, "The game takes 5 to 10 families, not 0."),
        (3, {"families": list(range(1, 12))}, "The game takes 5 to 10 families, not 11."),
        (3, {"families": [1, 2, 3, 4, 99]}, "This game has no family number 99."),
        (7, {"hand": 7}, "only 42. Take at least 9 families, or deal 6 cards each."),
        (7, {"families": [1, 2, 3, 4, 5]}, "only 30. Take at least 7 families."),
    ],
)  # fmt: skip
def test_a_deal_that_cannot_be_made_is_refused_with_what_would_fit(players, options, message):
    assert refusal_to_start(players, **options).endswith(message)


def test_families_of_one_domain_make_a_harder_game():
    def difficulty(families):
        return Options(families=families).difficulty(LAYOUT.ours())

    counting, myths, nature = numbers("numération"), numbers("mythologie"), numbers("nature")
    assert difficulty(counting[:7]) == "hard"
    assert difficulty(counting[:4] + myths[:1]) == "medium"
    assert difficulty(counting[:3] + myths[:3] + nature[:3]) == "medium"
    assert difficulty(counting[:2] + myths[:2] + nature[:2]) == "easy"
