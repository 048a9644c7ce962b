from collections import Counter

import pytest
from msgspec.structs import replace

from tablee_server.errors import Refusal
from tests.support.rules import HOST, Bench
from tests.support.wama import EDITION, Table, small_edition


def test_our_edition_has_the_rulebooks_cards_and_its_six_families_are_equals():
    decks = (EDITION.ancestors, EDITION.descendants, EDITION.secrets)
    assert [*map(len, decks), len(EDITION.reminders)] == [90, 6, 6, 6]
    assert [card.number for deck in decks for card in deck] == list(range(1, 103))
    assert list(EDITION.family) == ["red", "yellow", "green", "blue", "purple", "black"]
    kinds = Counter((card.shape, card.gender, card.points) for card in EDITION.ancestors)
    assert list(kinds.values()) == [6] * 15
    assert len({(c.colour, c.shape, c.gender, c.points) for c in EDITION.ancestors}) == 90
    assert Counter(c.shape for c in EDITION.ancestors) == {
        "double": 42,
        "single": 30,
        "closing": 18,
    }
    assert Counter(c.gender for c in EDITION.ancestors) == {"woman": 36, "man": 36, "mixed": 18}
    assert {(c.colour, c.gender, c.points) for c in EDITION.descendants} == {(None, None, 0)}


def test_two_to_five_play():
    assert Bench("wama", 1).refusal(HOST, "start") == "too_few_players"
    assert Bench("wama", 5).refusal(5, "join", name="Noé") == "table_full"


@pytest.mark.parametrize(("players", "pile"), [(2, 80), (3, 76), (4, 72), (5, 68)])
def test_each_gets_four_cards_and_two_lie_face_up_beside_the_pile(players, pile):
    table = Table(players)
    assert table.counts == ([4] * players, pile)
    assert table.state.face_up == {"left": None, "right": None}


@pytest.mark.parametrize(("fields", "order"), [({}, [0, 1, 2, 0]), ({"first": 2}, [2, 0, 1, 2])])
def test_the_shuffler_starts_and_play_goes_round_the_table(fields, order):
    table = Bench("wama", 3)
    table.do(HOST, "start", **fields)
    for seat in order:
        assert table.state.turn == seat
        table.do(seat, "draw")


def test_the_server_deals_everyone_a_descendant_of_their_own_for_all_to_see():
    table = Bench("wama", 5)
    table.do(HOST, "start")
    players = table.view("passer-by").play.players
    assert len({player.tree[1].number for player in players} & EDITION.descendant.keys()) == 5
    assert all(player.free == [2, 3] and player.score.descendant.card for player in players)


def test_a_real_descendant_is_reported_at_any_time_and_only_its_owners_turn_waits_for_it():
    table = Bench("wama", 3)
    table.do(HOST, "start", deal="real")
    assert table.refusal(0, "draw") == "awaiting_descendant"
    table.do(1, "lay_descendant", card=93)
    assert table.refusal(1, "lay_descendant", card=94) == "already_answered"
    assert table.refusal(0, "lay_descendant", card=93) == "wama_claimed"
    assert table.refusal(0, "lay_descendant", card=5) == "wama_not_descendant"
    table.do(0, "lay_descendant")
    table.do(0, "draw")
    table.do(1, "draw")
    assert (table.state.prompt.awaits, table.state.turn) == ("descendant", 2)


def test_anyone_reports_a_face_up_card_once():
    table = Table()
    table.do(2, "turn_up", slot="left", card=12)
    assert table.refusal(1, "turn_up", slot="left", card=13) == "already_answered"
    assert table.refusal(1, "turn_up", slot="right", card=12) == "wama_face_up"
    assert table.refusal(1, "turn_up", slot="right", card=97) == "wama_not_ancestor"
    assert table.view("passer-by").play.face_up == {"left": EDITION.ancestor[12], "right": None}


@pytest.mark.parametrize(
    "edition", [small_edition(13), replace(EDITION, secrets=EDITION.secrets[:2])]
)
def test_an_edition_with_too_few_cards_says_how_many_can_play(edition):
    with pytest.raises(Refusal) as refused:
        Table(3, edition)
    assert (refused.value.code, refused.value.values) == ("wama_small_edition", {"most": 2})
